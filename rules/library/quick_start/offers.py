"""Library items as a player is offered them: what each gives, and what it would do to this character."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from rules.build import PLAIN_KINDS, Ability, Build, Pick, edits, walk
from rules.build.profile import kind_plural
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import shown_label
from rules.catalogue import Catalogue
from rules.catalogue.effects.actions import CombatLevelsEffect
from rules.checks.findings import BUDGET, Finding
from rules.checks.magic.faults import LACKS_SKILL
from rules.core.fields import RefusedError
from rules.core.memo import remembered
from rules.core.numbers import decimal, signed
from rules.core.text import points_text
from rules.costs.chosen_effects import chosen_effect
from rules.costs.pricing import every, price_alone, price_build
from rules.effects.attacks.attack import Attack
from rules.effects.combat.casting import CastingRolls, skill_rolls_needed
from rules.effects.equipment.coins import price_text
from rules.effects.equipment.gear import Shelf, is_custom_power, pieces, shelf_of
from rules.library.allowed import is_withheld
from rules.library.held_back import held_back_keys
from rules.library.items import REQUIRED, SUGGESTED, EntryGroup, Item, ItemEntry, Library
from rules.library.overlaps import is_skill_levels, owned_in_full
from rules.library.picks import picks_of, times_taken
from rules.library.quick_start.choosing import choose, picks_allowed
from rules.library.quick_start.plain import plain_lines, plain_name
from rules.sheet import Sheet, make_sheet
from rules.sheet.attack_text import attack_text
from rules.sheet.wording import penalties_text
from rules.wording import title, write_up

_SHELF_NAMES: dict[Shelf, str] = {"weapon": "Weapons", "armour": "Armour and shields", "gear": "Gear"}
_MOST_TRIED = 100


@dataclass(frozen=True, kw_only=True)
class ItemCard:
    item: Item
    version: str  # the item's
    empty: bool
    category: str
    cost: str  # `12 points` or `35 silver, 1.5 kg`
    points: int
    gives: tuple[str, ...]
    choices: tuple[str, ...]  # `Choose 3 points: Riding; Trading`
    suggestions: str
    # The rest concern one character.
    picks: tuple[Pick, ...] = ()  # the times that it has been taken
    count: int = 0  # the same, or for equipment how many there are
    again: bool = False  # it has been taken, and can be once more
    had: bool = False  # the character has all of it from elsewhere
    suited: tuple[str, ...] = ()  # the names of the character's picks that it goes well with
    in_hand: tuple[str, ...] = ()  # a weapon's or a spell's OCV and damage
    plain: tuple[str, ...] = ()  # what its Powers would do
    warnings: tuple[str, ...] = ()
    refusal: str = ""  # why it cannot be taken now

    @property
    def written_up(self) -> bool:
        """Whether `gives` is in the rules' own terms, which mean little to a newcomer."""
        return self.item.kind in ("spell", "power", "talent", "perk", "complication", "equipment")


@dataclass(frozen=True, kw_only=True)
class Option:
    key: str
    title: str
    text: str
    cost: str
    taken: bool
    had: bool  # from elsewhere, so that taking it adds nothing and its points come back


@dataclass(frozen=True)
class Question:
    heading: str
    tally: str  # `4 of 6 points`; empty for suggestions
    options: tuple[Option, ...]


def _short_text(entry: ItemEntry, rules: CampaignRules) -> str:
    ability = entry.ability
    if entry.raises:
        known = rules.ruleset.abilities[ability.key]
        unit = "m" if "movement" in known.types else ""
        return f"{signed(ability.levels)}{unit} {shown_label(ability, rules) or known.name}"
    priced = price_alone(ability, rules)
    if priced.entry.kind in ("skill", "complication"):
        return plain_name(priced)
    by_name = ability.name or priced.entry.custom or priced.entry.kind == "perk" or is_skill_levels(priced.entry)
    return title(priced) if by_name or priced.modifiers else write_up(priced)


def _gives(item: Item, rules: CampaignRules) -> Iterator[str]:
    required = item.within(REQUIRED, rules.ruleset)
    if raises := [_short_text(entry, rules) for entry in required if entry.raises]:
        yield ", ".join(raises)
    others = [entry for entry in required if not entry.raises and not is_withheld(entry.ability, rules)]
    if item.kind in PLAIN_KINDS:
        priced = [price_alone(entry.ability, rules) for entry in others]
        is_plain_gear = item.kind == "equipment" and all(is_custom_power(each.entry) for each in priced)
        if not is_plain_gear:
            yield from map(write_up, priced)
    elif others:
        yield "; ".join(plain_name(price_alone(entry.ability, rules)) for entry in others)


def _listed(item: Item, group: EntryGroup, rules: CampaignRules) -> str:
    entries = item.within(group, rules.ruleset)
    return f"{group.heading}: {'; '.join(_short_text(entry, rules) for entry in entries)}" if entries else ""


def in_full(item: Item, rules: CampaignRules) -> list[tuple[str, list[tuple[int, str]]]]:
    """Under each heading, the points and the write-up of every entry."""

    def written(entry: ItemEntry) -> str:
        named = f"{entry.ability.name}: " if entry.ability.name else ""
        return _short_text(entry, rules) if entry.raises else named + write_up(price_alone(entry.ability, rules))

    groups = (
        (group.heading, item.within(group, rules.ruleset))
        for group in (REQUIRED, *item.choices(rules.ruleset), SUGGESTED)
    )
    return [(heading, [(each.points(rules), written(each)) for each in held]) for heading, held in groups if held]


@remembered
def _shelf(equipment: Item, catalogue: Catalogue) -> Shelf:
    """A kit with a weapon in it is among the weapons."""
    shelves = {shelf_of(entry.ability, catalogue) for entry in equipment.entries(catalogue)}
    return next((shelf for shelf in _SHELF_NAMES if shelf in shelves), "gear")


def category_of(item: Item, catalogue: Catalogue) -> str:
    """The heading that it is listed under."""
    return _SHELF_NAMES[_shelf(item, catalogue)] if item.kind == "equipment" else kind_plural(item.kind)


def by_category(items: Iterable[Item], rules: CampaignRules) -> dict[str, list[Item]]:
    """Templates first, in the order of Quick Start."""
    kinds = [kind for step in rules.quick_start_steps for kind in step.kinds]

    def place(item: Item) -> tuple[int, int]:
        if item.kind == "equipment":
            return 3, list(_SHELF_NAMES).index(_shelf(item, rules.ruleset))
        if item.kind in PLAIN_KINDS:
            return 2, list(PLAIN_KINDS).index(item.kind)
        return (0, kinds.index(item.kind)) if item.kind in kinds else (1, 0)

    categories: dict[str, list[Item]] = {}
    for item in sorted(items, key=place):
        categories.setdefault(category_of(item, rules.ruleset), []).append(item)
    return categories


@remembered
def card(item: Item, rules: CampaignRules) -> ItemCard:
    """For no character in particular."""
    points = item.points(rules)
    required, price = item.within(REQUIRED, rules.ruleset), item.price(rules.ruleset)
    kg = sum(each.weight_kg * each.quantity for each in walk(entry.ability for entry in required))
    costs = []
    if points or item.kind != "equipment":
        costs.append(points_text(points))
    if price or item.kind == "equipment":
        costs.append(price_text(price))
    if kg:
        costs.append(f"{decimal(kg, 2)} kg")
    return ItemCard(
        item=item,
        version=item.version(rules.ruleset),
        empty=not item.entries(rules.ruleset),
        category=category_of(item, rules.ruleset),
        cost=", ".join(costs),
        points=points,
        gives=tuple(_gives(item, rules)),
        choices=tuple(_listed(item, group, rules) for group in item.choices(rules.ruleset)),
        suggestions=_listed(item, SUGGESTED, rules),
    )


def suited(item: Item, build: Build, library: Library) -> tuple[str, ...]:
    """A pick keeps the name that it was taken under, while `suits` follows the library's renames."""
    names = {name.casefold() for name in item.suits}
    taken = (library.get(pick.item, pick).name for pick in build.profile.picks)
    return tuple(dict.fromkeys(name for name in taken if name.casefold() in names))


def missing_skills(item: Item, build: Build, rules: CampaignRules) -> list[str]:
    """The Skills that the item's Powers must roll and the character lacks."""
    own = tuple(entry.ability for entry in item.within(REQUIRED, rules.ruleset))
    skills = tuple(each for each in switched_on(build).abilities if each.section == "skills")
    priced = price_build(Build(abilities=own + skills), rules)
    casting = CastingRolls(priced, {})
    needed = ((each, modifier) for each in every(priced[: len(own)]) for modifier, _ in skill_rolls_needed(each))
    return sorted({roll.comment for each, roll in needed if roll.comment and not casting.skill_rolled(each, roll)})


def shown_findings(findings: Iterable[Finding]) -> list[Finding]:
    """Those worth showing before the last step."""
    # Complications come late, so the points are short until then.
    return [each for each in findings if each.key != BUDGET]


def new_breaches(before: Sheet, after: Sheet) -> list[str]:
    had = {finding.key: finding.by for finding in before.findings}
    return [each.what for each in shown_findings(after.findings) if each.by > had.get(each.key, 0)]


@remembered
def _free_copy(piece: Ability) -> Ability:
    return replace(edits.copied(piece), price=Fraction(0), weight_kg=Fraction(0))


def _has_physical_levels(ability: Ability, catalogue: Catalogue) -> bool:
    effect = chosen_effect(catalogue.abilities[ability.key], ability, CombatLevelsEffect)
    return effect is not None and "physical" in effect.within


def likely_weapons(build: Build, library: Library, rules: CampaignRules) -> tuple[Ability, ...]:
    """For a character still unarmed, the lightest weapon that its levels are for, at no price or weight.

    Levels count toward a cap only with a weapon. Weapons are bought last, so the warning would come too late.
    """
    levels = any(_has_physical_levels(each, rules.ruleset) for each in walk(build.abilities))
    if not levels or any(shelf_of(piece, rules.ruleset) == "weapon" for piece in pieces(build.abilities)):
        return ()
    weapons = (
        each for each in library.values() if each.kind == "equipment" and _shelf(each, rules.ruleset) == "weapon"
    )
    copies = (_free_copy(item.entries(rules.ruleset)[0].ability) for item in islice(weapons, _MOST_TRIED))
    tried = {each.id: each for each in copies}
    attacks = make_sheet(replace(build, abilities=(*build.abilities, *tried.values())), rules).attacks
    trained = [each for each in attacks if each.id in tried and each.levels and not each.handicapped]
    return (tried[min(trained, key=lambda each: (-each.levels, each.dc)).id],) if trained else ()


def _in_hand(attacks: list[Attack]) -> tuple[str, ...]:
    lines = []
    for attack in attacks:
        to_hit = "" if attack.ocv is None else f"{'OMCV' if attack.uses_omcv else 'OCV'} {attack.ocv}, "
        lines.append(f"{to_hit}{attack_text(attack).damage}".rstrip(", "))
    return tuple(lines)


def _attacks_of(item: Item, build: Build, sheet: Sheet) -> list[Attack]:
    copies = (each for each in walk(build.abilities) if each.origin and each.origin.item == item.id)
    ids = {each.id for each in walk(copies)} if item.kind in PLAIN_KINDS else set()
    return [attack for attack in sheet.attacks if attack.id in ids]


def _with_plain_lines(shown: ItemCard, build: Build, rules: CampaignRules, sheet: Sheet) -> ItemCard:
    if shown.item.is_template:
        return shown
    return replace(shown, plain=tuple(plain_lines(shown.item, build, rules, sheet)))


def _card_for_character(
    item: Item, build: Build, sheet: Sheet, library: Library, rules: CampaignRules, left: int | None
) -> ItemCard:
    picks = tuple(pick for pick in picks_of(build) if pick.item == item.id)
    owned, required = owned_in_full(build.abilities, rules.ruleset), item.within(REQUIRED, rules.ruleset)
    held = item.kind in PLAIN_KINDS and all(owned.has(entry.ability) for entry in required)
    needs = [f"It needs the Skill {name}" for name in missing_skills(item, build, rules)]
    shown = replace(card(item, rules), picks=picks, had=held and not picks, suited=suited(item, build, library))
    if picks:
        attacks = _attacks_of(item, build, sheet)
        warnings = (*needs, *(note for attack in attacks for note in attack_text(attack).warnings))
        shown = replace(shown, count=times_taken(build, item.id), in_hand=_in_hand(attacks), warnings=warnings)
    if held or (picks and item.kind not in PLAIN_KINDS and picks_allowed(item.kind, rules) == 1):
        return _with_plain_lines(shown, build, rules, sheet)
    if left is not None and shown.points > max(0, left):
        return _with_plain_lines(
            replace(shown, refusal=f"You have {points_text(max(0, left))} left."), build, rules, sheet
        )
    try:
        with_it = choose(build, item, rules)
    except RefusedError as cause:
        return _with_plain_lines(replace(shown, refusal=str(cause)), build, rules, sheet)
    after = make_sheet(with_it, rules)
    shown = _with_plain_lines(shown, build, rules, sheet) if picks else _with_plain_lines(shown, with_it, rules, after)
    if needs:  # the sheet would warn of the same Skill again
        after = replace(after, findings=tuple(each for each in after.findings if not each.key.startswith(LACKS_SKILL)))
    breaches = new_breaches(sheet, after)
    if after.load.dcv < sheet.load.dcv:
        breaches.append(f"Your load would give {penalties_text(after.load)}")
    if picks:
        return replace(shown, again=True, warnings=(*shown.warnings, *(f"With another: {each}" for each in breaches)))
    attacks = _attacks_of(item, with_it, after)
    warnings = (*needs, *breaches, *(note for attack in attacks for note in attack_text(attack).warnings))
    return replace(shown, in_hand=_in_hand(attacks), warnings=warnings)


def cards(
    items: Iterable[Item], build: Build, library: Library, rules: CampaignRules, left: int | None = None
) -> list[ItemCard]:
    """Those that suit the character come first. Each needs a sheet worked out, so ask for one page at a time.

    What costs more points than `left` is refused.
    """
    items = list(items)
    if all(item.kind != "equipment" for item in items):
        build = replace(build, abilities=(*build.abilities, *likely_weapons(build, library, rules)))
    sheet = make_sheet(build, rules)
    tried = (_card_for_character(item, build, sheet, library, rules, left) for item in items)
    return sorted(tried, key=lambda each: not each.suited)


def questions(build: Build, pick: Pick, library: Library, rules: CampaignRules) -> list[Question]:
    """The pick's choices, then its suggestions. There are none while it has an update waiting."""
    item = library.get(pick.item)
    if item is None or item.version(rules.ruleset) != pick.version:
        return []
    owned = owned_in_full(build.abilities, rules.ruleset)
    held_back = held_back_keys(build, pick, rules.ruleset)

    def option(entry: ItemEntry) -> Option:
        ability, taken, points = entry.ability, entry.key in pick.entries, points_text(entry.points(rules))
        if ability.section == "equipment":
            cost = price_text(ability.price * ability.quantity)
        elif ability.section == "complications":
            cost = f"worth {points}"
        else:
            cost = points
        return Option(
            key=entry.key,
            title=_short_text(entry, rules),
            text=ability.notes or rules.ruleset.abilities[ability.key].summary,
            cost=cost,
            taken=taken,
            had=entry.key in held_back if taken else owned.has(ability),
        )

    found = []
    for group in (*item.choices(rules.ruleset), SUGGESTED):
        if entries := item.within(group, rules.ruleset):
            spent = sum(entry.points(rules) for entry in entries if entry.key in pick.entries)
            tally = "" if group.suggested else f"{spent} of {group.points} points"
            found.append(Question(group.heading, tally, tuple(map(option, entries))))
    return found
