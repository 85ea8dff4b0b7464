"""The pages of Quick Start, with what each has and still lacks."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.build import PLAIN_KINDS, Build, Pick, kind_name
from rules.build.profile import kind_plural
from rules.campaign import CampaignRules
from rules.core.text import points_text
from rules.costs.pricing import price_alone
from rules.effects.equipment.coins import price_text, silver_in
from rules.effects.equipment.gear import pieces
from rules.effects.equipment.money import starting_silver
from rules.library.everyman import has_everyman
from rules.library.held_back import standing_overlaps
from rules.library.items import Library
from rules.library.overlaps import owned_among
from rules.library.quick_start.choosing import picks_allowed, picks_of_kind
from rules.library.quick_start.plain import plain_name
from rules.sheet import Sheet
from rules.sheet.wording import load_text, penalties_text
from rules.wording.points import complications_text

FURTHER_KINDS = tuple(kind for kind in PLAIN_KINDS if kind not in ("complication", "equipment"))


@dataclass(frozen=True, kw_only=True)
class Stage:
    key: str  # a kind of template, or `further`, `complications`, `equipment` or `about`
    name: str
    kinds: tuple[str, ...] = ()  # of the items that it offers
    picks: tuple[Pick, ...] = ()
    tally: str = ""  # `12 of 20 points`
    left: int = 0  # points
    lacks: tuple[str, ...] = ()  # none once it is done
    notes: tuple[str, ...] = ()


NEXT = "next"  # in an address: the first step that still lacks something
FINISH = Stage(key="finish", name="Finish")


def is_under_way(sheet: Sheet) -> bool:
    """Whether Quick Start was begun, and the character still lacks points, Complications or a name."""
    profile, points = sheet.profile, sheet.points
    # Every new character in a campaign has the Everyman Skills, but only Quick Start opens with the silver too.
    untouched = profile.purse.advanced and not points.spent
    begun = has_everyman(profile) and bool(untouched or any(pick.template for pick in profile.picks))
    return begun and points.budgeted and bool(points.spent < points.total or points.shortfall or not sheet.profile.name)


def _net_points(pick: Pick) -> int:
    """A suggestion is paid for from further abilities, so it has nothing to give back here."""
    return pick.points - sum(each.points for each in pick.overlaps if each.entry not in pick.suggestions)


def _unanswered(pick: Pick, library: Library, rules: CampaignRules) -> Iterator[str]:
    item = library.get(pick.item)
    if item is None or item.version(rules.ruleset) != pick.version:
        return
    for group in item.choices(rules.ruleset):
        entries = item.within(group, rules.ruleset)
        room = (group.points or 0) - sum(entry.points(rules) for entry in entries if entry.key in pick.entries)
        if room < 0:
            yield f"{pick.name}: choose {points_text(-room)} fewer."
        elif any(0 < entry.points(rules) <= room for entry in entries if entry.key not in pick.entries):
            yield f"{pick.name}: choose {points_text(room)} more."


def _overlap_notes(build: Build, picks: list[Pick], rules: CampaignRules) -> Iterator[str]:
    for pick in picks:
        for overlap in standing_overlaps(build, pick, rules.ruleset):
            entry = overlap.ability
            if entry and entry.native and not owned_among(build.abilities, rules.ruleset).has(entry):
                name = plain_name(price_alone(entry, rules))
                yield f"You keep your own native language, in place of {name}. Only one is free."
            elif overlap.points:
                name = plain_name(price_alone(entry, rules)) if entry else overlap.title
                had = f"part of {name}" if overlap.in_part else name
                yield f"{pick.name} gives {had}, which you have already: {points_text(overlap.points)} back."


def _templates(build: Build, library: Library, rules: CampaignRules) -> tuple[list[Stage], int, int]:
    """The stages, the points paid for them, and the points kept for those still to be chosen."""
    found: dict[str, Stage] = {}
    paid = kept = 0
    on_offer = {item.kind for item in library.values()}
    for step in rules.quick_start_steps:
        taken = picks_of_kind(build, step.kinds)
        spent = sum(pick.points for pick in taken)
        paid += sum(_net_points(pick) for pick in taken)
        shared = f", for {' and '.join(kind_name(kind).lower() for kind in step.kinds)}" if len(step.kinds) > 1 else ""
        open_step = False
        for kind in step.kinds:
            picks, wanted = picks_of_kind(build, [kind]), picks_allowed(kind, rules)
            missing = max(0, wanted - len(picks)) if kind in on_offer else 0
            name = kind_plural(kind) if wanted > 1 else kind_name(kind)
            lacks = []
            if missing:
                open_step = True
                lacks.append(f"Choose {missing} more." if wanted > 1 else f"Choose your {name.lower()}.")
            notes = [] if kind in on_offer else ["The library has none, so the points go to further abilities."]
            if spent > step.points:
                notes.append(f"This is {points_text(spent - step.points)} over, which further abilities pay for.")
            found[kind] = Stage(
                key=kind,
                name=name,
                kinds=(kind,),
                picks=tuple(picks),
                tally=f"{spent} of {step.points} points{shared}",
                left=step.points - spent,
                lacks=(*lacks, *(lack for pick in picks for lack in _unanswered(pick, library, rules))),
                notes=(*notes, *_overlap_notes(build, picks, rules)),
            )
        if open_step:
            kept += max(0, step.points - spent)
    return list(found.values()), paid, kept


def stages(build: Build, sheet: Sheet, library: Library, rules: CampaignRules) -> tuple[Stage, ...]:
    """`sheet` is the Build's own. Whatever was added or changed by hand counts among the further abilities."""
    templates, paid, kept = _templates(build, library, rules)
    points, purse = sheet.points, build.profile.purse
    spent = points.spent - paid
    budget = points.total + points.experience - paid - kept if points.budgeted else spent
    left, picks = budget - spent, picks_of_kind(build, FURTHER_KINDS)
    to_spend = []
    if left > 0:
        to_spend.append(f"Spend {points_text(left)} more.")
    elif left < 0:
        to_spend.append(f"Give up {points_text(-left)}.")
    further = Stage(
        key="further",
        name="Further abilities",
        kinds=FURTHER_KINDS,
        picks=tuple(picks),
        tally=f"{spent} of {budget} points" if points.budgeted else points_text(spent),
        left=left,
        lacks=tuple(to_spend),
        notes=tuple(_overlap_notes(build, picks, rules)),
    )
    past_the_limit = points.budgeted and points.complications > points.matching
    complications = Stage(
        key="complications",
        name="Complications",
        kinds=("complication",),
        picks=tuple(picks_of_kind(build, ["complication"])),
        tally=f"{complications_text(points)} points",
        left=points.shortfall,
        lacks=(f"Take {points_text(points.shortfall)} more.",) if points.shortfall else (),
        notes=("Those past the limit earn no points.",) if past_the_limit else (),
    )
    silver, working = starting_silver(build, rules)
    owed = purse.advanced - silver if not silver_in(purse) else 0
    to_do = []
    if owed > 0:
        to_do.append(f"Give back {price_text(owed)} of equipment.")
    elif not any(pieces(build.abilities)) and any(item.kind == "equipment" for item in library.values()):
        to_do.append("Buy some equipment.")
    equipment = Stage(
        key="equipment",
        name="Equipment",
        kinds=("equipment",),
        picks=tuple(picks_of_kind(build, ["equipment"])),
        tally=f"{price_text(silver_in(purse))} left",
        lacks=tuple(to_do),
        notes=(
            f"Starting silver: {working}.",
            f"Load: {load_text(sheet.load)}. {penalties_text(sheet.load) or 'No penalty'}.",
        ),
    )
    about = Stage(key="about", name="Name and patron", lacks=() if build.profile.name.strip() else ("Choose a name.",))
    return (*templates, further, complications, equipment, about)
