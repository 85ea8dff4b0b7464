"""The fields for play: what a Power adjusts, its kinds of damage, its Side Effect, its roll and its Time Limit."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from builder.forms.choices import Place, guess_hint, guessable_control
from builder.forms.controls import Control, ControlGroup
from builder.storage.rows import Draft
from rules.build import Ability, Modifier
from rules.build.abilities import MOST_KINDS
from rules.build.guesses import C, picked
from rules.catalogue import Catalogue
from rules.catalogue.effects.actions import AdjustmentEffect, AttackEffect, RequiredRollEffect
from rules.catalogue.effects.figures import OnlyAgainstEffect
from rules.catalogue.effects.lasting import NotAgainstEffect, VulnerabilityEffect
from rules.catalogue.effects.using import SideEffectsEffect, TimeLimitEffect
from rules.core.time_chart import STEPS, span_text
from rules.costs.chosen_effects import chosen_effect
from rules.effects.powers.adjuster import SIMPLIFIED
from rules.effects.powers.damage_kinds import IMPLIED_KINDS, MAGIC, STANDARD_KINDS, read_kinds

_VERBS = {"raise": "Raises", "lower": "Lowers", "restore": "Restores", "absorb": "Goes to", "dispel": "Dispels"}
_SIDE_EFFECTS = [
    ("", "Normal Damage"),
    ("stun", "STUN only"),
    ("drain", "A Drain"),
    ("flash", "A Flash, to Sight"),
    ("narrated", "Something that the GM narrates"),
]
_CONDITION_HINT = "Such as fire, silver. While this is empty, the GM says whether each attack counts."


def _kinds(place: Place[C], label: str, hint: str, *, condition: bool) -> Control:
    suggestions = (*STANDARD_KINDS, *(IMPLIED_KINDS if condition else (MAGIC,)))
    control = guessable_control(place, "damage_kinds", label, "line", suggestions=suggestions)
    value = ", ".join(place.choice.damage_kinds)
    return replace(control, value=value, put=lambda text: control.put(read_kinds(text)), hint=control.hint or hint)


def _characteristics(catalogue: Catalogue) -> dict[str, str]:
    return {key: each.name for key, each in catalogue.characteristics.items() if not each.custom}


def _adjustable(catalogue: Catalogue, change: str) -> dict[str, str]:
    kinds = {MAGIC: "Magic"} | {kind: f"{kind.title()} Powers" for kind in STANDARD_KINDS}
    powers = {key: each.name for key, each in catalogue.abilities.items() if each.kind == "power" and not each.holds}
    powers = dict(sorted(powers.items(), key=lambda each: each[1]))
    if change == "dispel":
        return kinds | powers
    return ({SIMPLIFIED: "Simplified"} if change == "restore" else {}) | _characteristics(catalogue) | kinds | powers


def _adjusts_picker(place: Place[C], label: str, names: dict[str, str], *, printed: bool) -> ControlGroup:
    """`printed`: the subject follows the picks, unless it is in the player's own words."""
    choice: C = place.choice
    path = f"{place.path}adjusts"

    def text(keys: tuple[str, ...]) -> str:
        return " and ".join(names.get(key, key) for key in keys)

    def save(keys: tuple[str, ...]) -> Draft:
        follows = printed and choice.subject in ("", text(choice.adjusts))
        return place.save(replace(picked(choice, adjusts=keys), subject=text(keys) if follows else choice.subject))

    def without(key: str) -> Callable[[object], Draft]:
        return lambda _: save(tuple(each for each in choice.adjusts if each != key))

    part, guess = ControlGroup(), " (guessed from its text)" if guess_hint(place, "adjusts") else ""
    for key in choice.adjusts:
        remove = Control(f"{path}.{key}.remove", f"Remove {text((key,))}", "button", "", without(key))
        part.groups.append(ControlGroup(title=f"{label}: {text((key,))}{guess}", remove=remove))
    if len(choice.adjusts) < MOST_KINDS:
        offered = [(key, name) for key, name in names.items() if key not in choice.adjusts]
        hint = "" if choice.adjusts else "Until you pick, the GM applies it by hand."
        name = f"{label}, also" if choice.adjusts else label
        part.adding = Control(path, name, "add", "", lambda key: save((*choice.adjusts, key)), offered, hint=hint)
    return part


def add_power_controls(group: ControlGroup, place: Place[Ability]) -> None:
    entry = place.entry
    if adjustment := entry.effect(AdjustmentEffect):
        names = _adjustable(place.catalogue, adjustment.change)
        group.pickers.append(_adjusts_picker(place, _VERBS[adjustment.change], names, printed=True))
        group.relabel(place.path + "subject", "Printed as")
    if entry.effect(VulnerabilityEffect):
        group.controls.append(_kinds(place, "Kinds of damage", _CONDITION_HINT, condition=True))
    elif entry.kind == "power" and (attack := entry.effect(AttackEffect)) and attack.damage:
        hint = "Such as fire, silver, or a word of your own. Some defenses and Vulnerabilities go by these."
        control = _kinds(place, "Kinds of damage", hint, condition=False)
        if place.choice.damage_kinds or place.choice.section == "powers":
            group.controls.append(control)
        else:
            group.more.append(control)


def _time_limit(place: Place[Modifier]) -> Control:
    seconds = place.choice.time_limit
    names = {0: "Not chosen"} | {each: name for name, each in STEPS.items()}
    choices = [(str(each), name) for each, name in names.items()]
    if seconds not in names:
        choices.append((str(seconds), span_text(seconds)))

    def put(key: str) -> Draft:
        new, subject = int(key), place.choice.subject
        if subject in ("", names.get(seconds)):  # it is not in the player's own words
            subject = names.get(new, "") if new else ""
        return place.save(replace(picked(place.choice, time_limit=new), subject=subject))

    control = guessable_control(place, "time_limit", "Ends after", "select", choices=choices)
    return replace(control, value=str(seconds), put=put)


def _modifier_controls(place: Place[Modifier]) -> Iterator[Control]:
    entry, modifier = place.entry, place.choice
    if modifier.only_against or entry.effect(OnlyAgainstEffect) is not None:
        yield _kinds(place, "Kinds of damage that it works against", _CONDITION_HINT, condition=True)
    if entry.effect(NotAgainstEffect):
        yield _kinds(place, "Kinds of damage that it cannot heal", "Such as fire, acid.", condition=False)
    if entry.effect(SideEffectsEffect):
        yield guessable_control(place, "side_effect", "What it does", "select", choices=_SIDE_EFFECTS)
    if entry.effect(TimeLimitEffect):
        yield _time_limit(place)
    if (roll := chosen_effect(entry, modifier, RequiredRollEffect)) and roll.on == "characteristic":
        rolled = [(key, each.name) for key, each in place.catalogue.characteristics.items() if each.has_roll]
        yield guessable_control(
            place, "rolled_on", "Characteristic rolled", "select", choices=[("", "Not chosen"), *rolled]
        )


def add_modifier_controls(group: ControlGroup, place: Place[Modifier]) -> None:
    group.controls += _modifier_controls(place)
    if place.choice.side_effect == "drain":
        group.pickers.append(_adjusts_picker(place, "Drains", _characteristics(place.catalogue), printed=False))
