"""Coins. Every price and sum is in silver: 1 gold = 10 silver = 100 copper = 1,000 bits."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.build import MAX_COINS, Ability, Build, Purse, walk
from rules.campaign import CampaignRules, standard_ruleset
from rules.catalogue import Catalogue
from rules.catalogue.effects.figures import StartingSilverEffect
from rules.catalogue.tables import tables
from rules.core.fields import RefusedError
from rules.core.numbers import read_number
from rules.core.rounding import Exact, round_cost
from rules.costs.pricing import list_price
from rules.effects.scope import Addend, sum_text

_BITS = {"bits": 1, "copper": 10, "silver": 100, "gold": 1000}
_PER_SILVER = _BITS["silver"]
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0),(?=\d{3}(?!\d))")
_SUM_PART = re.compile(
    r"(?:[\s,+]|and\b)*+([^a-z]+)(gold|gp|g|silver|sp|s|copper|cp|c|iron bits?|bits?|b|$)(?![a-z])\.?"
)


def _coins(purse: Purse) -> dict[str, int]:
    return {coin: getattr(purse, coin) for coin in _BITS}


def _counted_out(bits: int) -> dict[str, int]:
    """In silver and smaller coins."""
    return {"silver": bits // 100, "copper": bits // 10 % 10, "bits": bits % 10}


def _in_bits(silver: Exact) -> int:
    if silver < 0:
        raise RefusedError("A sum of money cannot be less than nothing.")
    return round_cost(silver * _PER_SILVER)


def in_coins(silver: Exact) -> Fraction:
    """To the nearest bit, which is the least that can be paid."""
    return Fraction(round_cost(silver * _PER_SILVER), _PER_SILVER)


def silver_in(purse: Purse) -> Fraction:
    return Fraction(sum(count * _BITS[coin] for coin, count in _coins(purse).items()), _PER_SILVER)


def price_text(silver: Exact) -> str:
    """`12 silver, 5 copper`."""
    coins = _counted_out(_in_bits(max(silver, -silver)))
    text = str(Purse(**coins, advanced=Fraction(0))) or "0 silver"
    return f"-{text}" if silver < 0 else text


def read_sum(text: str) -> Fraction:
    """In silver, from `12`, `2.5`, `3 gold, 5 copper` or `4sp`."""
    wrong = RefusedError("Enter a sum, such as 12 (silver), or 3 gold 5 copper.")
    said, bits, start = _THOUSANDS.sub("", text.strip().casefold()), Fraction(0), 0
    while start < len(said) <= 100 and (part := _SUM_PART.match(said, start)):
        coin = next(each for each in _BITS if each[0] == (part[2].removeprefix("iron ") or "s")[0])
        try:
            bits += (number := read_number(part[1].strip())) * _BITS[coin]
        except ValueError:
            raise wrong from None
        if number < 0:
            raise wrong
        start = part.end()
    if not said or start < len(said) or bits > MAX_COINS * _PER_SILVER:
        raise wrong
    return Fraction(round_cost(bits), _PER_SILVER)


def with_coins(build: Build, **coins: int) -> Build:
    """With this many `gold`, `silver`, `copper` or `bits` in the purse."""
    if not all(0 <= count <= MAX_COINS for count in coins.values()):
        raise RefusedError(f"A purse holds from 0 to {MAX_COINS:,} of each coin.")
    purse = Purse(**_coins(build.profile.purse) | coins, advanced=build.profile.purse.advanced)
    return replace(build, profile=replace(build.profile, purse=purse))


def earn(build: Build, silver: Exact) -> Build:
    had = _coins(build.profile.purse)
    return with_coins(build, **{coin: had[coin] + count for coin, count in _counted_out(_in_bits(silver)).items()})


def spend(build: Build, silver: Exact) -> Build:
    """Small coins go first, and a larger one is broken only when they run out."""
    purse, owed = build.profile.purse, _in_bits(silver)
    if owed > silver_in(purse) * _PER_SILVER:
        raise RefusedError(f"That costs {price_text(silver)}, and the purse holds {price_text(silver_in(purse))}.")
    coins = _coins(purse)
    for coin, bits in _BITS.items():
        given = max(0, min(coins[coin], -(-owed // bits)))
        coins[coin] -= given
        owed -= given * bits
    return earn(with_coins(build, **coins), Fraction(-owed, _PER_SILVER))


def refunded(build: Build, silver: Exact) -> Build:
    """A coin that was broken to pay is made whole again. A hoard of small coins is left as it is."""
    had, coins = _coins(build.profile.purse), _coins(earn(build, silver).profile.purse)
    for small, large in (("bits", "copper"), ("copper", "silver")):
        if had[small] < 10 <= coins[small]:
            coins[small] -= 10
            coins[large] += 1
    return with_coins(build, **coins)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _standard_cost(perk: Ability, catalogue: Catalogue) -> int:
    """A campaign that makes a rank dearer does not make it pay more."""
    return list_price(perk, standard_ruleset() if catalogue.abilities[perk.key].standard else catalogue).real


def _from_perks(build: Build, catalogue: Catalogue) -> Iterator[Addend]:
    """Of two Perks of one sort, the better counts."""
    rows = {row.key: row for row in tables().starting_silver}
    best: dict[str, Addend] = {}
    for ability in walk(each for each in build.abilities if each.section != "equipment" and not each.off):
        effect = catalogue.abilities[ability.key].effect(StartingSilverEffect)
        row = rows.get(effect.source or ability.silver_source) if effect and not ability.off else None
        if row and (level := min(len(row.silver), _standard_cost(ability, catalogue))) > 0:
            found = Addend(row.silver[level - 1], f"{row.name} {level}")
            best[row.key] = max(best.get(row.key, found), found, key=lambda each: each.amount)
    yield from best.values()


def starting_silver(build: Build, rules: CampaignRules) -> tuple[int, str]:
    """The sum and its working."""
    addends = [Addend(rules.starting_silver, "to start"), *_from_perks(build, rules.ruleset)]
    return sum(each.amount for each in addends), sum_text(addends)


def silver_due(build: Build, rules: CampaignRules) -> Fraction:
    """The starting silver not yet paid in. It is less than nothing once a Perk that gave some has gone."""
    return starting_silver(build, rules)[0] - build.profile.purse.advanced


def advanced(build: Build, silver: Exact) -> Build:
    """With that much more of the starting silver paid in, or with some taken back as far as the purse allows."""
    silver = max(silver, -silver_in(build.profile.purse))
    build = earn(build, silver) if silver >= 0 else spend(build, -silver)
    purse = replace(build.profile.purse, advanced=build.profile.purse.advanced + silver)
    return replace(build, profile=replace(build.profile, purse=purse))


def funded(build: Build, rules: CampaignRules) -> Build:
    """With the starting silver that is due paid in."""
    return advanced(build, max(Fraction(0), silver_due(build, rules)))


def ready_to_pay(build: Build, rules: CampaignRules) -> Build:
    """The first purchase from a purse that was never used draws the starting silver."""
    return funded(build, rules) if build.profile.purse == Purse() else build
