"""The fields for an attack's stored choices: its weapon group, the defense that it meets, and the like."""

from collections.abc import Iterator
from dataclasses import replace

from builder.forms.choices import Place, guess_hint, guessable_control
from builder.forms.controls import Control, ControlGroup
from builder.storage.rows import Draft
from rules.build import Ability, Modifier
from rules.build.guesses import picked
from rules.catalogue.effects.actions import AddedDcEffect, AttackEffect
from rules.catalogue.tables import tables


def _defense(place: Place[Ability], usual: str) -> Control:
    """It takes the place of the subject, which a write-up prints."""
    ability = place.choice
    choices = [("", f"Not chosen ({usual.upper()})"), ("pd", "PD"), ("ed", "ED")]
    control = guessable_control(place, "defense", "Against", "select", choices=choices)

    def put(key: str) -> Draft:
        return place.save(replace(picked(ability, defense=key), subject=key.upper()))

    stated = ability.subject.lower() == ability.defense
    return replace(control, put=put, hint="" if stated else control.hint)


def _added_dc(place: Place[Ability], amount: Control) -> Control:
    ability = place.choice

    def put(number: int) -> Draft:
        return place.save(replace(picked(ability, added_dc=0), amounts={**ability.amounts, "dc": number}))

    hint = guess_hint(place, "added_dc")
    return replace(amount, value=amount.value or ability.added_dc, put=put, hint=hint)


def add_attack_controls(group: ControlGroup, place: Place[Ability]) -> None:
    entry, ability = place.entry, place.choice
    attack = entry.effect(AttackEffect)
    if attack and attack.defense in ("pd", "ed") and entry.kind == "power":
        if entry.subject or ability.defense:
            group.controls = [each for each in group.controls if each.name != "subject"]
            group.controls.append(_defense(place, attack.defense))
        groups = [("", "None"), *sorted(((each.key, each.name) for each in tables().weapon_groups), key=lambda x: x[1])]
        likely = ability.weapon_group or ability.section == "equipment" or attack.damage == "killing" or attack.adds_str
        control = guessable_control(place, "weapon_group", "Weapon group", "select", choices=groups)
        (group.controls if likely else group.more).append(control)
    if entry.maneuver and entry.maneuver.damage == "flash":
        senses = [("", "Not chosen (Sight)"), *((each.key, each.name) for each in tables().sense_groups)]
        group.controls.append(guessable_control(place, "flashed_sense", "Sense Group", "select", choices=senses))
    if entry.effect(AddedDcEffect):
        group.controls = [_added_dc(place, each) if each.name == "amount.dc" else each for each in group.controls]


def str_minimum_controls(place: Place[Modifier], owner: Place[Ability]) -> Iterator[Control]:
    """For a custom Limitation on an attack, which is how many files state a STR Minimum."""
    modifier = place.choice
    if modifier.str_minimum is not None or (place.entry.custom and owner.entry.is_attack):
        control = guessable_control(place, "str_minimum", "STR Minimum (0 for none)", "whole")
        yield replace(control, value=modifier.str_minimum or 0, put=lambda number: control.put(number or None))
