"""The RULES element: the campaign switches that change what things cost."""

from dataclasses import replace
from typing import Any

from rules import catalogue
from rules.campaign import CampaignRules
from rules.formats.hdc.source import Source, yes_no

_FLAGS = {
    "MULTIPLIERALLOWED": "multipliers_allowed",
    "LITERACYFREE": "literacy_free",
    "NATIVELITERACYFREE": "native_literacy_free",
}
_RATES = {"APPEREND": "active_points_per_end", "STRAPPEREND": "str_per_end"}
_NOT_APPLIED = {
    "USESKILLMAXIMA": "Skill Maxima",
    "USESKILLMULTIPLIERS": "Skill multipliers",
    "LANGUAGESIMILARITIESUSED": "language similarities",
    "LANGUAGESASINTSKILL": "Languages as an INT Skill",
}


def template_rules(template: str) -> CampaignRules:
    """What holds where a file has no RULES."""
    return CampaignRules(str_per_end=10 if "superheroic" in template.lower() else 5)


def read_switches(source: Source, rules: CampaignRules) -> CampaignRules:
    changes: dict[str, Any] = {name: source.flag(switch, getattr(rules, name)) for switch, name in _FLAGS.items()}
    changes |= {name: max(1, source.whole(switch, getattr(rules, name))) for switch, name in _RATES.items()}
    maxima = {}
    if source.flag("NCMSELECTED"):
        for key, entry in catalogue.characteristics().items():
            maxima[key] = max(0, source.whole(f"{entry.hdc}_MAX", entry.maximum))
    return replace(rules, maxima=maxima, **changes)


def switches_not_applied(source: Source) -> list[str]:
    return [
        f"The file turns on {name}. The switch is kept for export, but costs here do not follow it."
        for switch, name in _NOT_APPLIED.items()
        if source.peek(switch).lower().startswith("y")
    ]


def switch_attributes(rules: CampaignRules) -> dict[str, str]:
    attributes = {"name": "Campaign", "NCMSELECTED": yes_no(bool(rules.maxima))}
    attributes |= {switch: yes_no(getattr(rules, name)) for switch, name in _FLAGS.items()}
    attributes |= {switch: str(getattr(rules, name)) for switch, name in _RATES.items()}
    if rules.maxima:
        for key, entry in catalogue.characteristics().items():
            attributes[f"{entry.hdc}_MAX"] = str(rules.maxima.get(key, 99_999))
    return attributes
