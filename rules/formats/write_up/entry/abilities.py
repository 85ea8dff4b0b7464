"""Reads one ability, or one part of a compound Power: its name, what it is, and its modifiers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules.build import Ability, Build, Modifier, Profile, Section
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import label_for
from rules.catalogue import CUSTOM_KEYS, Catalogue, Entry
from rules.catalogue.fresh import new_modifier
from rules.core.fields import MAX_ADDERS, MAX_LEVELS
from rules.costs.pricing import list_price
from rules.formats.write_up.entry.details import wholly_of
from rules.formats.write_up.entry.drafts import Unsettled, quoted
from rules.formats.write_up.entry.heads import named_in, read_head
from rules.formats.write_up.entry.idioms import ability_idioms, with_commas
from rules.formats.write_up.entry.modifiers import Piece, is_known, joined_pieces, pieces_of, read_modifiers
from rules.formats.write_up.entry.vocabulary import Name
from rules.wording.maneuvers import FIGURES, is_effect, maneuvers_like
from rules.wording.phrases import NO_NAME
from rules.wording.templates import template
from rules.wording.words import INCHES, ROLL, masked, tidy, unquoted

ROLLED_NAME = re.compile(r"[^\d,;()]+ \d\d?-")

_NAME_ENDS = re.compile(r":(?!\d)|(?<=\w) - |\t")
_LOOSE_NAME = re.compile(r"([^\d,;:.()\t]{1,60})(?:[,.] (.*\d.*)| \((.*\d.*)\))")
_NAKED = re.compile(
    r"(?:(?<=\))|Naked (?:Advantage|Modifier)),? (?:for|on) (?:up to )?(\d{1,5}) (?:"
    r"(?:Active )?Points(?: worth)?|(?=STR\b))"
    r"(?: ?(?:of|in) )?(“[^“”]*”|[^,;]*)",
    re.I,
)
_ON_DEFENSES = re.compile(r"(?<=\d\) )(?:for|on) (?:up to )?((\d{1,4}) [PE]D(?:/(\d{1,4}) ED)?)", re.I)
_NAKED_ON = re.compile(r"(?<=\d\)) (?:for|on) (?:up to )?([^,;]+)", re.I)
_BOUGHT_AS_POWERS = ("power", "characteristic")
_NAKED_NAME = re.compile(r"\s*Naked (?:Advantage|Modifier):?", re.I)
_RECOVERY = re.compile(r"(?<=END)[,;/] ?(\d{1,5}) REC\b", re.I)
_OWN_COST = re.compile(r"\((?=(?:[^()]{0,160}[,;] )?cost -?\d)")
# HERO Designer prints a Talent's or a Perk's roll after its modifiers.
_LAST_ROLL = re.compile(r"^(.*?)((?:;|,(?=[^,;()]*\([^()]*\+[\d /]+\))) (?![^()]*\)).*\d\)) (\d\d?-)$")
_EXTRA = re.compile(r"([+-]\d{1,5}) ([^,;(]{1,80}?)(?: \(cost [^()]{1,20}\))?")


@dataclass(frozen=True)
class Setting:
    """What the reading of a line depends on."""

    rules: CampaignRules
    values: dict[str, int] = field(default_factory=dict)
    section: Section | None = None  # by the last heading

    @property
    def catalogue(self) -> Catalogue:
        return self.rules.ruleset

    def build_of(self, abilities: tuple[Ability, ...]) -> Build:
        return Build(profile=Profile(sheet_kind=self.catalogue.kind.key), abilities=abilities)


@dataclass
class _Found:
    draft: Unsettled[Ability]
    name: str
    modifiers: list[Piece]
    odd: bool = False  # a colon follows the entry's name where none belongs, so it is more likely the player's name

    def rank(self) -> tuple[int, bool, bool, int]:
        return len(self.draft.doubts), self.odd, bool(self.draft.unsure), -self.draft.understood


def read_ability(text: str, setting: Setting) -> Unsettled[Ability] | None:
    """None if nothing in the catalogue is named."""
    if sum(map(text.count, ",;(")) > MAX_ADDERS:
        return None
    text = _LAST_ROLL.sub(r"\1 \3\2", text) if text.endswith("-") else text
    text = _ON_DEFENSES.sub(lambda m: f"for {int(m[2]) + int(m[3] or 0)} Points of “{m[1]}”", text)
    if naked := _NAKED.search(text):
        return _naked(text, naked, int(naked[1]), naked[2], setting.catalogue)
    found = min(_candidates(text, setting), key=_Found.rank, default=None)
    if not found or found.draft.doubts:
        if naked_on := _naked_on(text, setting):
            return naked_on
        parted = with_commas(text)
        mended = [found, *_candidates(parted, setting)] if found and parted != text else []
        found = (
            _custom(text, setting)
            or _list(text, setting.catalogue)
            or _renamed_maneuver(text, setting.catalogue)
            or min(mended, key=_Found.rank, default=found)
            or _loosely_named(text, setting)
        )
    if not found:
        return None
    draft = found.draft
    draft.change(name=tidy(found.name))
    if "{n}m" in template(draft.entry).replace("+", "") and INCHES.search(masked(text[len(found.name) :])):
        draft.doubts.append("it is measured in inches, as in the 5th Edition")
    if NO_NAME.search(unquoted(found.name)):
        draft.doubts.append(f"{quoted(found.name)} stands where a name should")
    first, *more = re.split("[,;]", found.name)
    if more and _is_an_ability(first, setting.catalogue):
        draft.remarks.append(f"All of {quoted(found.name)} was taken for its name")
    draft.understood += sum(piece.value is not None for piece in found.modifiers)
    by_scope = read_modifiers(
        draft.entry, [piece for piece in found.modifiers if piece.scope != "rec:"], draft, setting.catalogue
    )
    recovery = setting.catalogue.abilities[draft.entry.comes_with or draft.entry.key]
    _attach(
        draft,
        by_scope
        | read_modifiers(
            recovery, [each for each in found.modifiers if each.scope == "rec:"], draft, setting.catalogue
        ),
        setting.catalogue,
    )
    return draft


def _namings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to part the player's name from the rest."""
    yield "", text
    for match in list(_NAME_ENDS.finditer(masked(text)))[:5]:
        yield text[: match.start()], text[match.end() :].strip()


def _candidates(text: str, setting: Setting) -> Iterator[_Found]:
    for own_name, rest in _namings(text):
        recovery = _RECOVERY.search(rest)
        pieces = pieces_of(ability_idioms(_RECOVERY.sub("", rest, count=1).replace("\t", " ")))
        valued = next((at for at, piece in enumerate(pieces) if at and piece.value is not None), len(pieces))
        lead = joined_pieces(pieces[:valued])
        for name, start, end in named_in(lead, setting.catalogue):
            if _is_rolled_name(name.entry, lead):
                continue
            head, modifiers = _parted(name.entry, pieces, len(pieces_of(lead[:end])), setting.catalogue)
            whole = joined_pieces(head)
            draft = read_head(name, whole[:start], whole[start:end], whole[end:], setting.values, setting.catalogue)
            if recovery and name.entry.comes_with:
                part = Ability(id="", section="powers", key=name.entry.comes_with, levels=int(recovery[1]))
                draft.change(members=(part,))
            elif recovery:
                draft.doubts.append(f"{quoted(recovery[0].strip(',;/ '))} was not understood")
            odd = re.match(r"[^,;]*:", masked(whole[end:])) and not re.search(r":|^\{\+n\} \{opt", template(name.entry))
            yield _Found(draft, own_name, modifiers, bool(odd))


def _is_rolled_name(entry: Entry, text: str) -> bool:
    """`Healing Lore 12-` is some Skill, whatever Power its name begins with."""
    return entry.kind == "power" and not entry.roll and ROLLED_NAME.fullmatch(text) is not None


def _parted(entry: Entry, pieces: list[Piece], named: int, catalogue: Catalogue) -> tuple[list[Piece], list[Piece]]:
    """The pieces that say what the ability is, and those that are modifiers."""
    head, modifiers = pieces[:named], list[Piece]()
    for at, piece in enumerate(pieces[named:], named):
        # A name can have a comma in it, as `Resistant, 50%` has.
        own = wholly_of(entry, piece.source, catalogue) or (
            not modifiers and wholly_of(entry, joined_pieces(pieces[at : at + 2]), catalogue)
        )
        if (entry.maneuver and not modifiers and is_effect(piece.source)) or (
            own and not (piece.value is not None and is_known(entry, piece, catalogue))
        ):
            head.append(piece)
        elif modifiers or piece.value is not None or _opens_modifiers(entry, pieces[at:], catalogue):
            modifiers.append(piece)
        else:
            head.append(piece)
    return head, modifiers


def _opens_modifiers(entry: Entry, pieces: list[Piece], catalogue: Catalogue) -> bool:
    if entry.kind == "complication":
        return False
    first, valued = pieces[0], len(pieces) > 1 and pieces[1].value is not None
    longer = valued and is_known(entry, replace(first, text=f"{first.text}, {pieces[1].text}"), catalogue)
    return longer or is_known(entry, first, catalogue) or (first.separator == ";" and pieces[-1].value is not None)


def _attach(draft: Unsettled[Ability], by_scope: dict[str, list[Modifier]], catalogue: Catalogue) -> None:
    entry, first = draft.entry, draft.readings[0]
    on_recovery = by_scope.pop("rec:", []) if first.members else []
    # Where some modifiers are marked for all slots, the unmarked ones are the container's alone.
    private = {"not": True, "": "all" in by_scope and entry.holds == "members"}
    modifiers = [
        replace(modifier, private=private.get(scope, False) and not of_pool(modifier, catalogue))
        for scope, listed in by_scope.items()
        for modifier in listed
    ]
    missing = [each for each in entry.modifiers if each.required and each.key not in _keys(first, modifiers)]
    draft.branch(lambda reading: [replace(reading, modifiers=(*reading.modifiers, *modifiers))])
    for required in missing:
        _require(draft, required)
    if first.members:
        recovery = replace(first.members[0], modifiers=tuple(on_recovery))
        shared = [{"members": (replace(recovery, modifiers=tuple(modifiers)),)}] * (not on_recovery)
        draft.vary([{"members": (recovery,)}, *shared])


def _keys(ability: Ability, modifiers: list[Modifier]) -> set[str]:
    return {modifier.key for modifier in (*ability.modifiers, *modifiers)}


def of_pool(modifier: Modifier, catalogue: Catalogue) -> bool:
    return "vpp" in catalogue.modifiers.get(modifier.key, catalogue.modifiers["custom"]).types


def _require(draft: Unsettled[Ability], required: Entry) -> None:
    ways: list[tuple[Modifier, ...]] = [
        (replace(new_modifier(required), option=option.key),) for option in required.options
    ]
    if ways:
        draft.unsure.append(f"it gives no {required.name}")
    else:
        draft.assumed.append(f"The {required.name} Limitation, which it always has, was added")
    added = ways or [(new_modifier(required),), ()]
    draft.branch(lambda reading: (replace(reading, modifiers=(*reading.modifiers, *way)) for way in added))


def _naked_on(text: str, setting: Setting) -> Unsettled[Ability] | None:
    """An Advantage for a Power that is written out after it, or for `any sword of up to 45 Active Points`."""
    covered = _NAKED_ON.search(text)
    if not covered:
        return None
    if points := re.search(r"(\d{1,5}) Active Points$", covered[1], re.I):
        return _naked(
            text,
            covered,
            int(points[1]),
            covered[1][: points.start()].removesuffix(" built on up to "),
            setting.catalogue,
        )
    power = min(_candidates(covered[1], setting), key=_Found.rank, default=None)
    if not power or power.draft.doubts or power.draft.unsure or power.draft.entry.kind not in _BOUGHT_AS_POWERS:
        return None
    # Of `Running 12m`, all twelve are covered.
    active = list_price(replace(power.draft.readings[-1], section="powers"), setting.catalogue).active
    return _naked(text, covered, min(active, MAX_LEVELS), covered[1], setting.catalogue) if active > 0 else None


def _naked(text: str, covered: re.Match[str], points: int, subject: str, catalogue: Catalogue) -> Unsettled[Ability]:
    entry = catalogue.abilities["naked-advantage"]
    before = text[: covered.start()]
    name, bare = list(_namings(before))[-1]
    ability = Ability(
        id="",
        section="powers",
        key=entry.key,
        name=tidy(_NAKED_NAME.sub("", name)),
        levels=points,
        subject=tidy(subject),
    )
    draft = Unsettled(entry, [ability])
    modifiers: list[Modifier] = []
    for said, private in ((bare, False), (text[covered.end() :], True)):
        found = read_modifiers(entry, [piece for piece in pieces_of(said) if piece.source], draft, catalogue)
        modifiers += [replace(modifier, private=private) for listed in found.values() for modifier in listed]
    draft.change(modifiers=tuple(modifiers))
    return draft


def _custom(text: str, setting: Setting) -> _Found | None:
    """What is not in the catalogue, but says what it is: a campaign's Characteristic, or its own cost."""
    entries = setting.catalogue.abilities
    pieces = pieces_of(text)
    marked = next((at for at, piece in enumerate(pieces) if _OWN_COST.search(piece.source)), 0)
    name, head = list(_namings(joined_pieces(pieces[: marked + 1])))[-1]
    rest = pieces[marked + 1 :]
    extra, own_cost = _EXTRA.fullmatch(head), _OWN_COST.search(head)
    if extra and extra[2].casefold() in {each.name.casefold() for each in setting.rules.extra_characteristics}:
        entry = entries["custom-characteristic"]
        label = label_for(extra[2], setting.rules)
        ability = Ability(id="", section="powers", key=entry.key, label=label, levels=int(extra[1]))
        return _Found(Unsettled(entry, [ability]), name, rest)
    if own_cost:
        label, roll = head[: own_cost.start()], ROLL.search(masked(head))
        section = "martial_arts" if FIGURES.search(head) else setting.section or ("skills" if roll else "powers")
        entry = entries[CUSTOM_KEYS["powers" if section == "characteristics" else section]]
        start = roll.start() if roll and entry.roll else len(label)
        said, modifiers = _parted(entry, [Piece("", head[start:], "", None, ""), *rest], 1, setting.catalogue)
        draft = read_head(Name(entry), "", "", joined_pieces(said), setting.values, setting.catalogue)
        draft.change(label=tidy(label[:start]))
        return _Found(draft, name, modifiers)
    return None


def _list(text: str, catalogue: Catalogue) -> _Found | None:
    """A heading with modifiers for all that stands under it."""
    for name, rest in _namings(text):
        pieces = pieces_of(rest)
        shared = next((at for at, piece in enumerate(pieces) if piece.scope in ("all", "not")), None)
        if shared is not None and all(piece.value is None for piece in pieces[:shared]):
            label = tidy(joined_pieces(pieces[:shared]))
            if not any(named_in(label, catalogue)) or not re.search(r"\d", label):
                ability = Ability(id="", section="powers", key="list", label=label)
                return _Found(Unsettled(catalogue.abilities["list"], [ability]), name, pieces[shared:])
    return None


def _is_an_ability(text: str, catalogue: Catalogue) -> bool:
    return any((start, end) == (0, len(text)) for _, start, end in named_in(text, catalogue))


def _loosely_named(text: str, setting: Setting) -> _Found | None:
    """A Power with no colon after its name: `Fire Bolt, Blast 8d6` or `Fire Bolt (Blast 8d6)`."""
    said = _LOOSE_NAME.fullmatch(text)
    found = min(_candidates(said[2] or said[3], setting), key=_Found.rank, default=None) if said else None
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
    *listed, custom = (Ability(id="", section="martial_arts", key=entry.key) for entry in like)
    notes = text[figures.start() :].strip(":( )")
    draft = Unsettled(like[0], [*listed, *(replace(custom, base=Fraction(cost), notes=notes) for cost in range(3, 6))])
    if listed:
        draft.assumed.append(f"It was taken for {like[0].name}, by its OCV, DCV and effect")
    else:
        draft.unsure.append("no listed maneuver has its OCV, DCV and effect: give its cost in front")
    return _Found(draft, text[: figures.start()].rstrip(" :(\t"), [])
