"""What changed between two revisions. The Builds say whether anything did; the Sheets say it in words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Literal

from rules.build import SECTION_NAMES, Ability, Build, Choice, Profile, Scope, Section
from rules.build.edits import repointed
from rules.catalogue import Catalogue
from rules.core.numbers import plain
from rules.sheet import Row, Sheet
from rules.sheet.shapes import CompanionSheet
from rules.sheet.wording import end_text, measure_text, roll_text, value_in_full
from rules.wording.quantities import rolls_text
from rules.wording.scopes import scope_names

ChangeKind = Literal["added", "removed", "changed", "moved"]

_FIELD_NAMES = {
    "key": "Kind",
    "label": "Wording",
    "option_text": "Option wording",
    "base": "Cost set by hand",
    "per_level": "Cost per level set by hand",
    "level_size": "Levels per step set by hand",
    "counts": "Counts in totals",
    "covers_base": "Covers the Characteristic owned",
    "uses_end": "Costs END",
    "from_gm": "The GM's own equipment",
    "treasure": "Handed out by the GM",
    "applies_to": "Applies to",
    "added_dc": "Damage Classes added",
    "corrected": "A guess was corrected",
    "former": "Once the house rule",
    "packed": "Carried but not worn",
    "locations": "Hit Locations covered",
    "silver_source": "Adds starting silver as",
    "share_in": "A share in the party’s",
    "damage_kinds": "Kinds of damage",
    "rolled_on": "Characteristic rolled",
    "time_limit": "Time Limit, in seconds",
    "picks": "Templates",
    "weight_kg": "Weight (kg)",
    "height_cm": "Height (cm)",
    "unpriced": "Could not be priced",
}
_BUDGET = {
    "total": "Total Points",
    "matching": "Matching Complications",
    "complications": "Complications taken",
    "experience": "Experience",
    "available": "Points to spend",
    "spent": "Points spent",
    "left": "Points left",
}
_FOLLOW_FROM_LEVELS = {"levels", "active", "cost", "end", "roll"}
_NOT_COMPARED = ("id", "section", "members", "hdc", "guessed", "magic_system")


@dataclass(frozen=True)
class Difference:
    name: str
    before: str
    after: str
    key: str = field(default="", compare=False)  # the field or figure that differs


@dataclass(frozen=True, kw_only=True)
class Change:
    kind: ChangeKind  # one that both moved and changed is `changed`
    id: str
    section: Section
    title: str
    before: str  # the write-up, or a Characteristic's name and value
    after: str
    value_before: str  # the same, but a Characteristic's value alone
    value_after: str
    points: int  # what it costs, or a Complication is worth, more than before
    details: tuple[Difference, ...] = ()  # each choice and figure that differs, even one that no write-up shows
    knock_on: bool = False  # not itself edited: a Skill whose roll rose with INT

    @property
    def brief(self) -> bool:
        """Only a Characteristic's value changed, so `before` and `after` say it all."""
        keys = {detail.key for detail in self.details}
        only_size = "levels" in keys and keys <= _FOLLOW_FROM_LEVELS
        return self.section == "characteristics" and self.before != self.after and only_size


@dataclass(frozen=True, kw_only=True)
class Diff:
    """False when nothing changed."""

    changes: tuple[Change, ...]
    profile: tuple[Difference, ...]
    budget: tuple[Difference, ...]
    measures: tuple[Difference, ...]
    points: int  # spent, more than before
    companions: "tuple[CompanionChange, ...]" = ()

    def __bool__(self) -> bool:
        return bool(self.changes or self.profile or self.budget or self.measures or self.companions)


@dataclass(frozen=True, kw_only=True)
class CompanionChange:
    kind: ChangeKind
    companion: CompanionSheet
    diff: Diff | None = None  # of one that both versions have


@dataclass(frozen=True)
class _Seen:
    ability: Ability
    row: Row
    container: str  # its id
    place: str
    text: str
    value: str  # `text` without the name of a Characteristic
    titles: dict[str, str]  # of every ability in its revision, by id

    @property
    def paid(self) -> int:
        return 0 if self.row.part else self.row.cost  # a part is paid for in the row above it


def compare(old_build: Build, old_sheet: Sheet, new_build: Build, new_sheet: Sheet) -> Diff:
    """Each Sheet is the one made from the Build beside it. The order of abilities, adders and modifiers is ignored."""
    old, new = _seen(old_build, old_sheet), _seen(new_build, new_sheet)
    catalogue = new_sheet.catalogue
    changes = (_change(old.get(key), new.get(key), catalogue) for key in new | old)
    measured = {measure.key: measure_text(measure) for measure in old_sheet.measures}
    return Diff(
        changes=tuple(change for change in changes if change),
        profile=tuple(_profile(old_build.profile, new_build.profile, catalogue)),
        budget=tuple(_differing(old_sheet.points, new_sheet.points, _BUDGET, catalogue)),
        measures=tuple(
            Difference(measure.name, measured.get(measure.key, ""), measure_text(measure))
            for measure in new_sheet.measures
            if measured.get(measure.key) != measure_text(measure)
        ),
        points=new_sheet.points.spent - old_sheet.points.spent,
        companions=tuple(_companions(old_build, old_sheet, new_build, new_sheet)),
    )


def _companions(old_build: Build, old_sheet: Sheet, new_build: Build, new_sheet: Sheet) -> Iterator[CompanionChange]:
    old_builds, new_builds = ({each.id: each.build for each in build.companions} for build in (old_build, new_build))
    old = {each.id: each for each in old_sheet.companions}
    for now in new_sheet.companions:
        if (was := old.pop(now.id, None)) is None:
            yield CompanionChange(kind="added", companion=now)
        elif diff := compare(old_builds[now.id], was.sheet, new_builds[now.id], now.sheet):
            yield CompanionChange(kind="changed", companion=now, diff=diff)
    yield from (CompanionChange(kind="removed", companion=was) for was in old.values())


def _seen(build: Build, sheet: Sheet) -> dict[tuple[str, str], _Seen]:
    rows = {row.id: row for row in sheet.rows()}
    characteristics = {row.id: row for row in sheet.characteristics}
    titles = {row.id: row.title for row in rows.values()}
    found: dict[tuple[str, str], _Seen] = {}

    def visit(abilities: Iterable[Ability], container: Row | None) -> None:
        for ability in abilities:
            if row := rows.get(ability.id):  # one that is switched off has no row
                place = SECTION_NAMES[ability.section] + (f": {container.title}" if container else "")
                if own := characteristics.get(row.id):
                    value = f"{value_in_full(own)} {own.text}".strip()
                    text = f"{own.name} {value}".strip()
                else:
                    value = text = ": ".join(part for part in (row.name, row.text) if part)
                # A Characteristic is the same one whatever id an import gave it.
                key = (ability.key, ability.label) if own else ("", row.id)
                found[("", row.id) if key in found else key] = _Seen(
                    ability, row, container.id if container else "", place, text, value, titles
                )
                visit(ability.members, row)

    visit(build.abilities, None)
    return found


def _change(old: _Seen | None, new: _Seen | None, catalogue: Catalogue) -> Change | None:
    seen = new or old
    assert seen
    change = Change(
        kind="added" if new else "removed",
        id=seen.row.id,
        section=seen.ability.section,
        title=seen.row.title,
        before=old.text if old else "",
        after=new.text if new else "",
        value_before=old.value if old else "",
        value_after=new.value if new else "",
        points=(new.paid if new else 0) - (old.paid if old else 0),
    )
    if not old or not new:
        # A file may leave out a Characteristic that is at its starting value.
        ability = seen.ability
        untouched = not (change.points or ability.levels or ability.adders or ability.modifiers or ability.members)
        return None if untouched and ability.section == "characteristics" and not ability.label else change
    edits = list(_edits(old.ability, new.ability, old.titles | new.titles, catalogue))
    if old.ability.magic_system != new.ability.magic_system:
        edits.append(Difference("Magic system", _system_name(old.row), _system_name(new.row), "magic_system"))
    figures = list(_figures(old.row, new.row, catalogue))
    if (old.row.active, new.row.active) != (old.row.cost, new.row.cost):
        figures += _differing(old.row, new.row, {"active": "Active Points"}, catalogue)
    if (old.container, old.ability.section) != (new.container, new.ability.section):
        details = (Difference("Place", old.place, new.place), *edits, *figures)
        return replace(change, kind="changed" if edits else "moved", details=details)
    if edits or figures or (seen.ability.section == "characteristics" and old.text != new.text):
        return replace(change, kind="changed", details=(*edits, *figures), knock_on=not edits)
    return None


def _system_name(row: Row) -> str:
    return row.priced.magic.name if row.priced.magic else "none"


def _figures(old: Row, new: Row, catalogue: Catalogue) -> Iterator[Difference]:
    yield from _differing(old, new, {"cost": "Cost"}, catalogue)
    if (old.end, old.charges) != (new.end, new.charges):
        yield Difference("END", end_text(old), end_text(new), "end")
    if old.rolls != new.rolls:
        yield Difference("Roll", roll_text(old), roll_text(new), "roll")


def _name(key: str) -> str:
    return _FIELD_NAMES.get(key) or key.replace("_", " ").capitalize()


def _differing(old: object, new: object, names: dict[str, str], catalogue: Catalogue) -> Iterator[Difference]:
    for key, name in names.items():
        before, after = getattr(old, key), getattr(new, key)
        if before != after:
            was, now = _shown(before, catalogue), _shown(after, catalogue)
            if was != now:
                yield Difference(name, was, now, key)


def _edits(old: Ability, new: Ability, titles: dict[str, str], catalogue: Catalogue) -> Iterator[Difference]:
    """Every field is compared, so that one added later cannot slip by."""
    if old != new:
        old, new = repointed(old, titles), repointed(new, titles)
        yield from _differing(
            old, new, {f.name: _name(f.name) for f in fields(Ability) if f.name not in _NOT_COMPARED}, catalogue
        )


def _profile(old: Profile, new: Profile, catalogue: Catalogue) -> Iterator[Difference]:
    judged = (each.name for each in fields(Profile) if each.name not in ("purse", "emblem"))
    return _differing(old, new, {name: _name(name) for name in judged}, catalogue)


def _shown(value: object, catalogue: Catalogue) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Fraction():
            return plain(value) if value.denominator <= 4 else str(float(value))
        case Choice():
            return _choice_text(value, catalogue)
        case Scope():
            return ", ".join(sorted(scope_names(value, {title: title for title in value.abilities}, catalogue)))
        case dict():
            return ", ".join(f"{key} {amount}" for key, amount in sorted(value.items()) if amount)
        case tuple() if value and isinstance(value[0], int):
            return rolls_text(value)
        case tuple():
            return "; ".join(sorted(text for each in value if (text := _shown(each, catalogue))))
    return str(value)


def _choice_text(choice: Choice, catalogue: Catalogue) -> str:
    """An adder or a modifier, with every field that is set."""
    details = [
        f"{_name(each.name).lower()}: {_shown(value, catalogue)}"
        for each in fields(choice)
        if each.name not in ("id", "key", "hdc", "guessed", "derives_surcharge")
        and (value := getattr(choice, each.name)) != each.default
    ]
    name = choice.key.replace("-", " ").title()
    return f"{name} ({', '.join(details)})" if details else name
