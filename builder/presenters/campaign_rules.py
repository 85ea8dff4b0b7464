"""A campaign's rules in words."""

from collections.abc import Iterator

from builder.forms.catalogue_names import catalogue_names
from rules.campaign import CAP_NAMES, CampaignRules, Cap
from rules.campaign.campaign_rules import shared_cap
from rules.campaign.extra_characteristics import characteristic_names
from rules.checks.caps import CAPS
from rules.wording.house_rules import changed_costs_text, entry_text, extra_text, template_maxima_text
from rules.wording.magic import system_sentences
from rules.wording.quantities import amount_text


def _rises(cap: Cap) -> str:
    return f"+{cap.rise} per {cap.every} XP" if cap.rise else ""


def own_caps(rules: CampaignRules) -> Iterator[tuple[str, str, str]]:
    """Those of single Characteristics, as `caps_in_words` gives them."""
    for key, name in characteristic_names(rules).items():
        if key in rules.characteristic_caps:
            yield f"{name} alone", str(rules.characteristic_caps[key]), _rises(shared_cap(key, rules))


def caps_in_words(rules: CampaignRules) -> Iterator[tuple[str, str, str]]:
    """The name, the cap, and how it rises."""
    units = {row.field: row.unit for row in CAPS}
    for key, name in CAP_NAMES.items():
        cap = getattr(rules, key)
        if cap.limit is not None:
            yield name, amount_text(cap.limit, units[key]), _rises(cap)
    yield from own_caps(rules)
    for name, most in (("One Complication", rules.most_per_complication), ("One category", rules.most_per_category)):
        if most is not None:
            yield name, str(most), ""


def _house_rules(rules: CampaignRules) -> Iterator[tuple[str, str]]:
    for system in rules.magic_systems:
        yield system.name + (" (unofficial)" if system.unofficial else ""), " ".join(system_sentences(system, rules))
    for entry in rules.house_entries:
        if not entry.retired:
            yield entry.name, f"{entry_text(entry, rules.ruleset)} {entry.summary}".strip()
    yield from ((standard.name, text) for standard, text in changed_costs_text(rules))
    yield from ((template.name, template_maxima_text(template, rules)) for template in rules.template_maxima)


def rules_in_words(rules: CampaignRules) -> list[tuple[str, str]]:
    maxima = (
        f"{entry.name} {rules.maxima[key]}"
        for key, entry in rules.ruleset.characteristics.items()
        if key in rules.maxima
    )
    skill_maximum = rules.skill_maximum
    native = "Free in a native tongue" if rules.native_literacy_free else "Bought"
    texts = {
        "Banned": catalogue_names(rules.banned, rules.ruleset),
        "Ask first": catalogue_names(rules.ask_first, rules.ruleset),
        "Free Everyman Skills": catalogue_names(rules.everyman_skills, rules.ruleset),
        "Characteristic Maxima": ", ".join(maxima),
        "Extra Characteristics": ", ".join(map(extra_text, rules.extra_characteristics)),
        "Skill Maxima": "" if skill_maximum is None else f"Each +1 above {skill_maximum}- costs double",
        "Spells": f"Their cost is divided by {rules.spell_divisor}" if rules.spell_divisor > 1 else "",
        "Literacy": "Free" if rules.literacy_free else native,
        "END": f"1 for {rules.str_per_end} STR or {rules.active_points_per_end} Active Points",
        "Armour": f"{'Counts' if rules.armour_counts else 'Does not count'} toward the caps on defenses",
    }
    return [*_house_rules(rules), *((name, text) for name, text in texts.items() if text)]
