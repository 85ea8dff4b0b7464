"""The RULES element: the campaign switches that change what things cost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.campaign import CampaignRules, ExtraCharacteristic
from rules.core.fields import MAX_LEVELS
from rules.formats.hdc.profile import note_fields
from rules.formats.hdc.source import SourceElement, yes_no

_FLAGS = {
    "MULTIPLIERALLOWED": "multipliers_allowed",
    "LITERACYFREE": "literacy_free",
    "NATIVELITERACYFREE": "native_literacy_free",
}
_RATES = {"APPEREND": "active_points_per_end", "STRAPPEREND": "str_per_end"}
_NOT_APPLIED = {
    "USESKILLMULTIPLIERS": "Skill multipliers",
    "LANGUAGESIMILARITIESUSED": "language similarities",
    "LANGUAGESASINTSKILL": "Languages as an INT Skill",
}
_USUAL_SKILL_MAXIMUM = 13
_NO_MAXIMUM = 99_999
_ROLLS = {"SKILLROLLBASE": "9", "SKILLROLLDENOMINATOR": "5.0", "CHARROLLBASE": "9", "CHARROLLDENOMINATOR": "5.0"}
_CAPS = {"ATTACKAPMAX": 90, "DEFENSEAPMAX": 90, "DISADCATEGORYMAX": 75} | dict.fromkeys(
    ("CHARACTERISTICMAX", "MANEUVERMAX", "SKILLMAX", "PERKMAX", "TALENTMAX", "POWERMAX", "EQUIPMENTCOST"), 1000
)
# HERO Designer writes every switch. These are its defaults, but for the coin; a response of 0 turns a cap off.
_OTHERS = {
    "NCMUSERCHANGEABLE": "Yes",
    **{f"{cap}VALUE": str(limit) for cap, limit in _CAPS.items()},
    **{f"{cap}RESPONSE": "0" for cap in (*_CAPS, "AVAILDISADPOINTS", "AVAILTOTALPOINTS")},
    "EQUIPMENTALLOWED": "Yes",
    "EQUIPMENTCOSTUNITS": "sp",
    "EQUIPMENTCOSTCONVERSION": "1.0",
    "EQUIPMENTCOSTDECIMALPLACES": "2",
    "EQUIPMENTUNITSPREFIX": "No",
    **dict.fromkeys(("STANDARDEFFECTALLOWED", "ONLYSELLONEFIGURED", "AUTOMATICALLYAPPLYNOFIGURED"), "Yes"),
    **dict.fromkeys(("USEEXPANDEDGROWTHCHART", "DEFAULTSTANDARDEFFECT", "PENALIZENOLEVEL1", *_NOT_APPLIED), "No"),
    "USEINCREASEDDAMAGEDIFFERENTIATION": "No",
    "LINKACROSSFRAMEWORK": "2",
    "SPECIALTYPEINFRAMEWORK": "1",
    "NONENDUSINGABILITYINEC": "1",
    **_ROLLS,
}


def default_rules(template: str, budget: CampaignRules) -> CampaignRules:
    """What holds where a file has no RULES, with the points of `budget`."""
    return CampaignRules(
        total_points=budget.total_points,
        matching_complications=budget.matching_complications,
        str_per_end=10 if "superheroic" in template.lower() else 5,
    )


def read_switches(source: SourceElement, rules: CampaignRules) -> CampaignRules:
    changes: dict[str, Any] = {name: source.flag(switch, getattr(rules, name)) for switch, name in _FLAGS.items()}
    changes |= {name: max(1, source.whole(switch, getattr(rules, name))) for switch, name in _RATES.items()}
    skill_maximum = min(max(0, source.whole("SKILLMAXIMALIMIT", _USUAL_SKILL_MAXIMUM)), MAX_LEVELS)
    changes["skill_maximum"] = skill_maximum if source.flag("USESKILLMAXIMA") else None
    maxima = {}
    if source.flag("NCMSELECTED"):
        for key, entry in rules.ruleset.characteristics.items():
            maxima[key] = max(0, source.whole(f"{entry.hdc}_MAX", entry.maximum))
    return replace(rules, maxima={key: most for key, most in maxima.items() if most != _NO_MAXIMUM}, **changes)


def with_extra_maxima(
    source: SourceElement, extras: Mapping[str, ExtraCharacteristic]
) -> tuple[ExtraCharacteristic, ...]:
    """`extras` are by XMLID."""
    found = []
    for xmlid, extra in extras.items():
        most = source.whole(f"{xmlid}_MAX", _NO_MAXIMUM) if source.flag("NCMSELECTED") else _NO_MAXIMUM
        found.append(extra if most == _NO_MAXIMUM else replace(extra, maximum=max(0, most)))
    return tuple(found)


def extra_maxima(rules: CampaignRules, ids: Mapping[str, str]) -> dict[str, str]:
    """The further attributes for Extra Characteristics that have a maximum. `ids` are by case-folded name."""
    maxima = {
        ids[each.name.casefold()]: each.maximum for each in rules.extra_characteristics if each.name.casefold() in ids
    }
    if not maxima or not (rules.maxima or any(each is not None for each in maxima.values())):
        return {}
    maxima |= {entry.hdc: rules.maxima.get(key) for key, entry in rules.ruleset.characteristics.items()}
    stated = {f"{xmlid}_MAX": str(_NO_MAXIMUM if most is None else most) for xmlid, most in maxima.items()}
    return {"NCMSELECTED": "Yes", **stated}


def switches_not_applied(source: SourceElement) -> list[str]:
    notes = [
        f"The file turns on {name}. The switch is kept for export, but costs here do not follow it."
        for switch, name in _NOT_APPLIED.items()
        if source.peek(switch).lower().startswith("y")
    ]
    if any(SourceElement(source.element).number(name) not in (None, Fraction(usual)) for name, usual in _ROLLS.items()):
        notes.append("The file has its own formula for rolls. It is kept for export, but rolls here do not follow it.")
    return notes


def switch_attributes(rules: CampaignRules, notes: Sequence[str] = ()) -> dict[str, str]:
    """`notes` are the character's, since each is shown only if the rules turn it on."""
    attributes = {"name": "Campaign", "path": "Campaign.hdr", "NCMSELECTED": yes_no(bool(rules.maxima))}
    attributes |= {"BASEPOINTS": str(rules.total_points), "DISADPOINTS": str(rules.matching_complications)}
    attributes |= {switch: yes_no(getattr(rules, name)) for switch, name in _FLAGS.items()}
    attributes |= {switch: str(getattr(rules, name)) for switch, name in _RATES.items()}
    attributes |= _OTHERS
    attributes["USESKILLMAXIMA"] = yes_no(rules.skill_maximum is not None)
    attributes["SKILLMAXIMALIMIT"] = str(_USUAL_SKILL_MAXIMUM if rules.skill_maximum is None else rules.skill_maximum)
    for number, (tag, text) in enumerate(note_fields(notes).items(), 1):
        attributes |= {f"USE{tag}": yes_no(bool(text)), f"{tag}LABEL": f"Notes {number}"}
    if rules.maxima:
        for key, entry in rules.ruleset.characteristics.items():
            attributes[f"{entry.hdc}_MAX"] = str(rules.maxima.get(key, _NO_MAXIMUM))
    return attributes
