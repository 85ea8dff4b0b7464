"""The fields that say what an ability or a modifier applies to, picked from the character's own attacks and Skills."""

from collections.abc import Callable
from dataclasses import dataclass

from builder.forms.choices import Place
from builder.forms.controls import Control, ControlGroup
from builder.forms.owned import Owned, ScopeKey, weapon_groups
from builder.forms.printed_picks import with_printed_picks
from builder.storage.rows import Draft
from rules.build import Ability, Modifier, Scope, bought
from rules.build.guesses import C, picked
from rules.catalogue.effects.actions import (
    AddedDcEffect,
    AttackBonus,
    CombatLevelsEffect,
    LinkedEffect,
    NakedAdvantageEffect,
    RequiredRollEffect,
    SkillBonusEffect,
    SkillLevelsEffect,
    WeaponFamiliarityEffect,
)
from rules.catalogue.effects.attacking import RangeLevelsEffect, WeaponElementEffect
from rules.catalogue.effects.figures import FrameworkEffect
from rules.costs.chosen_effects import chosen_effect
from rules.costs.pricing import Priced
from rules.effects.attacks.arsenal import added_dc
from rules.wording.scopes import ATTACK_CLASS_NAMES, ROLL_CLASS_NAMES, SKILL_CLASS_NAMES, scope_names


@dataclass(frozen=True)
class _Picker:
    label: str
    offered: list[ScopeKey]
    if_empty: str
    text_field: str = ""  # the one that a write-up prints


def _add_picker(group: ControlGroup, place: Place[C], picker: _Picker, owned: Owned) -> None:
    choice, scope = place.choice, place.choice.applies_to

    def save(new: Scope) -> Draft:
        changed = picked(choice, applies_to=new)
        if picker.text_field:
            changed = with_printed_picks(choice, changed, picker.text_field, owned.titles, place.catalogue)
        return place.save(changed)

    def name_of(name: ScopeKey) -> str:
        return scope_names(Scope.of([name]), owned.titles, place.catalogue)[0]

    def without(name: ScopeKey) -> Callable[[object], Draft]:
        return lambda _: save(Scope.of(each for each in scope.names() if each != name))

    path, chosen = f"{place.path}applies-to", list(scope.names())
    part = ControlGroup()
    for name in chosen:
        remove = Control(f"{path}.{':'.join(name)}.remove", f"Remove {name_of(name)}", "button", "", without(name))
        # Which of the character's own abilities a GM's text means is still for the player to check.
        to_check = "applies_to" in choice.guessed and (name[0] == "abilities" or not place.made_by_gm)
        guess = " (guessed from its text)" if to_check else ""
        part.groups.append(ControlGroup(title=f"{picker.label}: {name_of(name)}{guess}", remove=remove))
    offered = {":".join(name): name for name in picker.offered if name not in chosen}
    if offered or not chosen:
        part.adding = Control(
            path,
            f"{picker.label}, also" if chosen else picker.label,
            "add",
            "",
            lambda key: save(scope | Scope.of([offered[key]])),
            [(key, name_of(name)) for key, name in offered.items()],
            hint="" if chosen else picker.if_empty,
        )
    group.pickers.append(part)
    group.relabel(place.path + picker.text_field, "Printed as")


def _attack_picker(bonus: AttackBonus, owned: Owned, text_field: str) -> _Picker:
    if bonus.unless_picked:
        kinds = [("classes", "killing"), ("classes", "normal")]
        return _Picker("Counts with", kinds, f"Until you pick: {ATTACK_CLASS_NAMES[bonus.unless_picked]}.")
    if_empty = "Until you pick, the caps assume that it counts with every attack that it could."
    return _Picker("Counts with", list(owned.attacks(bonus.within)), if_empty, text_field)


def _ability_picker(priced: Priced, owned: Owned) -> _Picker | None:
    entry, ability = priced.entry, priced.ability
    if (levels := chosen_effect(entry, ability, CombatLevelsEffect)) and levels.picked:
        return _attack_picker(levels, owned, "" if entry.house else "option_text")
    if (talent := chosen_effect(entry, ability, AddedDcEffect)) and talent.picked and added_dc(priced):
        return _attack_picker(talent, owned, "option_text" if entry.options else "")
    if (skills := chosen_effect(entry, ability, SkillLevelsEffect)) and skills.covers == "picked":
        offered = [*owned.skills(), *(("classes", key) for key in SKILL_CLASS_NAMES | ROLL_CLASS_NAMES)]
        if_empty = "Until you pick, the caps assume that it counts with every Skill."
        return _Picker("Counts with", offered, if_empty, "option_text")
    if (bonus := entry.effect(SkillBonusEffect)) and not bonus.skills:
        return _Picker("Counts with", list(owned.skills()), "It adds to no roll until you pick.")
    if entry.effect(NakedAdvantageEffect):
        if_empty = "Until you pick, the caps assume that it counts with every attack."
        return _Picker("Counts with", [*owned.powers(priced), *weapon_groups()], if_empty, "subject")
    if (offset := chosen_effect(entry, ability, RangeLevelsEffect)) and offset.picked:
        return _Picker("Counts with", list(owned.attacks(offset.within)), "Until you pick, any attack can use it.")
    if entry.effect(WeaponElementEffect):
        if_empty = "A style has one Element free. Leave this empty if that is bare hands."
        return _Picker("The style's free weapon", [] if ability.applies_to else list(weapon_groups()), if_empty)
    if (framework := entry.effect(FrameworkEffect)) and framework.shares == "pool":
        return _Picker("Skill to change it", list(owned.skills()), "Until you pick, the Skill that its spells roll.")
    own_categories = any(adder.key == "custom" for adder in bought(ability.adders))
    if entry.effect(WeaponFamiliarityEffect) and (own_categories or ability.applies_to):
        return _Picker("Your own categories cover", list(weapon_groups()), "")
    return None


def add_ability_picker(group: ControlGroup, place: Place[Ability], priced: Priced, owned: Owned) -> None:
    if picker := _ability_picker(priced, owned):
        _add_picker(group, place, picker, owned)


def add_modifier_picker(group: ControlGroup, place: Place[Modifier], priced: Priced, owned: Owned) -> None:
    if place.entry.effect(LinkedEffect):
        if_empty = "Until you pick, the caps assume that it lands with every attack."
        _add_picker(group, place, _Picker("Goes with", list(owned.powers(priced)), if_empty, "subject"), owned)
    elif (roll := chosen_effect(place.entry, place.choice, RequiredRollEffect)) and roll.on == "skill":
        if_empty = "Pick one of your Skills, and the sheet shows the roll."
        _add_picker(group, place, _Picker("Skill rolled", list(owned.skills()), if_empty, "comment"), owned)
