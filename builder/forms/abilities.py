"""The form of one ability, generated from its catalogue entry."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from django.template.defaultfilters import pluralize

from builder.forms.adders import add_adders
from builder.forms.attacks import add_attack_controls, str_minimum_controls
from builder.forms.choices import Place, flat_cost, main_controls, swap
from builder.forms.controls import Control, ControlGroup
from builder.forms.defenses import condition_controls, defense_controls, silver_controls
from builder.forms.modifiers import modifier_group
from builder.forms.owned import Owned
from builder.forms.powers import add_modifier_controls, add_power_controls
from builder.forms.scopes import add_ability_picker, add_modifier_picker
from builder.forms.spells import magic_controls
from builder.storage.rows import Draft
from rules.build import Ability, Modifier, edits
from rules.campaign.extra_characteristics import extra_characteristic, label_for, shown_label
from rules.catalogue import Catalogue, Entry, nesting
from rules.catalogue.effects.figures import FrameworkEffect, ReserveRecoveryEffect
from rules.catalogue.fresh import new_modifier
from rules.catalogue.tables import tables
from rules.checks.suitability import why_unsuitable
from rules.core.fields import RefusedError
from rules.core.memo import WhenRead
from rules.costs.autofire import with_derived_surcharges
from rules.costs.base import skill_characteristic
from rules.costs.modifiers import Valued
from rules.costs.own_values import own_values
from rules.costs.pricing import Priced, every, price_build
from rules.effects.bonuses import adds_by_level
from rules.wording import modifier_text, title

_HIGHEST_VALUE = 999
_TRAINING = {
    "full": "Trained",
    "proficiency": "Proficiency (10-)",
    "familiarity": "Familiarity (8-)",
    "everyman": "Everyman (free)",
    "levels-only": "Bonus only, as from a tool",
}
_SLOTS = [("fixed", "Fixed: a tenth of its cost"), ("variable", "Variable: a fifth, and shares the reserve")]
_COUNTS = [("always", "Always"), ("when-used", "While it is on: 15/25"), ("never", "Leave it off the totals")]


@dataclass(frozen=True, kw_only=True)
class AbilityForm:
    priced: Priced
    main: ControlGroup
    modifiers: WhenRead[list[ControlGroup]] = WhenRead()
    inherited: list[str]
    takes_modifiers: bool
    holder: Ability | None  # what it is inside, if more abilities can be added to that

    @property
    def holder_name(self) -> str:
        return _name_of(self.holder, self.priced.catalogue) if self.holder else ""

    @property
    def unfinished(self) -> bool:
        """Whether its entry leaves the player something to decide, as Stealth does not."""
        entry = self.priced.entry
        asks = entry.subject or entry.options or entry.adders or entry.amounts
        return bool(asks or entry.custom or entry.kind in ("power", "framework", "characteristic"))

    @property
    def keeps_members(self) -> bool:
        return nesting.keeps_members(self.priced.ability, self.priced.catalogue)

    @property
    def contents(self) -> str:
        return contents_of(self.priced.ability, self.priced.catalogue)

    def every_control(self) -> Iterator[Control]:
        yield from self.main.every_control()
        for group in self.modifiers:
            yield from group.every_control()


def priced_in(draft: Draft, ability_id: str) -> Priced:
    """Only what holds the ability is priced, as nothing else bears on its modifiers."""
    top = edits.outermost(draft.build.abilities, ability_id)
    needs_values = top.covers_base or (draft.rules.skill_maximum is not None and top.section != "characteristics")
    own = [each for each in draft.build.abilities if each.section == "characteristics" and needs_values]
    priced = price_build(replace(draft.build, abilities=(top, *own)), draft.rules)
    return next(item for item in every(priced) if item.ability.id == ability_id)


def _with_abilities(draft: Draft, abilities: tuple[Ability, ...]) -> Draft:
    return draft.with_changes(abilities=with_derived_surcharges(draft.build.abilities, abilities, draft.rules.ruleset))


def _place(draft: Draft, ability: Ability) -> Place[Ability]:
    def save(changed: Ability) -> Draft:
        return _with_abilities(draft, edits.swapped(draft.build.abilities, ability.id, changed))

    catalogue = draft.rules.ruleset.of(draft.build)
    return Place(catalogue.abilities[ability.key], ability, catalogue, "", save)


def _start_of(draft: Draft, ability: Ability) -> int:
    if ability.key in (values := own_values(draft.build, draft.rules.ruleset)):
        return values[ability.key] - ability.levels
    extra = extra_characteristic(ability, draft.rules)
    return extra.start if extra else 0


def characteristic_control(draft: Draft, ability: Ability) -> Control:
    place, start = _place(draft, ability), _start_of(draft, ability)
    name = shown_label(ability, draft.rules) if place.entry.custom and ability.label else place.entry.name
    put = lambda value: place.set(levels=value - start)  # noqa: E731
    return Control(f"value.{ability.id}", name, "whole", start + ability.levels, put, most=_HIGHEST_VALUE)


def _skill_controls(place: Place[Ability]) -> Iterator[Control]:
    entry, ability = place.entry, place.choice
    if entry.rolls:
        yield place.control("training", "Training", "select", choices=list(_TRAINING.items()))
    elif entry.pricing == "familiarity" and entry.kind == "skill":
        choices = [(key, _TRAINING[key]) for key in ("full", "everyman")]
        yield place.control("training", "Training", "select", choices=choices)
    rolls_on = skill_characteristic(entry, ability)
    if len({*entry.rolls, rolls_on}) > 1 and entry.rolls and ability.training in ("full", "levels-only"):
        names = [(key, "Nothing: 11-" if key == "general" else key.upper()) for key in {**entry.rolls, rolls_on: None}]
        put = lambda key: place.set(characteristic=key, base=None)  # noqa: E731
        yield Control("characteristic", "Rolls on", "select", rolls_on, put, names)
    if entry.pricing == "language":
        yield place.control("native", "Native tongue", "check")


def _amount(place: Place[Ability], key: str, label: str, least: int) -> Control:
    amounts = place.choice.amounts
    put = lambda number: place.set(amounts={**amounts, key: number})  # noqa: E731
    return Control(f"amount.{key}", label, "whole", amounts.get(key, 0), put, least=least)


def _measure(place: Place[Ability], attribute: str, label: str, empty: int = 0) -> Control:
    control = place.control(attribute, label, "number")
    return replace(control, put=lambda number: control.put(number or Fraction(empty)))


def _name_of(container: Ability, catalogue: Catalogue) -> str:
    return container.name or container.label or catalogue.abilities[container.key].name


def contents_of(container: Ability, catalogue: Catalogue) -> str:
    """What it holds, counted: “its 2 slots”. Empty if it holds nothing."""
    count, entry = len(container.members), catalogue.abilities[container.key]
    if not count:
        return ""
    if entry.holds == "parts" or entry.comes_with:
        return f"its {count} part{pluralize(count)}"
    if entry.kind == "enhancer" or entry.is_list:
        return f"the {count} {pluralize(count, 'ability,abilities')} in it"
    return f"its {count} slot{pluralize(count)}"


def _inside(draft: Draft, ability: Ability) -> Iterator[Control]:
    abilities = draft.build.abilities
    container = edits.container_of(abilities, ability.id)
    homes = {each.id: each for each in (*nesting.homes_for(abilities, ability, draft.rules.ruleset), container) if each}
    if homes and not draft.rules.ruleset.abilities[ability.key].effect(ReserveRecoveryEffect):
        names = [(key, _name_of(each, draft.rules.ruleset)) for key, each in homes.items()]
        put = lambda key: _with_abilities(draft, nesting.moved(abilities, ability.id, key, draft.rules.ruleset))  # noqa: E731
        yield Control("inside", "Inside", "select", container.id if container else "", put, [("", "Nothing"), *names])


def _slot_controls(place: Place[Ability], priced: Priced) -> Iterator[Control]:
    framework = priced.container.effect(FrameworkEffect) if priced.container else None
    if framework and framework.shares == "reserve":
        put = lambda kind: place.set(fixed_slot=kind == "fixed")  # noqa: E731
        yield Control("slot", "Slot", "select", "fixed" if place.choice.fixed_slot else "variable", put, _SLOTS)


def _main(draft: Draft, priced: Priced, place: Place[Ability]) -> ControlGroup:
    entry, ability = place.entry, place.choice
    group = ControlGroup(note=entry.summary)
    own_characteristic = ability.section == "characteristics"
    named = entry.kind in ("power", "framework") or entry.custom or ability.section in ("powers", "equipment")
    if not own_characteristic:
        (group.controls if named or ability.name else group.more).append(place.control("name", "Name", "line"))
        untrained = entry.rolls and ability.training not in ("full", "levels-only")
        group.controls += [each for each in main_controls(place) if not (untrained and each.name == "levels")]
    group.controls += [_amount(place, amount.key, amount.name, amount.least) for amount in entry.amounts]
    add_attack_controls(group, place)
    add_power_controls(group, place)
    add_ability_picker(group, place, priced, Owned(draft))
    if entry.adjustable:
        group.controls.append(flat_cost(place, "Points"))
    if entry.kind == "skill":
        group.controls += _skill_controls(place)
    if entry.any_sense_group:
        sense_group = ability.sense_group or entry.sense_group
        names = {sense_group: sense_group} | {row.key: row.name for row in tables().sense_groups}
        put = lambda key: place.set(sense_group=key)  # noqa: E731
        group.controls.append(Control("sense_group", "Sense Group", "select", sense_group, put, list(names.items())))
    group.controls += [*defense_controls(place, priced), *silver_controls(place)]
    group.controls += _inside(draft, ability)
    group.controls += magic_controls(place, priced, draft.rules)
    group.controls += _slot_controls(place, priced)
    if ability.section == "equipment":
        group.controls += [_measure(place, "price", "Price in silver"), _measure(place, "weight_kg", "Weight in kg")]
        group.controls.append(place.control("quantity", "Quantity", "whole", least=1))
        # A whole piece has its switches in the list.
        if priced.container and priced.container.holds == "parts":
            group.controls.append(place.control("carried", "Carried", "check"))
    if entry.pricing != "heading":
        add_adders(group, place)
    if ability.unpriced:
        group.warning = f"This could not be priced: {ability.unpriced}."
        checked = Control("checked", "I have checked its cost", "button", "", lambda _: place.set(unpriced=""))
        group.controls.append(checked)
    group.more[:0] = _seldom_needed(draft, place, priced)
    return group


def _seldom_needed(draft: Draft, place: Place[Ability], priced: Priced) -> Iterator[Control]:
    entry, ability = place.entry, place.choice
    yield place.control("notes", "Notes", "prose")
    if ability.section == "characteristics":
        return
    if entry.custom and entry.kind == "characteristic":
        put = lambda name: place.set(label=label_for(name, draft.rules))  # noqa: E731
        yield Control("label", "Characteristic", "line", shown_label(ability, draft.rules), put)
    else:
        yield place.control("label", "Your own name for its kind", "line", hint=f"In place of “{entry.name}”.")
    if not entry.adjustable and entry.pricing != "heading":
        yield flat_cost(place, "Flat cost, by hand", by_hand=True)
    if ability.section == "powers" or (ability.quantity > 1 and ability.section != "equipment"):
        yield place.control("quantity", "Quantity", "whole", least=1, hint="5 points for each doubling.")
    if draft.rules.multipliers_allowed or ability.multiplier != 1:
        yield _measure(place, "multiplier", "Cost multiplier", empty=1)
    if entry.kind in ("power", "characteristic") or adds_by_level(entry):
        yield place.control("counts", "Adds to the sheet", "select", choices=_COUNTS)
    if entry.kind == "characteristic":
        yield place.control("covers_base", f"Its Advantages also cover the {entry.name} I already have", "check")
    if ability.section == "powers" and not priced.magic:
        yield place.control("spell", "This is a spell or an orison", "check")
    if entry.custom and entry.kind == "power":
        yield place.control("uses_end", "Costs END", "check")


def _modifier(draft: Draft, owner: Place[Ability], priced: Priced, valued: Valued) -> ControlGroup:
    def save(*new: Modifier) -> Draft:
        return owner.set(modifiers=swap(owner.choice.modifiers, valued.modifier, *new))

    path = f"modifier.{valued.modifier.key}.{valued.modifier.id}."
    place: Place[Modifier] = Place(valued.entry, valued.modifier, priced.catalogue, path, save, owner.made_by_gm)
    group = modifier_group(place, valued)
    group.controls += str_minimum_controls(place, owner)
    add_modifier_picker(group, place, priced, Owned(draft))
    group.controls += condition_controls(place, priced)
    add_modifier_controls(group, place)
    others = [each.entry.key for each in priced.modifiers]
    group.warning = why_unsuitable(valued.entry, owner.entry, owner.choice, priced.catalogue, others)
    if owner.entry.pricing == "naked-advantage":
        group.controls.append(place.control("private", "Modifies the naked Advantage itself", "check"))
    elif owner.entry.holds == "members":
        group.controls.append(place.control("private", "Not passed on to what it holds", "check"))
    group.remove = Control(
        place.path + "remove", f"Remove {valued.modifier.label or valued.entry.name}", "button", "", lambda _: save()
    )
    return group


def _made_by_gm(draft: Draft, ability_id: str) -> bool:
    ability: Ability | None = edits.find(draft.build.abilities, ability_id)
    while ability:
        if ability.origin or ability.granted or ability.from_gm:
            return True
        ability = edits.container_of(draft.build.abilities, ability.id)
    return False


def ability_form(draft: Draft, ability_id: str) -> AbilityForm:
    priced = priced_in(draft, ability_id)
    place = replace(_place(draft, priced.ability), made_by_gm=_made_by_gm(draft, ability_id))
    own = [valued for valued in priced.modifiers if not valued.inherited]
    holder = edits.container_of(draft.build.abilities, ability_id)
    return AbilityForm(
        priced=priced,
        main=_main(draft, priced, place),
        modifiers=lambda: [_modifier(draft, place, priced, valued) for valued in own],
        inherited=[modifier_text(valued) for valued in priced.modifiers if valued.inherited],
        takes_modifiers=priced.entry.kind not in ("complication", "enhancer") or bool(priced.entry.modifiers),
        holder=None if holder is None or draft.rules.ruleset.abilities[holder.key].comes_with else holder,
    )


def modifiers_on_offer(entry: Entry, catalogue: Catalogue) -> list[Entry]:
    own = {modifier.key: modifier for modifier in entry.modifiers}
    general = {} if entry.kind == "complication" else catalogue.modifiers
    return [*own.values(), *(modifier for key, modifier in general.items() if key not in own)]


def with_modifier(draft: Draft, ability: Ability, key: str, option: str = "", label: str = "") -> tuple[Draft, str]:
    """The draft with that modifier added, and the modifier's name."""
    place = _place(draft, ability)
    entry = next((each for each in modifiers_on_offer(place.entry, draft.rules.ruleset) if each.key == key), None)
    if entry is None:
        raise RefusedError("There is no such modifier.")
    if entry.retired:
        raise RefusedError(f"The GM has removed {entry.name} from this campaign.")
    modifier = replace(new_modifier(entry), label=label)
    if any(each.key == option for each in entry.options) and not entry.banded:
        modifier = replace(modifier, option=option)
    if place.entry.pricing == "naked-advantage" and entry.kind == "limitation":
        modifier = replace(modifier, private=True)
    return place.set(modifiers=(*ability.modifiers, modifier)), entry.name


def with_written_modifiers(draft: Draft, ability: Ability, modifiers: tuple[Modifier, ...]) -> Draft:
    place = _place(draft, ability)
    if not modifiers or place.entry.kind == "complication":
        raise RefusedError("There is no such modifier.")
    if place.entry.pricing == "naked-advantage":
        limitations = {key for key, entry in draft.rules.ruleset.modifiers.items() if entry.kind == "limitation"}
        modifiers = tuple(replace(each, private=each.key in limitations) for each in modifiers)
    return place.set(modifiers=(*ability.modifiers, *modifiers))


def title_in(draft: Draft, ability_id: str) -> str:
    return title(priced_in(draft, ability_id))
