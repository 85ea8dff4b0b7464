"""A character's purse, and its starting silver. Every price and sum is in silver."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.build import Ability, Build, Purse, walk
from rules.build.switching import switched_on
from rules.campaign import CampaignRules, standard_ruleset
from rules.catalogue import Catalogue
from rules.catalogue.effects.figures import StartingSilverEffect
from rules.catalogue.sheet_kinds import kind_of
from rules.catalogue.tables import tables
from rules.core.fields import RefusedError
from rules.core.rounding import Exact
from rules.costs.pricing import list_price
from rules.effects.equipment.coins import (
    counted_out,
    price_text,
    silver_in,
    with_counts,
    with_less,
    with_payment,
)
from rules.effects.scope import Addend, sum_text


def with_purse(build: Build, purse: Purse) -> Build:
    return replace(build, profile=replace(build.profile, purse=purse))


def with_coins(build: Build, **coins: int) -> Build:
    """With this many `gold`, `silver`, `copper` or `bits` in the purse."""
    return with_purse(build, with_counts(build.profile.purse, coins))


def earn_coins(build: Build, coins: Purse) -> Build:
    return with_purse(build, with_payment(build.profile.purse, coins))


def spend_coins(build: Build, coins: Purse) -> Build:
    purse = build.profile.purse
    if silver_in(coins) > silver_in(purse):
        raise RefusedError(f"That costs {coins}, and the purse holds {str(purse) or price_text(0)}.")
    return with_purse(build, with_less(purse, coins))


def earn(build: Build, silver: Exact) -> Build:
    return earn_coins(build, counted_out(silver))


def spend(build: Build, silver: Exact) -> Build:
    return spend_coins(build, counted_out(silver))


def _standard_cost(perk: Ability, catalogue: Catalogue) -> int:
    """A campaign that makes a rank dearer does not make it pay more."""
    return list_price(perk, standard_ruleset() if catalogue.abilities[perk.key].standard else catalogue).real


def _from_perks(build: Build, catalogue: Catalogue) -> Iterator[Addend]:
    """Of two Perks of one sort, the better counts."""
    rows = {row.key: row for row in tables().starting_silver}
    best: dict[str, Addend] = {}
    for ability in walk(each for each in switched_on(build).abilities if each.section != "equipment"):
        effect = catalogue.abilities[ability.key].effect(StartingSilverEffect)
        row = rows.get(effect.source or ability.silver_source) if effect else None
        if row and (level := min(len(row.silver), _standard_cost(ability, catalogue))) > 0:
            found = Addend(row.silver[level - 1], f"{row.name} {level}")
            best[row.key] = max(best.get(row.key, found), found, key=lambda each: each.amount)
    yield from best.values()


def starting_silver(build: Build, rules: CampaignRules) -> tuple[int, str]:
    """The sum and its working."""
    if not kind_of(build).person:
        return 0, "None, as it is no character"
    addends = [Addend(rules.starting_silver, "to start"), *_from_perks(build, rules.ruleset)]
    return sum(each.amount for each in addends), sum_text(addends)


def silver_due(build: Build, rules: CampaignRules) -> Fraction:
    """The starting silver not yet paid in. It is less than nothing once a Perk that gave some has gone."""
    return starting_silver(build, rules)[0] - build.profile.purse.advanced


def advanced(build: Build, silver: Exact) -> Build:
    """With that much more of the starting silver paid in, or with some taken back as far as the purse allows."""
    silver = max(silver, -silver_in(build.profile.purse))
    build = earn(build, silver) if silver >= 0 else spend(build, -silver)
    return with_purse(build, replace(build.profile.purse, advanced=build.profile.purse.advanced + silver))


def funded(build: Build, rules: CampaignRules) -> Build:
    """With the starting silver that is due paid in."""
    return advanced(build, max(Fraction(0), silver_due(build, rules)))


def ready_to_pay(build: Build, rules: CampaignRules) -> Build:
    """The first purchase from a purse that was never used draws the starting silver."""
    return funded(build, rules) if build.profile.purse == Purse() else build
