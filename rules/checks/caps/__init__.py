"""A character held against the campaign's caps. `docs/limits.md` says what each adds up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.build import Build
from rules.campaign import PRIMARIES, CampaignRules, Cap
from rules.checks.caps.fighting import damage_tallies, dcv_tallies, mental_tallies, ocv_tallies
from rules.checks.caps.measure import Measure, Tally
from rules.checks.caps.purchases import active_points, complications, skill_rolls
from rules.checks.findings import Finding, cap_key
from rules.effects.attacks.arsenal import Arsenal
from rules.effects.characteristics import Bonus, Values, utmost_values
from rules.effects.combat.resistance import PHYSICAL, Resistance
from rules.effects.placed import Placed
from rules.effects.scope import Addend

__all__ = ["Measure", "hold_to_limits"]


@dataclass(frozen=True)
class _Limit:
    key: str
    name: str
    cap: Cap
    tallies: Sequence[Tally]
    says: str = "{name} can reach {value} ({subject})"  # of a tally that has a subject
    mend: str = "Lower it by {by}"
    unit: str = ""


def hold_to_limits(
    build: Build, everything: Sequence[Placed], arsenal: Arsenal, rules: CampaignRules
) -> tuple[tuple[Measure, ...], list[Finding]]:
    measures = []
    findings: list[Finding] = []
    for limit in _limits(build, everything, arsenal, rules):
        cap = limit.cap.at(build.experience)
        measures.append(_measure(limit, cap))
        if cap is not None:
            findings += (_finding(limit, tally, cap) for tally in limit.tallies if tally.value > cap)
    return tuple(measures), findings


def _working(tally: Tally) -> str:
    return tally.working if tally.subject in tally.working else f"{tally.subject}: {tally.working}"


def _measure(limit: _Limit, cap: int | None) -> Measure:
    top = max(limit.tallies, key=lambda tally: tally.value, default=Tally([]))
    return Measure(
        key=limit.key,
        name=limit.name,
        value=top.value,
        text=f"{top.value}{limit.unit}" if limit.tallies else "",
        cap=cap,
        cap_text="" if cap is None else f"{cap}{limit.unit}",
        over=0 if cap is None else max(0, top.value - cap),
        working=_working(top),
        abilities=top.abilities,
    )


def _finding(limit: _Limit, tally: Tally, cap: int) -> Finding:
    by = tally.value - cap
    wording = limit.says if tally.subject else "{name} is {value}"
    says = wording.format(name=limit.name, subject=tally.subject, value=f"{tally.value}{limit.unit}")
    return Finding(
        key=cap_key(limit.key, tally.key),
        what=f"{says}, over the cap of {cap}{limit.unit}",
        by=by,
        limit=cap,
        working=tally.working,
        mend=f"{limit.mend.format(by=by)}, or agree it with the GM.",
        abilities=tally.abilities,
    )


def _limits(build: Build, everything: Sequence[Placed], arsenal: Arsenal, rules: CampaignRules) -> Iterator[_Limit]:
    values = utmost_values(build, rules.ruleset)
    places = {place.item.ability.id: place for place in everything}
    ids = {ability.key: ability.id for ability in build.abilities if ability.section == "characteristics"}

    def owned(key: str) -> list[Addend]:
        return [Addend(values.own[key], key.upper(), ids.get(key, "")), *_added(places, arsenal.general(values, key))]

    strength = values.second["str"]
    for key in PRIMARIES:
        yield _Limit(key, key.upper(), rules.cap_primary, [Tally(owned(key))])
    yield _Limit("spd", "SPD", rules.cap_spd, [Tally(owned("spd"))])
    yield _Limit("ocv", "OCV", rules.cap_ocv, ocv_tallies(arsenal, owned("ocv"), strength))
    yield _Limit("dcv", "DCV", rules.cap_dcv, dcv_tallies(arsenal, owned("dcv")))
    for key in ("omcv", "dmcv"):
        yield _Limit(key, key.upper(), rules.cap_mental_cv, mental_tallies(arsenal, owned(key)))
    damage = damage_tallies(arsenal, strength)
    yield _Limit(
        "dc", "Damage Classes", rules.cap_dc, damage, "{subject} can reach {value} DC", "Take {by} DC off the sum"
    )
    yield from _defenses(places, values, ids, rules)

    powers = active_points(everything, armour_counts=rules.armour_counts)
    caps = {"attack": rules.cap_attack_points, "defense": rules.cap_defense_points, "other": rules.cap_other_points}
    for kind, cap in caps.items():
        name = f"Active Points ({kind})"
        yield _Limit(f"{kind}-points", name, cap, powers[kind], "{subject} has {value} Active Points")
    rolls = list(skill_rolls(everything, values.second))
    yield _Limit("skill-roll", "Best Skill roll", rules.cap_skill_roll, rolls, "{subject} can reach {value}", unit="-")
    each, categories = complications(everything)
    says = "{subject} is worth {value} points"
    yield _Limit("complication", "Largest Complication", Cap(rules.most_per_complication), each, says)
    says = "{value} points come from {subject}"
    mend = "Move {by} points to Complications of another kind"
    yield _Limit("category", "Largest Complication category", Cap(rules.most_per_category), categories, says, mend)


def _added(places: dict[str, Placed], bonuses: Iterable[Bonus]) -> list[Addend]:
    return [Addend(bonus.amount, places[bonus.source.id].name, bonus.source.id) for bonus in bonuses]


def _defenses(places: dict[str, Placed], values: Values, ids: dict[str, str], rules: CampaignRules) -> Iterator[_Limit]:
    bonuses = {
        key: [bonus for bonus in values.stacked(key) if rules.armour_counts or bonus.source.section != "equipment"]
        for key in PHYSICAL
    }
    resistant = Resistance((place.item for place in places.values()), values.own).parts(bonuses)
    for key in PHYSICAL:
        name = key.upper()
        total = [Addend(values.own[key], name, ids.get(key, "")), *_added(places, bonuses[key])]
        yield _Limit(key, name, rules.cap_defense, [Tally(total)])
        hardy = _added(places, resistant[key])
        yield _Limit(f"resistant-{key}", f"Resistant {name}", rules.cap_resistant, [Tally(hardy)])
