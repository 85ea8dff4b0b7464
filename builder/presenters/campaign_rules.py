"""A campaign's rules in words."""

from collections.abc import Iterator

from builder.forms.fields import catalogue_names
from rules.campaign import CAP_NAMES, CampaignRules
from rules.checks.caps import CAPS
from rules.core.numbers import plain
from rules.wording.magic import system_sentences
from rules.wording.quantities import amount_text


def caps_in_words(rules: CampaignRules) -> Iterator[tuple[str, str, str]]:
    """The name, the cap, and how it rises."""
    units = {row.field: row.unit for row in CAPS}
    for key, name in CAP_NAMES.items():
        cap = getattr(rules, key)
        if cap.limit is not None:
            rises = f"+{cap.rise} per {cap.every} XP" if cap.rise else ""
            yield name, amount_text(cap.limit, units[key]), rises
    for name, most in (("One Complication", rules.most_per_complication), ("One category", rules.most_per_category)):
        if most is not None:
            yield name, str(most), ""


def rules_in_words(rules: CampaignRules) -> list[tuple[str, str]]:
    maxima = (
        f"{entry.name} {rules.maxima[key]}"
        for key, entry in rules.ruleset.characteristics.items()
        if key in rules.maxima
    )
    extras = (f"{each.name} (from {each.start}, {plain(each.cost)} a point)" for each in rules.extra_characteristics)
    native = "Free in a native tongue" if rules.native_literacy_free else "Bought"
    texts = {
        "Banned": catalogue_names(rules.banned, rules.ruleset),
        "Ask first": catalogue_names(rules.ask_first, rules.ruleset),
        "Free Everyman Skills": catalogue_names(rules.everyman_skills, rules.ruleset),
        "Characteristic Maxima": ", ".join(maxima),
        "Extra Characteristics": ", ".join(extras),
        "Spells": f"Their cost is divided by {rules.spell_divisor}" if rules.spell_divisor > 1 else "",
        "Literacy": "Free" if rules.literacy_free else native,
        "END": f"1 for {rules.str_per_end} STR or {rules.active_points_per_end} Active Points",
        "Armour": f"{'Counts' if rules.armour_counts else 'Does not count'} toward the caps on defenses",
    }
    magic = [
        (each.name + (" (unofficial)" if each.unofficial else ""), " ".join(system_sentences(each, rules)))
        for each in rules.magic_systems
    ]
    return [*magic, *((name, text) for name, text in texts.items() if text)]
