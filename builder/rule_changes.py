"""A campaign's rules in words, and what a change to them would do to each character."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from builder.access import live_characters
from builder.forms.fields import catalogue_names
from builder.models import Campaign, Character
from builder.queries import Standing, standings
from builder.stored import RULES
from rules import catalogue
from rules.campaign import CAP_NAMES, CampaignRules
from rules.diff import Difference, compare
from rules.findings import Finding
from rules.numbers import plain


def caps_in_words(rules: CampaignRules) -> Iterator[tuple[str, str, str]]:
    """The name, the cap, and how it rises."""
    for key, name in CAP_NAMES.items():
        cap = getattr(rules, key)
        if cap.limit is not None:
            rises = f"+{cap.rise} per {cap.every} XP" if cap.rise else ""
            yield name, f"{cap.limit}{'-' if key == 'cap_skill_roll' else ''}", rises
    for name, most in (("One Complication", rules.most_per_complication), ("One category", rules.most_per_category)):
        if most is not None:
            yield name, str(most), ""


def rules_in_words(rules: CampaignRules) -> list[tuple[str, str]]:
    maxima = (
        f"{entry.name} {rules.maxima[key]}" for key, entry in catalogue.characteristics().items() if key in rules.maxima
    )
    extras = (f"{each.name} (from {each.start}, {plain(each.cost)} a point)" for each in rules.extra_characteristics)
    native = "Free in a native tongue" if rules.native_literacy_free else "Bought"
    said = {
        "Banned": catalogue_names(rules.banned),
        "Ask first": catalogue_names(rules.ask_first),
        "Free Everyman Skills": catalogue_names(rules.everyman_skills),
        "Characteristic Maxima": ", ".join(maxima),
        "Extra Characteristics": ", ".join(extras),
        "Spells": f"Their cost is divided by {rules.spell_divisor}" if rules.spell_divisor > 1 else "",
        "Literacy": "Free" if rules.literacy_free else native,
        "END": f"1 for {rules.str_per_end} STR or {rules.active_points_per_end} Active Points",
        "Armour": f"{'Counts' if rules.armour_counts else 'Does not count'} toward the caps on defenses",
    }
    return [(name, text) for name, text in said.items() if text]


@dataclass(frozen=True)
class Effect:
    character: Character
    figures: tuple[Difference, ...]
    gained: tuple[Finding, ...]  # new, or of another size
    lost: tuple[Finding, ...]


def effects_of(campaign: Campaign, rules: CampaignRules) -> list[Effect]:
    """For each character that these rules would touch."""
    proposed = Campaign(pk=campaign.pk, name=campaign.name, stored_rules=RULES.dump(rules))
    characters = list(live_characters().filter(campaign=campaign).order_by("-kind", "name", "pk"))
    under_them = [copy(character) for character in characters]
    for character in under_them:
        character.campaign = proposed
    effects = map(_effect, standings(characters), standings(under_them))
    return [effect for effect in effects if effect.figures or effect.gained or effect.lost]


def _effect(old: Standing, new: Standing) -> Effect:
    diff = compare(old.draft.build, old.sheet, new.draft.build, new.sheet)
    figures = [each for each in diff.budget if each.name.startswith("Points")]
    for change in diff.changes:
        figures += [Difference(f"{change.title}: {each.name}", each.before, each.after) for each in change.details]
        if not change.details:
            figures.append(Difference(change.title, change.before, change.after))
    if old.draft.rules.str_per_end != new.draft.rules.str_per_end:
        attacks = zip(old.sheet.attacks, new.sheet.attacks, strict=True)
        ends = (Difference(f"{was.name}: END", str(was.end), str(now.end)) for was, now in attacks)
        figures += (each for each in ends if each.before != each.after)
    had = {each.key: each.by for each in old.findings.open}
    has = {each.key for each in new.findings.open}
    return Effect(
        old.character,
        tuple(figures),
        tuple(each for each in new.findings.open if had.get(each.key) != each.by),
        tuple(each for each in old.findings.open if each.key not in has),
    )
