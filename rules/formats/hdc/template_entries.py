"""A template's own Characteristics, Skills, modifiers, Talents and Perks as a campaign's, and back."""

import hashlib
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, get_args
from xml.etree.ElementTree import Element, SubElement

from pydantic import TypeAdapter, ValidationError

from rules.campaign import PRIMARIES, ExtraCharacteristic
from rules.campaign.house_changes import without_punctuation
from rules.campaign.house_entries import MAX_OPTIONS, HouseEntry, HouseModifier, HouseSkill, HouseTalent, SkillGroup
from rules.catalogue.search import folded
from rules.core.fields import RefusedError
from rules.formats.hdc.source import SourceElement, number_text, yes_no
from rules.formats.hdc.template import describe, description_of, id_of, name_of, new_definition
from rules.formats.hdc.template_costs import cost_in, rate_in, roll_choices, start_in, state_rolls

KINDS: dict[str, type[HouseEntry]] = {
    "SKILLS": HouseSkill,
    "MODIFIERS": HouseModifier,
    "TALENTS": HouseTalent,
    "PERKS": HouseTalent,
}
_ADAPTERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in KINDS.values()}
_LONGEST_SUMMARY = 300
_NO_RATE = Fraction(0), 1


def extra_from(definition: Element, name: str) -> ExtraCharacteristic:
    source = SourceElement(definition)
    cost, step = rate_in(source, (Fraction(1), 1))
    if cost < 0:
        raise RefusedError("its cost is below 0")
    has_roll = source.flag("SHOWROLL")
    return ExtraCharacteristic(name=name, start=start_in(source, 0), cost=cost / step, step=step, has_roll=has_roll)


def extra_definition(extra: ExtraCharacteristic, xmlid: str) -> Element:
    figures = {"BASE": str(extra.start), "LVLCOST": number_text(extra.cost * extra.step), "LVLVAL": str(extra.step)}
    return Element(xmlid, {"DISPLAY": extra.name, **figures, "SHOWROLL": yes_no(extra.has_roll)})


def _identity(definition: Element, within: str) -> dict[str, str]:
    """The same definition gets the same key in every file, so a campaign knows it again."""
    name, xmlid = without_punctuation(name_of(definition)), id_of(definition)
    digest = hashlib.sha256(f"{within} {xmlid} {folded(name)}".encode()).hexdigest()
    return {"key": f"house-{digest[:12]}", "name": name, "hdc": definition.get("XMLID", definition.tag).strip()}


def _skill(definition: Element, rolled_on: str, extras: Mapping[str, str], left: list[str]) -> dict[str, Any]:
    choices = roll_choices(definition)
    usable = [on for on in choices if on in (*PRIMARIES, *extras, "general")]
    if not usable or definition.find("ADDER") is not None:
        raise RefusedError("a house Skill rolls on a primary or an added Characteristic or on none, with no adders")
    on = rolled_on if rolled_on in usable else usable[0]
    if others := [each.upper() for each in choices if each != on]:
        left.append(f"its roll on {' or '.join(others)[:60]}")
    per_level, size = rate_in(choices[on], _NO_RATE)
    if size != 1:
        raise RefusedError("its levels are bought several at a time")
    types = ((each.text or "").strip().lower() for each in definition.findall("TYPE"))
    return {
        "characteristic": "" if on == "general" else extras.get(on, on),
        "base": cost_in(choices[on], "BASECOST") or 0,
        "per_level": per_level,
        "group": next((each for each in types if each in get_args(SkillGroup)), ""),
    }


def _modifier(definition: Element, ours: object) -> dict[str, Any]:
    """`ours` has more of each option, by its id."""
    options = definition.findall("OPTION")
    if any(rate_in(SourceElement(each), _NO_RATE)[0] for each in (definition, *options)):
        raise RefusedError("a house modifier has no levels")
    if len(options) > MAX_OPTIONS:
        raise RefusedError(f"a house modifier has at most {MAX_OPTIONS} options")
    value = cost_in(SourceElement(definition), "BASECOST") or 0
    listed = []
    for option in options:
        own = cost_in(SourceElement(option), "BASECOST")
        more = ours.get(id_of(option)) if isinstance(ours, dict) else None
        stated = _identity(option, "OPTION") | {"value": value if own is None else own}
        listed.append(stated | more if isinstance(more, dict) else stated)
    return {"value": value, "options": listed}


def _talent(definition: Element, section: str) -> dict[str, Any]:
    source = SourceElement(definition)
    per_level, size = rate_in(source, _NO_RATE)
    if size != 1 and per_level:
        raise RefusedError("its levels are bought several at a time")
    most = source.whole("MAXVAL")
    return {
        "kind": "perk" if section == "PERKS" else "talent",
        "base": cost_in(source, "BASECOST") or 0,
        "per_level": per_level,
        "most_levels": most if most > 0 else None,
    }


def entry_from(
    definition: Element, section: str, rolled_on: str, extras: Mapping[str, str]
) -> tuple[HouseEntry, list[str]]:
    """With what it states that was left out. Of a Skill's Characteristics, `rolled_on` is preferred.

    `extras` are the keys of the template's Extra Characteristics, by lower-case XMLID.
    """
    left = [f"the adder {name_of(each)}" for each in definition.findall("ADDER")]
    summary, stated = description_of(definition)
    if section == "MODIFIERS":
        fields = _modifier(definition, stated.pop("options", None))
    elif definition.find("OPTION") is not None:
        raise RefusedError("only a house modifier can have options")
    else:
        fields = _skill(definition, rolled_on, extras, left) if section == "SKILLS" else _talent(definition, section)
    summary = " ".join(summary.split())
    fields |= _identity(definition, section) | {"summary": summary if stated else summary[:_LONGEST_SUMMARY].strip()}
    try:
        return _ADAPTERS[KINDS[section]].validate_python(fields | stated), left
    except ValidationError:
        raise RefusedError("its definition is damaged") from None


def _ours(entry: HouseEntry, *names: str) -> dict[str, Any]:
    included = {"key", "name", "hdc", "retired", *names}
    stated: dict[str, Any] = _ADAPTERS[type(entry)].dump_python(entry, mode="json", include=included)
    return stated


def entry_definition(house: HouseEntry) -> Element:
    entry = house.entry()
    definition = new_definition(entry)
    definition.attrib |= {"DISPLAY": house.name, "EXCLUSIVE": "Yes"}
    if isinstance(house, HouseSkill):
        ours = _ours(house, "roll")
        definition.attrib |= {"FAMILIARITYROLL": "8", "FAMILIARITYCOST": "1"}
        state_rolls(definition, entry)
        if house.group:
            SubElement(definition, "TYPE").text = house.group.upper()
    elif isinstance(house, HouseModifier):
        ours = _ours(house, "raises_dc") | {"options": {}}
        definition.set("BASECOST", number_text(house.value))
        for option in house.options:
            stated = {"XMLID": option.entry().hdc, "DISPLAY": option.name, "BASECOST": number_text(option.value)}
            xmlid = id_of(SubElement(definition, "OPTION", stated))
            ours["options"][xmlid] = {name: getattr(option, name) for name in ("key", "name", "hdc", "retired")}
    else:
        ours = _ours(house, "effect", "most_levels")
        definition.attrib |= {
            "BASECOST": number_text(house.base),
            "LVLCOST": number_text(house.per_level),
            "LVLVAL": "1",
        }
        if house.most_levels:
            definition.set("MAXVAL", str(house.most_levels))
    describe(definition, house.summary, ours)
    return definition
