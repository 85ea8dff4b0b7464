"""Reads one ability, or one part of a compound Power: its name, what it is, and its modifiers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache

from rules.build import Ability, Build, Modifier, Profile, Section
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import label_for
from rules.catalogue import CUSTOM_KEYS, Catalogue, Entry
from rules.catalogue.fresh import new_modifier
from rules.core.fields import MAX_ADDERS, MAX_LEVELS
from rules.core.memo import remembered
from rules.costs.pricing import list_price
from rules.formats.write_up.entry.drafts import Unsettled, new_draft, quoted
from rules.formats.write_up.entry.heads import is_a_name, named_in, read_head
from rules.formats.write_up.entry.idioms import idioms, reworded
from rules.formats.write_up.entry.maneuvers import FIGURES, maneuvers_like
from rules.formats.write_up.entry.modifiers import Piece, joined_pieces, parted, pieces_of, read_modifiers
from rules.formats.write_up.entry.vocabulary import Name
from rules.wording.phrases import NO_NAME
from rules.wording.templates import template
from rules.wording.words import INCHES, ROLL, masked, tidy, unquoted

ROLLED_NAME = re.compile(r"[^\d,;()]+ \d\d?-")

_NAME_ENDS = re.compile(r":(?!\d)|(?<=\w) - |\t")
_LOOSE_NAME = re.compile(r"([^\d,;:.()\t]{1,60})(?:[,.] (.*\d.*)| \((.*\d.*)\))")
_FOR_POINTS = re.compile(
    r"(?:(?<=\))|Naked (?:Advantage|Modifier)),? (?:for|on) (?:up to )?(\d{1,5}) (?:"
    r"(?:Active )?Points(?: worth)?|(?=STR\b))"
    r"(?: ?(?:of|in) )?(“[^“”]*”|[^,;]*)",
    re.I,
)
_FOR_POWER = re.compile(r"(?<=\d\)) (?:for|on) (?:up to )?([^,;]+)", re.I)
_NAKED_NAME = re.compile(r"\s*Naked (?:Advantage|Modifier):?", re.I)
_RECOVERY = re.compile(r"(?<=END)[,;/] ?(\d{1,5}) REC\b", re.I)
_OWN_COST = re.compile(r"\((?=(?:[^()]{0,160}[,;] )?cost -?\d)")
_EXTRA = re.compile(r"([+-]\d{1,5}) ([^,;(]{1,80}?)(?: \(cost [^()]{1,20}\))?")


@dataclass(frozen=True)
class Setting:
    """What the reading of a line depends on."""

    rules: CampaignRules = field(hash=False)
    values: dict[str, int] = field(default_factory=dict, hash=False)
    section: Section | None = None  # by the last heading
    hyphens: dict[tuple[str, str], bool] = field(default_factory=dict, compare=False)  # see `hyphens_in`

    @property
    def catalogue(self) -> Catalogue:
        return self.rules.ruleset

    def build_of(self, abilities: tuple[Ability, ...]) -> Build:
        return Build(profile=Profile(sheet_kind=self.catalogue.kind.key), abilities=abilities)


@dataclass
class _Found:
    """An ability whose modifiers are still to be read."""

    draft: Unsettled[Ability]
    name: str
    modifiers: list[Piece]

    def rank(self) -> tuple[int, bool, bool, int]:
        return len(self.draft.doubts), self.draft.odd, bool(self.draft.unsure), -self.draft.understood


def read_ability(text: str, setting: Setting) -> Unsettled[Ability] | None:
    """None if nothing in the catalogue is named."""
    draft = _reader(setting.catalogue)(text, setting)
    return draft.copy() if draft else None


@remembered
def _reader(_catalogue: Catalogue) -> Callable[[str, Setting], Unsettled[Ability] | None]:
    """Each way to join lines or cut columns brings the same parts again. The cache goes when its catalogue does."""
    return lru_cache(maxsize=256)(_with_retries)


def _with_retries(text: str, setting: Setting) -> Unsettled[Ability] | None:
    if sum(map(text.count, ",;(")) > MAX_ADDERS:
        return None
    text = reworded("whole", text)
    draft = _read(text, setting)
    for idiom in idioms()["retry"]:
        if draft and draft.doubts and idiom.pattern.search(text):
            again = _read(idiom.rewrite(text), setting)
            if again and len(again.doubts) < len(draft.doubts):
                draft, text = again, idiom.rewrite(text)
                draft.remarks += filter(None, [idiom.remark])
    return draft


def _read(text: str, setting: Setting) -> Unsettled[Ability] | None:
    if covered := _FOR_POINTS.search(text):
        return _naked(covered, int(covered[1]), covered[2], setting.catalogue)
    found = _best(text, setting)
    if not found or found.draft.doubts:
        if naked := _naked_for_power(text, setting):
            return naked
        found = (
            _custom(text, setting)
            or _list(text, setting.catalogue)
            or _renamed_maneuver(text, setting.catalogue)
            or found
            or _loosely_named(text, setting)
        )
    if not found:
        return None
    _take_name(found, text, setting.catalogue)
    _take_modifiers(found.draft, found.modifiers, setting.catalogue)
    return found.draft


def _namings(text: str) -> list[tuple[str, str]]:
    """Each way to part the player's name from the rest."""
    ends = list(_NAME_ENDS.finditer(masked(text)))[:5]
    return [("", text), *((text[: end.start()], text[end.end() :].strip()) for end in ends)]


def _best(text: str, setting: Setting) -> _Found | None:
    every: list[_Found] = []
    for name, rest in _namings(text):
        if every and NO_NAME.search(unquoted(name)):
            break  # it would be doubted for its name, and so would any longer one
        every += _candidates(name, rest, setting)
    return min(every, key=_Found.rank, default=None)


def _candidates(own_name: str, text: str, setting: Setting) -> Iterator[_Found]:
    recovery = _RECOVERY.search(text)
    pieces = pieces_of(reworded("ability", _RECOVERY.sub("", text, count=1).replace("\t", " ")))
    valued = next((at for at, piece in enumerate(pieces) if at and piece.value is not None), len(pieces))
    lead = joined_pieces(pieces[:valued])
    for name, start, end in named_in(lead, setting.catalogue):
        entry = name.entry
        if entry.kind == "power" and not entry.roll and ROLLED_NAME.fullmatch(lead):
            continue  # `Healing Lore 12-` is some Skill, whatever Power its name begins with
        head, modifiers = parted(entry, pieces, len(pieces_of(lead[:end])), setting.catalogue)
        draft = read_head(name, head[:start], head[start:end], head[end:], setting.values, setting.catalogue)
        if recovery and entry.comes_with:
            draft.change(members=(Ability(id="", section="powers", key=entry.comes_with, levels=int(recovery[1])),))
        elif recovery:
            draft.doubts.append(f"{quoted(recovery[0].strip(',;/ '))} was not understood")
        # Before a colon that does not belong there, the entry's name is more likely the player's.
        if re.match(r"[^,;]*:", masked(head[end:])):
            draft.odd = not re.search(r":|^\{\+n\} \{opt", template(entry))
        yield _Found(draft, own_name, modifiers)


def _take_name(found: _Found, text: str, catalogue: Catalogue) -> None:
    draft, name = found.draft, found.name
    draft.change(name=tidy(name))
    if "{n}m" in template(draft.entry).replace("+", "") and INCHES.search(masked(text[len(name) :])):
        draft.doubts.append("it is measured in inches, as in the 5th Edition")
    if NO_NAME.search(unquoted(name)):
        draft.doubts.append(f"{quoted(name)} stands where a name should")
    first, *more = re.split("[,;]", name)
    if more and is_a_name(first, catalogue):
        draft.remarks.append(f"All of {quoted(name)} was taken for its name")


def _take_modifiers(draft: Unsettled[Ability], pieces: list[Piece], catalogue: Catalogue) -> None:
    entry, first = draft.entry, draft.readings[0]
    draft.understood += sum(piece.value is not None for piece in pieces)
    of_recovery = [piece for piece in pieces if piece.scope == "rec:" and first.members]
    written = read_modifiers(entry, [piece for piece in pieces if piece not in of_recovery], draft, catalogue)
    modifiers = (*first.modifiers, *written)
    draft.change(modifiers=modifiers)
    for required in entry.modifiers:
        if required.required and all(each.key != required.key for each in modifiers):
            _require(draft, modifiers, required)
    for recovery in first.members:
        # An Endurance Reserve's REC may share its modifiers, unless it is given its own.
        own = read_modifiers(catalogue.abilities[recovery.key], of_recovery, draft, catalogue)
        draft.vary({"members": (replace(recovery, modifiers=way),)} for way in ([own] if own else [(), written]))


def _require(draft: Unsettled[Ability], modifiers: tuple[Modifier, ...], required: Entry) -> None:
    added = new_modifier(required)
    if required.options:
        draft.unsure.append(f"it gives no {required.name}")
        draft.vary({"modifiers": (*modifiers, replace(added, option=each.key))} for each in required.options)
    else:
        draft.assumed.append(f"The {required.name} Limitation, which it always has, was added")
        draft.vary([{"modifiers": (*modifiers, added)}, {}])


def _naked_for_power(text: str, setting: Setting) -> Unsettled[Ability] | None:
    """An Advantage for a Power that is written out after it."""
    covered = _FOR_POWER.search(text)
    power = found.draft if covered and (found := _best(covered[1], setting)) else None
    if not (covered and power) or power.doubts or power.unsure or power.entry.kind not in ("power", "characteristic"):
        return None
    *_, whole = power.readings  # of `Running 12m`, all twelve are covered
    active = list_price(replace(whole, section="powers"), setting.catalogue).active
    return _naked(covered, min(active, MAX_LEVELS), covered[1], setting.catalogue) if active > 0 else None


def _naked(covered: re.Match[str], points: int, subject: str, catalogue: Catalogue) -> Unsettled[Ability]:
    """The modifiers before what is covered are those bought, and any after it are the naked Advantage's own."""
    name, before = _namings(covered.string[: covered.start()])[-1]
    entry = catalogue.abilities["naked-advantage"]
    draft = new_draft(entry, name=tidy(_NAKED_NAME.sub("", name)), levels=points, subject=tidy(subject))
    bought, own = (
        read_modifiers(entry, [piece for piece in pieces_of(said) if piece.source], draft, catalogue)
        for said in (before, covered.string[covered.end() :])
    )
    draft.change(modifiers=(*bought, *(replace(modifier, private=True) for modifier in own)))
    return draft


def _custom(text: str, setting: Setting) -> _Found | None:
    """What is not in the catalogue, but says what it is: a campaign's Characteristic, or its own cost."""
    entries = setting.catalogue.abilities
    pieces = pieces_of(text)
    marked = next((at for at, piece in enumerate(pieces) if _OWN_COST.search(piece.source)), 0)
    name, head = _namings(joined_pieces(pieces[: marked + 1]))[-1]
    rest = pieces[marked + 1 :]
    extra, own_cost = _EXTRA.fullmatch(head), _OWN_COST.search(head)
    if extra and extra[2].casefold() in {each.name.casefold() for each in setting.rules.extra_characteristics}:
        label = label_for(extra[2], setting.rules)
        return _Found(new_draft(entries["custom-characteristic"], label=label, levels=int(extra[1])), name, rest)
    if not own_cost:
        return None
    label, roll = head[: own_cost.start()], ROLL.search(masked(head))
    section = "martial_arts" if FIGURES.search(head) else setting.section or ("skills" if roll else "powers")
    entry = entries[CUSTOM_KEYS["powers" if section == "characteristics" else section]]
    start = roll.start() if roll and entry.roll else len(label)
    said, modifiers = parted(entry, [Piece("", head[start:], "", None, ""), *rest], 1, setting.catalogue)
    draft = read_head(Name(entry), "", "", said, setting.values, setting.catalogue)
    draft.change(label=tidy(label[:start]))
    return _Found(draft, name, modifiers)


def _list(text: str, catalogue: Catalogue) -> _Found | None:
    """A heading with modifiers for all that stands under it."""
    for name, rest in _namings(text) if re.search(r"\b(?:all|not) ", text, re.I) else ():
        pieces = pieces_of(rest)
        shared = next((at for at, piece in enumerate(pieces) if piece.scope in ("all", "not")), None)
        if shared is not None and all(piece.value is None for piece in pieces[:shared]):
            label = tidy(joined_pieces(pieces[:shared]))
            if not any(named_in(label, catalogue)) or not re.search(r"\d", label):
                return _Found(new_draft(catalogue.abilities["list"], label=label), name, pieces[shared:])
    return None


def _loosely_named(text: str, setting: Setting) -> _Found | None:
    """A Power with no colon after its name: `Fire Bolt, Blast 8d6` or `Fire Bolt (Blast 8d6)`."""
    said = _LOOSE_NAME.fullmatch(text)
    found = _best(said[2] or said[3], setting) if said else None
    if not said or not found or found.name or found.draft.doubts or found.draft.entry.kind != "power":
        return None
    found.draft.remarks.append(f"{quoted(said[1])} was taken for its name")
    return replace(found, name=said[1])


def _renamed_maneuver(text: str, catalogue: Catalogue) -> _Found | None:
    """The books give a maneuver its style's own name, so it is known by its figures: `Punch +0 +2 6d6 Strike`."""
    figures = FIGURES.search(text)
    like = maneuvers_like(text, catalogue) if figures and figures.start() else []
    if not figures or not like:
        return None
    *listed, custom = ({"key": entry.key} for entry in like)
    notes = text[figures.start() :].strip(":( )")
    draft = new_draft(like[0])
    draft.vary([*listed, *({**custom, "base": Fraction(cost), "notes": notes} for cost in range(3, 6))])
    if listed:
        draft.assumed.append(f"It was taken for {like[0].name}, by its OCV, DCV and effect")
    else:
        draft.unsure.append("no listed maneuver has its OCV, DCV and effect: give its cost in front")
    return _Found(draft, text[: figures.start()].rstrip(" :(\t"), [])
