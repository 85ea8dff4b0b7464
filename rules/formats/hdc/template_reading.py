"""The rules that a custom template states, and what it states that they cannot hold."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated
from xml.etree.ElementTree import Element

from pydantic import Field, TypeAdapter

from rules.build import Ability, SheetKindKey
from rules.campaign import CampaignRules, ChangedCost, ExtraCharacteristic, standard_ruleset
from rules.campaign.changed_costs import MAX_CHANGED_COSTS
from rules.campaign.extra_characteristics import MAX_EXTRAS
from rules.campaign.house_changes import check_wording, namesake, with_entries
from rules.campaign.house_entries import MAX_HOUSE_ENTRIES, HouseEntry
from rules.catalogue import Catalogue, Entry
from rules.catalogue.search import folded
from rules.core.fields import RefusedError
from rules.core.memo import remembered
from rules.formats.hdc.source import SourceElement
from rules.formats.hdc.template import (
    DefinitionKey,
    Template,
    definition_key,
    description_of,
    id_of,
    name_of,
    template_in,
)
from rules.formats.hdc.template_costs import CostReader
from rules.formats.hdc.template_entries import KINDS, entry_from, extra_from

_COSTS_MARK = "Changed costs: "
_COSTS: TypeAdapter[tuple[ChangedCost, ...]] = TypeAdapter(
    Annotated[tuple[ChangedCost, ...], Field(max_length=MAX_CHANGED_COSTS)]
)
_NO_SUCH_RULE = {
    "POWERS": "a new Power",
    "MARTIAL_ARTS": "a new maneuver",
    "SKILL_ENHANCERS": "a new Skill Enhancer",
    "DISADVANTAGES": "a new Complication",
}
_ALIKE = ("SKILLS", "PERKS", "TALENTS", "POWERS")
_MOST_NAMED = 8
_STANDARD = CampaignRules()


@dataclass(frozen=True)
class TemplateRules:
    template: Template = field(default_factory=Template)
    rules: CampaignRules = _STANDARD  # its changed costs, house entries and Extra Characteristics; removals are bans
    extras: dict[str, ExtraCharacteristic] = field(default_factory=dict)  # by XMLID
    # The costs, in an export of ours, that a template has no figure for. They are not among `rules`.
    unwritten: tuple[ChangedCost, ...] = ()
    left: tuple[str, ...] = ()  # a sentence for each thing that was not taken
    # Its costs for the Characteristics that a kind of sheet restates, which no rules can change. By key.
    rates: dict[str, ChangedCost] = field(default_factory=dict)

    def rated(self, ability: Ability) -> Ability:
        """With such a cost as a figure of its own."""
        cost = self.rates.get(ability.key)
        if cost is None or ability.per_level is not None:
            return ability
        return replace(ability, per_level=cost.per_level, level_size=cost.level_size)


@remembered
def by_definition_key(catalogue: Catalogue) -> dict[DefinitionKey | None, list[Entry]]:
    """Several entries can share one, as the kinds of Knowledge Skill do."""
    found = defaultdict(list)
    for entry in (*catalogue.abilities.values(), *catalogue.modifiers.values()):
        found[definition_key(entry)].append(entry)
    return dict(found)


def _standard_entries(section: str, xmlid: str, catalogue: Catalogue) -> list[Entry]:
    """A template may list among its Talents what is a Power here, and so on."""
    places = by_definition_key(catalogue)
    sections = (section, *_ALIKE, "CHARACTERISTICS") if section in _ALIKE else (section,)
    found = next((places[each, xmlid] for each in sections if (each, xmlid) in places), [])
    found = [each for each in found if each.kind != "characteristic" or each.key in catalogue.named]
    return [each for each in found if section != "CHARACTERISTICS" or not each.custom]


class _TemplateReader:
    def __init__(self, root: Element, catalogue: Catalogue, *, lacks_a_layer: bool) -> None:
        self._catalogue = catalogue
        self.rates: dict[str, ChangedCost] = {}
        self._lacks_a_layer = lacks_a_layer
        self.costs: list[ChangedCost] = []
        self.entries: dict[str, HouseEntry] = {}  # by key
        self.extras: dict[str, ExtraCharacteristic] = {}
        self.left: list[str] = []
        self._names = {folded(entry.name) for entry in catalogue.characteristics.values()}
        self._tried = 0
        # What the character calls a Characteristic, and rolls a Skill on, where the template leaves that open.
        bought = [*root.findall("CHARACTERISTICS/*"), *root.findall("SKILLS/*")] if root.tag != "TEMPLATE" else []
        self._bought = {id_of(each): SourceElement(each) for each in reversed(bought)}

    def read(self, section: str, definition: Element) -> None:
        name = name_of(definition)
        try:
            if standard := _standard_entries(section, id_of(definition), self._catalogue):
                left = self._changed(standard, definition)
            elif self._lacks_a_layer and not definition.get("DISPLAY"):
                raise RefusedError("it changes what the other template defines, so make that change by hand")
            elif section == "CHARACTERISTICS":
                left = self._extra(definition)
            elif section in KINDS:
                left = self._entry(section, definition)
            else:
                raise RefusedError(f"{_NO_SUCH_RULE[section]} cannot be a house rule")
        except RefusedError as cause:
            self.left.append(f"{name}: {str(cause).rstrip('.')}.")
            return
        if section == "CHARACTERISTICS" and _figures_others(definition):
            left.append("what it adds to other Characteristics")
        if left := list(dict.fromkeys(left)):
            more = f", and {len(left) - _MOST_NAMED:,} more" if len(left) > _MOST_NAMED else ""
            self.left.append(f"{name}, in part: {', '.join(left[:_MOST_NAMED])}{more}.")

    def _changed(self, entries: list[Entry], definition: Element) -> list[str]:
        readers = [CostReader(entry, definition) for entry in entries]
        costs = [cost for reader in readers for cost in reader.costs]
        if entries[0].kind == "characteristic" and entries[0].key in self._catalogue.kind.restated:
            return [*self._rated(entries[0], costs), *readers[0].left]
        if len(self.costs) + len(costs) > MAX_CHANGED_COSTS:
            raise RefusedError(f"at most {MAX_CHANGED_COSTS:,} costs can be changed")
        self.costs += costs
        return readers[0].left

    def _rated(self, entry: Entry, costs: list[ChangedCost]) -> Iterator[str]:
        """Takes its rate, and names the rest."""
        for cost in costs:
            if cost.per_level is not None and not cost.part:
                self.rates[entry.key] = replace(cost, level_size=cost.level_size or entry.level_size)
            if cost.start is not None:
                yield "its starting value"
            if cost.part:
                yield "the costs of its adders and modifiers"

    def _claim(self, name: str) -> None:
        if folded(name) in self._names:
            raise RefusedError("something else has that name")
        self._names.add(folded(name))

    def _extra(self, definition: Element) -> list[str]:
        if len(self.extras) >= MAX_EXTRAS:
            raise RefusedError(f"at most {MAX_EXTRAS} Characteristics can be added")
        bought = self._bought.get(id_of(definition))
        alias = bought.peek("ALIAS")[:60].strip() if bought and not definition.get("DISPLAY") else ""
        extra = extra_from(definition, alias or name_of(definition))
        self._claim(extra.name)
        self.extras[id_of(definition)] = extra
        return []

    def _entry(self, section: str, definition: Element) -> list[str]:
        self._tried += 1
        if self._tried > MAX_HOUSE_ENTRIES:
            raise RefusedError(f"at most {MAX_HOUSE_ENTRIES} entries can be added")
        bought = self._bought.get(id_of(definition))
        extras = {xmlid.lower(): extra.key for xmlid, extra in self.extras.items()}
        entry, left = entry_from(definition, section, bought.peek("CHARACTERISTIC").lower() if bought else "", extras)
        standard = standard_ruleset()
        if entry.key in self.entries or entry.key in standard.abilities or entry.key in standard.modifiers:
            raise RefusedError("something else has its key")
        check_wording(entry.name)
        if not description_of(definition)[1] and (other := namesake(entry.name, _STANDARD)):
            raise RefusedError(f"that is a name of the standard {other.name}")
        self._claim(entry.name)
        self.entries[entry.key] = entry
        return left


def _figures_others(definition: Element) -> bool:
    """As PD came from STR in 5th Edition."""
    return any(name.endswith("INCREASE") and value.strip(" 0.") for name, value in definition.attrib.items())


def costs_line(costs: tuple[ChangedCost, ...]) -> str:
    """For the character's last note: costs that a template has no figure for."""
    return _COSTS_MARK + _COSTS.dump_json(costs, exclude_defaults=True).decode()


def costs_in(line: str) -> tuple[ChangedCost, ...]:
    if not line.startswith(_COSTS_MARK):
        return ()
    try:
        return _COSTS.validate_json(line.removeprefix(_COSTS_MARK))
    except ValueError:  # a line that someone has edited stays in the notes
        return ()


def _unwritten(root: Element) -> tuple[ChangedCost, ...]:
    lines = (line for note in root.iterfind("CHARACTER_INFO/*") for line in (note.text or "").split("\n"))
    costs = next(filter(None, map(costs_in, lines)), ())
    standard = standard_ruleset()
    return tuple(each for each in costs if each.key in (standard.modifiers if each.is_modifier else standard.abilities))


def in_order(costs: list[ChangedCost]) -> tuple[ChangedCost, ...]:
    """An entry's own figures come before its parts', which stand over them."""
    return tuple(sorted(costs, key=lambda each: (each.is_modifier, each.key, each.part)))


def rules_of_template(root: Element, *, lacks_a_layer: bool = False, kind: SheetKindKey = "character") -> TemplateRules:
    """`root` is a template, or a character that may hold one."""
    catalogue = standard_ruleset().of_kind(kind)
    template, reader = template_in(root), _TemplateReader(root, catalogue, lacks_a_layer=lacks_a_layer)
    # A Skill may roll on an added Characteristic, so those come first.
    for (section, _), definition in sorted(
        template.definitions.items(), key=lambda each: each[0][0] != "CHARACTERISTICS"
    ):
        reader.read(section, definition)
    banned = []
    for entry in (each for key in template.removed for each in _standard_entries(*key, catalogue)):
        if not catalogue.suits(entry):
            continue
        if entry.kind == "characteristic":
            reader.left.append(f"{entry.name}: a standard Characteristic cannot be removed.")
        else:
            banned.append(entry.key)
    rules = replace(
        with_entries(_STANDARD, reader.entries.values()),
        changed_costs=in_order(reader.costs),
        extra_characteristics=tuple(reader.extras.values()),
        banned=tuple(dict.fromkeys(banned)),
    )
    return TemplateRules(template, rules, reader.extras, _unwritten(root), tuple(reader.left), reader.rates)
