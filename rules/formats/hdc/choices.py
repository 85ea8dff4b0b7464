"""Reads one ability's element, with its adders, modifiers and parts."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import Element

from rules.build import Ability, Adder, Choice, Modifier, Original, Section, Training
from rules.campaign.extra_characteristics import KEY as EXTRA_KEY
from rules.catalogue import CUSTOM_ADDER, CUSTOM_KEYS, Catalogue, Entry, adders_of, nested, option_of
from rules.catalogue.tables import tables
from rules.catalogue.validation import Ids, check_depth
from rules.core.fields import MAX_LEVELS, MAX_LINE, MAX_MULTIPLYING_LEVELS, RefusedError
from rules.core.memo import remembered
from rules.costs.clips import with_clips
from rules.costs.modifiers import ModifierSetting, by_the_book, value_of
from rules.costs.terms import adder_terms, rate
from rules.costs.working import total
from rules.effects.bonuses import adds_by_level
from rules.formats.hdc.attributes import (
    LEVELS_IN_BASECOST,
    USUAL_DEFENSE,
    ability_attributes,
    adder_attributes,
    listed_skill_cost,
    modifier_attributes,
    tag_of,
)
from rules.formats.hdc.source import POUNDS_PER_KG, SourceElement
from rules.formats.hdc.template import id_of
from rules.formats.hdc.template_costs import roll_choices
from rules.formats.hdc.template_reading import TemplateRules
from rules.formats.hdc.wording import own_wording
from rules.wording.charges import clips_text

_CUSTOM_BY_TAG = {"SKILL": "custom-skill", "PERK": "custom-perk", "TALENT": "custom-talent", "POWER": "custom-power"}
_CUSTOM_IDS = {"", "ADDER", "MODIFIER", "GENERIC_OBJECT", "CUSTOM_MODIFIER"}
_DETAILS = ("ADDER", "MODIFIER", "NOTES")


@remembered
def _by_id(catalogue: Catalogue) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in catalogue.abilities.values():
        found[entry.hdc.upper()].append(entry)
    return found


@remembered
def _own_modifiers(catalogue: Catalogue) -> dict[str, Entry]:
    return {own.hdc: own for entry in catalogue.abilities.values() for own in entry.modifiers}


def _ability_entry(source: SourceElement, section: Section, catalogue: Catalogue) -> Entry | None:
    tag = source.element.tag
    xmlid = "GENERIC_OBJECT" if tag in ("LIST", "MULTIPOWER", "VPP") else source.peek("XMLID").upper() or tag
    # Money is a Perk, but the same id among the Complications is poverty.
    named = [
        entry
        for entry in _by_id(catalogue).get(xmlid, [])
        if (entry.kind == "complication") == (section == "complications") or entry.key == "list"
    ]
    candidates = [entry for entry in named if tag_of(entry) == tag]
    if not candidates and len(named) == 1 and xmlid != "GENERIC_OBJECT":
        candidates = named
    matching = [
        entry
        for entry in candidates
        if all(source.peek(name).casefold() == value.casefold() for name, value in entry.hdc_match.items())
    ]
    return max(matching, key=lambda entry: len(entry.hdc_match), default=None)


def _named(entries: Iterable[Entry], xmlid: str) -> Entry | None:
    return next((entry for entry in entries if entry.hdc.upper() == xmlid.upper()), None)


def _likeliest_option(source: SourceElement, entry: Entry) -> Entry | None:
    """Where a file names no option, the one that its wording or its stored cost points to."""
    alias, stored = source.peek("OPTION_ALIAS"), source.number("BASECOST")
    worded = [option for option in entry.options if alias and not own_wording(alias, option)]
    priced = [option for option in entry.options if option.base == stored]
    if not worded and len(priced) != 1 and _rate_varies(entry):
        return None
    return next(iter([*worded, *priced, *entry.options]), None)


def _option(source: SourceElement, entry: Entry) -> dict[str, Any]:
    if entry.options and not entry.options[0].hdc:
        # Our own options, where HERO Designer stores only the resulting figure.
        stored = source.number("BASECOST")
        return {"option": next((option for option in entry.options if option.base == stored), entry.options[0]).key}
    option_id = source.text("OPTIONID") or source.peek("OPTION")
    if not option_id:
        likeliest = None if entry.banded or entry.house else _likeliest_option(source, entry)
        return {"option": likeliest.key if likeliest else ""}
    source.taken.add("OPTION")
    option, alias = _named(entry.options_by_key.values(), option_id), source.peek("OPTION_ALIAS")[:MAX_LINE]
    if not entry.banded:
        return {"option": option.key if option else option_id, "option_text": own_wording(alias, option)}
    source.taken |= {"OPTION_ALIAS", "LEVELS"}
    # The wording is free text, such as "5-6" or "12 arrows in 2 quivers": prefer a number that the option covers.
    numbers = [min(int(digits), MAX_LEVELS) for digits in re.findall(r"\d{1,9}", alias.replace(",", ""))]
    bands = {number: option_of(entry, Choice(key=entry.key, levels=number)) for number in numbers}
    fitting = [number for number in numbers if bands[number] is option]
    if fitting:
        levels = fitting[-1]
    elif numbers:
        levels = numbers[0]
    else:
        levels = option.up_to if option else entry.start_levels
    band = option_of(entry, Choice(key=entry.key, levels=levels))
    exact = alias in ("", str(levels))
    return {"levels": levels, "option": "" if band is option else option_id, "option_text": "" if exact else alias}


@dataclass
class AbilityReader:
    """Reads the abilities of one file."""

    catalogue: Catalogue
    ids: Ids
    custom: TemplateRules
    names: dict[str, str]  # of the abilities, by ID
    notes: list[str] = field(default_factory=list)
    _doubts: list[str] = field(default_factory=list)

    def ability(self, element: Element, section: Section, container: Entry | None = None, depth: int = 1) -> Ability:
        check_depth(depth)
        source = SourceElement(element)
        extra = self.custom.extras.get(id_of(element)) if section != "complications" else None
        known = self.catalogue.abilities[EXTRA_KEY] if extra else _ability_entry(source, section, self.catalogue)
        by_tag = _CUSTOM_BY_TAG.get(element.tag) if section != "complications" else None
        entry = known or self.catalogue.abilities[by_tag or CUSTOM_KEYS[section]]
        if not known:
            self.notes.append(f"{source} is not in the catalogue, so it came in as a custom entry.")
        ability_id = self.ids.give(source.peek("ID").partition("#")[0])
        self._doubts = []
        ability = Ability(id=ability_id, section=section, **self._choice(source, entry, 1, known=bool(known)))
        ability = replace(ability, **_particulars(source, entry, ability))
        if extra:
            ability = replace(ability, label=extra.name, per_level=None, level_size=None)
        if entry.rolls:
            ability = replace(ability, base=_skill_base(source, entry, ability))
        if entry.pricing == "pool" and not any(adder.key == "control-cost" for adder in ability.adders):
            self._doubts.append("the pool has no Control Cost, as in 5th Edition")
        if entry.pricing == "heading" and total(adder_terms(entry.adders, ability.adders)):
            self._doubts.append(f"what the adders on {source} do to the cost of its members is not known")
        ability = replace(ability, unpriced="" if extra else "; ".join(self._doubts)[:500])

        others = _unread(element)
        parts = tuple(self.ability(child, section, entry, depth + 1) for child in others if "XMLID" in child.attrib)
        rest = source.rest(
            ability_attributes(entry, ability, container),
            [child for child in others if "XMLID" not in child.attrib],
            element.tag if element.tag != tag_of(entry) else None,
        )
        return replace(ability, members=parts, hdc=_without_id(rest) if extra else rest)

    def _choice(self, source: SourceElement, entry: Entry, depth: int, *, known: bool) -> dict[str, Any]:
        check_depth(depth)
        fields: dict[str, Any] = {"key": entry.key, "levels": source.whole("LEVELS"), "subject": source.line("INPUT")}
        if fields["subject"] == USUAL_DEFENSE.get(entry.hdc):
            fields["subject"] = ""
        fields |= _option(source, entry)
        choice = Choice(**fields)
        if abs(choice.levels) > entry.level_limit:
            raise RefusedError(f"{source} has {choice.levels:,} levels, and the limit is {MAX_MULTIPLYING_LEVELS}")
        offered = adders_of(entry, choice)
        return (
            fields
            | self._figures(source, entry, choice, known=known)
            | {
                "label": own_wording(source.peek("ALIAS"), entry, choice.levels) or ("" if known else str(source)),
                "notes": "\n\n".join([*source.overlong(), source.element.findtext("NOTES") or ""]).strip(),
                "adders": tuple(self._adder(each, offered, depth + 1) for each in source.element.findall("ADDER")),
                "modifiers": tuple(
                    self._modifier(each, entry, depth + 1) for each in source.element.findall("MODIFIER")
                ),
            }
        )

    def _figures(self, source: SourceElement, entry: Entry, choice: Choice, *, known: bool) -> dict[str, Any]:
        """The stored figures that differ from the catalogue's."""
        option = option_of(entry, choice)
        listed = option or entry
        base, per_level, size = source.number("BASECOST"), source.number("LVLCOST"), source.number("LVLVAL")
        if entry.pricing == "doublings":
            return {}
        # A campaign's own Characteristic has no rate in the catalogue.
        known = known and entry.key != EXTRA_KEY
        if per_level is None and not known:
            per_level, size = self._defined_rate(source, entry)
        figures: dict[str, Any] = {}
        moves_charges = bool(listed.steps or listed.steps_per_level)
        predates_options = entry.house and not choice.option  # it was taken before the GM gave it any
        unlisted_option = entry.options and not (option or entry.open_options or predates_options)
        base_is_an_amount = any(amount.hdc == "BASECOST" for amount in entry.amounts)
        if not base_is_an_amount and (base != listed.base or moves_charges or unlisted_option):
            figures["base"] = base
        if size is None and per_level == -1:
            per_level = None
        if per_level is not None and size is not None and size > 0 and size.denominator > 1:
            per_level, size = per_level / size, None
        if per_level is not None and (size is None or size >= 1):
            level_size = min(int(size or 1), MAX_LEVELS)
            if (per_level, level_size) != (listed.per_level, listed.level_size) and (per_level or listed.per_level):
                figures |= {"per_level": per_level, "level_size": level_size}
        elif not known:
            figures["per_level"] = Fraction(0) if entry.per_level else None
            if choice.levels and per_level is None:
                self._doubts.append(f"the file does not say what a level of {source} costs")
        elif unlisted_option and ((choice.levels and _rate_varies(entry)) or base is None):
            self._doubts.append(f"what {source} costs with the option “{choice.option}” is not known")
        if not known and base is None and not choice.levels:
            self._doubts.append(f"the file gives no cost for {source}")
        return figures

    def _defined_rate(self, source: SourceElement, entry: Entry) -> tuple[Fraction | None, Fraction | None]:
        """Only an adder stores its rate. That of anything else is in the template."""
        tag, xmlid = source.element.tag, source.peek("XMLID")
        defined = self.custom.template.definition(id_of(source.element), is_modifier=tag == "MODIFIER")
        if defined is not None and tag != "ADDER":
            rated = {id_of(each): each for each in defined.findall("OPTION[@LVLCOST]")}
            rates = SourceElement(rated.get(source.peek("OPTIONID").upper(), defined))
            rates = roll_choices(defined).get(source.peek("CHARACTERISTIC").lower(), rates)
            return rates.number("LVLCOST"), rates.number("LVLVAL") or Fraction(entry.level_size)
        # A list, a framework or a naked Advantage can carry a modifier that is some Power's own.
        if tag == "MODIFIER" and (own := _own_modifiers(self.catalogue).get(xmlid)):
            return own.per_level, Fraction(own.level_size)
        return None, None

    def _adder(self, element: Element, offered: tuple[Entry, ...], depth: int) -> Adder:
        source = SourceElement(element)
        xmlid = source.peek("XMLID")
        entry = _named(nested(offered), xmlid) or CUSTOM_ADDER
        folder = not source.flag("SELECTED", default=True) and not source.peek("REQUIRED").lower().startswith("y")
        known = not entry.custom or xmlid in _CUSTOM_IDS
        if not known and not folder:
            self.notes.append(f"The adder {source} is not in the catalogue, so it keeps its stored cost.")
        adder = Adder(folder=folder, **self._choice(source, entry, depth, known=known))
        return replace(adder, hdc=source.rest(adder_attributes(entry, adder, self.catalogue), _unread(element)))

    def _modifier(self, element: Element, owner: Entry, depth: int) -> Modifier:
        source = SourceElement(element)
        xmlid = source.peek("XMLID")
        general = self.catalogue.modifiers
        # Inside a modifier only its own count: LOCKOUT there is not the general Limitation.
        listed = _named(owner.modifiers, xmlid) or (_named(general.values(), xmlid) if depth == 2 else None)
        entry = listed or general["custom"]
        known = bool(listed) or xmlid in _CUSTOM_IDS
        if not known:
            self.notes.append(f"The modifier {source} is not in the catalogue, so it keeps its stored value.")
        fields = self._choice(source, entry, depth, known=known)
        if not fields["subject"] and (partner := self.names.get(source.peek("LINKED_ID"))) and entry.key == "linked":
            fields["option_text"] = partner[:MAX_LINE]
        modifier = Modifier(comment=source.line("COMMENTS"), private=source.flag("PRIVATE"), **fields)
        if entry.hdc in LEVELS_IN_BASECOST:
            modifier = _with_value_as_levels(entry, modifier)
        if entry.pricing == "charges":
            modifier = _without_derived_figures(entry, modifier, self.catalogue)
        return replace(modifier, hdc=source.rest(modifier_attributes(entry, modifier), _unread(element)))


def _with_value_as_levels(entry: Entry, modifier: Modifier) -> Modifier:
    """As many as its stored value pays for. What is left over stays a flat figure."""
    per_level, size = rate(entry, modifier)
    if modifier.levels or modifier.base is None or not per_level:
        return modifier
    steps, left = divmod(modifier.base - entry.base, per_level)
    if not 0 < steps * size <= entry.level_limit:
        return modifier
    return replace(modifier, levels=steps * size, base=entry.base + left if left else None)


def _without_id(rest: Original | None) -> Original | None:
    """An Extra Characteristic's id is the template's to give."""
    if rest is None:
        return None
    kept = Original(attributes={k: v for k, v in rest.attributes.items() if k != "XMLID"}, elements=rest.elements)
    return None if kept == Original() else kept


def _rate_varies(entry: Entry) -> bool:
    return len({(option.per_level, option.level_size, option.metres_per_step) for option in entry.options}) > 1


def _without_derived_figures(entry: Entry, charges: Modifier, catalogue: Catalogue) -> Modifier:
    """A value or a count of clips that the rules give anyway must follow when the Charges are edited."""
    plain, setting = by_the_book(entry, charges, catalogue), ModifierSetting(catalogue)
    if value_of(entry, plain, setting).value == value_of(entry, charges, setting).value:
        charges = plain
    unworded = with_clips(charges, label="")
    return unworded if clips_text(entry, unworded) == clips_text(entry, charges) else charges


def _unread(element: Element) -> list[Element]:
    return [child for child in element if child.tag not in _DETAILS]


def _training(source: SourceElement) -> Training:
    forms: dict[str, Training] = {
        "EVERYMAN": "everyman",
        "FAMILIARITY": "familiarity",
        "PROFICIENCY": "proficiency",
        "LEVELSONLY": "levels-only",
    }
    marked = [training for name, training in forms.items() if source.flag(name)]
    # The Everyman mark can outlast the Familiarity, on a Skill that was since bought in full.
    if (
        "everyman" in marked
        and "familiarity" not in marked
        and source.peek("FAMILIARITY")
        and source.number("BASECOST")
    ):
        marked.remove("everyman")
    return marked[0] if marked else "full"


def _skill_base(source: SourceElement, entry: Entry, ability: Ability) -> Fraction | None:
    """A stored cost counts only where a player could have typed it; the others follow from the Skill's form."""
    stored = source.number("BASECOST")
    typed = entry.pricing == "skill" and ability.training == "full" and (stored or ability.adders)
    return stored if typed and stored != listed_skill_cost(entry, ability) else None


def _amounts(source: SourceElement, entry: Entry) -> dict[str, int]:
    amounts = {
        amount.key: 0 if source.peek(amount.hdc) == "--" else source.whole(amount.hdc, amount.least, amount.hdc_unit)
        for amount in entry.amounts
        if amount.hdc in source.element.attrib or amount.least >= 0
    }
    if entry.pricing == "protection" and "PDLEVELS" not in source.element.attrib:
        levels = source.whole("LEVELS")
        amounts |= {"pd": levels - levels // 2, "ed": levels // 2}
    return amounts


def _particulars(source: SourceElement, entry: Entry, ability: Ability) -> dict[str, Any]:
    multiplier = source.number("MULTIPLIER")
    fields: dict[str, Any] = {
        "name": source.line("NAME"),
        "amounts": _amounts(source, entry),
        "fixed_slot": source.flag("ULTRA_SLOT", default=True),
        "quantity": max(1, source.whole("QUANTITY", 1)),
        "multiplier": multiplier if multiplier and multiplier > 0 else Fraction(1),
        "covers_base": source.flag("ADD_MODIFIERS_TO_BASE"),
    }
    if entry.pricing == "protection":
        fields["levels"] = 0
    if ability.section == "equipment":
        fields |= {
            "price": source.number("PRICE") or Fraction(0),
            "weight_kg": source.measure("WEIGHT", 1 / POUNDS_PER_KG),
            "carried": source.flag("CARRIED", default=True),
        }
    if ability.section != "characteristics" and (entry.kind in ("power", "characteristic") or adds_by_level(entry)):
        fields["counts"] = "always" if source.flag("AFFECTS_PRIMARY") else "when-used"
        if not source.flag("AFFECTS_TOTAL", default=True):
            fields["counts"] = "never"
    if entry.kind == "skill":
        fields |= {"training": _training(source), "native": source.flag("NATIVE_TONGUE")}
    if entry.rolls:
        rolls_on = source.text("CHARACTERISTIC").lower()
        fields["characteristic"] = "" if entry.house or rolls_on == next(iter(entry.rolls)) else rolls_on
    if entry.sense_group:
        stored = source.text("GROUP")
        group = next((row.key for row in tables().sense_groups if row.hdc == stored), stored)
        fields["sense_group"] = "" if group == entry.sense_group else group
    if entry.key == "custom-power":
        fields["uses_end"] = source.flag("END")
    if entry.key == "custom-power" and source.peek("XMLID") == entry.hdc and not ability.per_level:
        fields["levels"] = 0  # they only repeat its cost
    return fields
