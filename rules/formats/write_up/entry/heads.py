"""Reads what an ability is, from the words before its modifiers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.build import Ability
from rules.catalogue import Catalogue, Entry
from rules.formats.write_up.entry import sizes
from rules.formats.write_up.entry.details import Details, only_details, read_details, wholly_of
from rules.formats.write_up.entry.drafts import Unsettled, new_draft, open_choices, quoted, whole_range
from rules.formats.write_up.entry.idioms import reworded
from rules.formats.write_up.entry.levels import kinds_of_level
from rules.formats.write_up.entry.loose import BY_ADDERS, place_loose
from rules.formats.write_up.entry.maneuvers import without_figures
from rules.formats.write_up.entry.vocabulary import Name, ability_names
from rules.wording.templates import template
from rules.wording.words import GAP, ROLL, cut, find, key, tokens, unquoted

_LATEST_NAME = 40  # words in, as a size or a list of senses may come first
_BARE_ROLL = re.compile(rf" (1[0-8]|(?<=: )8)(?={GAP}$)")
_SUBJECT = re.compile(rf"(?<={GAP}): ([^(“”]+) \(")


def named_in(text: str, catalogue: Catalogue) -> Iterator[tuple[Name, int, int]]:
    """Each entry that the text may be about, with where it is first named."""
    words, names = tokens(text), ability_names(catalogue)
    seen: set[tuple[str, str]] = set()
    for start, word in enumerate(words[:_LATEST_NAME]):
        before = text[: word.start]
        if ":" in before:
            break
        passed = {"list"} if word.word != "list" else set()
        for hit in names.at(words, start) if not word.depth else ():
            end = words[hit.end - 1].end
            for name in hit.meanings:
                if name.entry.key in passed or (start and (name.entry.key, name.implied) in seen):
                    continue
                if not start or _can_precede(name.entry, before, catalogue):
                    seen.add((name.entry.key, name.implied))
                    yield name, word.start, end + (text[end : end + 1] == ")" and "(" in text[word.start : end])
            # Of `PER Rolls`, the `Rolls` is not left over for the shorter name to misread.
            passed |= {name.entry.key for name in hit.meanings if name.entry.open_options}
    yield from ((Name(entry), 0, 0) for entry in kinds_of_level(text, catalogue))


def is_a_name(text: str, catalogue: Catalogue) -> bool:
    """Whether the text is an entry's name, and no more."""
    return any(end == len(text) and not start for _, start, end in named_in(text, catalogue) if end)


def _can_precede(entry: Entry, text: str, catalogue: Catalogue) -> bool:
    if template(entry).startswith("<{subject}"):
        return len(key(text)) < 8
    if text.lower().endswith(" with ") and not entry.rolls:
        return False  # `+2 with Flight` is two levels, not two metres
    if entry.rolls and "," in text:
        return False  # in `Stealth, +2 to Stealth rolls`, the first is the Skill
    text = sizes.cut_dice(text)[0] if "{dice}" in template(entry) else text
    return not tokens(text) or only_details(entry, text, catalogue) is not None


def read_head(
    name: Name, before: str, written: str, after: str, values: dict[str, int], catalogue: Catalogue
) -> Unsettled[Ability]:
    """The ability whose name is `written`, between these two texts."""
    entry, form = name.entry, template(name.entry)
    fixed: dict[str, int] = {}
    if entry.maneuver:
        after, fixed = without_figures(after)
    text = reworded(entry.key, f"{before}{GAP}{after}") + f"{GAP}{name.implied}"
    text, dice = sizes.cut_dice(text) if "{dice}" in form else (text, None)
    defenses = find(sizes.DEFENSES, text) if entry.pricing == "entangle" else None
    text = cut(text, defenses) if defenses else text
    roll = find(ROLL, text) if entry.roll and entry.roll != "reputation" else None
    bare_roll = _BARE_ROLL.search(text) if (entry.rolls or entry.roll == "contact") and not roll else None
    roll = roll or bare_roll
    details = _details(entry, cut(text, roll) if roll else text, catalogue)
    if details.fields.get("sense_group") == entry.sense_group:
        del details.fields["sense_group"]

    amounts = {amount.key: fixed.get(amount.key, max(0, amount.least)) for amount in entry.amounts}
    draft = new_draft(entry, amounts=amounts | details.amounts, **details.choice())
    draft.change(**details.fields)
    if bare_roll:
        draft.remarks.append(f"{bare_roll[1]} was taken for its roll")
    draft.understood = details.understood + len(key(written)) + 2 * (bool(dice) + bool(roll))
    place_loose(draft, details, written)
    open_choices(draft, details)
    _remark_on_subject(draft, text, bool(roll), catalogue)

    if dice:
        sizes.set_dice(draft, *dice, defenses)
    elif details.levels is None and _needs_size(entry):
        draft.doubts.append(f"it does not say how much {entry.name} there is")
    if entry.rolls and details.levels is not None and details.sized_at < len(before):
        draft.change(training="levels-only")
    elif entry.roll and entry.roll != "reputation":
        sizes.set_roll(draft, int(roll[1]) if roll else None, details.fields, values)
    _open_sizes(draft, details, bool(roll))
    if entry.kind == "characteristic" and details.levels is not None and not re.search(r"[+-] ?\d", text):
        _whole_value(draft, details.levels, values)
    return draft


def _details(entry: Entry, text: str, catalogue: Catalogue) -> Details:
    """A subject can be worded like a choice, which shows when the choice is made again: `Hunted: the Watch (Kill)`."""
    details = read_details(entry, text, catalogue)
    clashing = entry.subject and any(wholly_of(entry, loose.text, catalogue) for loose in details.loose)
    if clashing or (entry.subject and not details.loose and _SUBJECT.search(text)):
        again = read_details(entry, _SUBJECT.sub(r": “\1” (", text, count=1), catalogue)
        repeated = (again.option, set(again.adders)) == (details.option, set(details.adders))
        if (clashing or repeated) and not any(
            wholly_of(entry, loose.text, catalogue) for loose in again.loose if loose.bracketed
        ):
            return again
    return details


def _remark_on_subject(draft: Unsettled[Ability], text: str, rolled: bool, catalogue: Catalogue) -> None:
    """A subject takes in any words: the cost in `KS: Herbs 3`, or the next Skill in `PS: Cook, Stealth`."""
    subject = draft.readings[0].subject if draft.entry.kind in ("skill", "perk") else ""
    if not subject or subject not in unquoted(text):
        return
    more = re.split(r"[,;] ", subject)[1:]
    if (subject[-1].isdigit() and not rolled) or any(is_a_name(each, catalogue) for each in more):
        draft.remarks.append(f"All of {quoted(subject)} was taken for its subject")


def _needs_size(entry: Entry) -> bool:
    if not entry.takes_levels or entry.custom or entry.roll or not entry.start_levels:
        return entry.kind == "characteristic"
    return entry.kind not in ("talent", "perk") or entry.key in ("lightning-reflexes", "resource-points")


def _open_sizes(draft: Unsettled[Ability], details: Details, rolled: bool) -> None:
    """Where the books leave a size or a cost to the cost column."""
    entry = draft.entry
    if entry.adjustable and "base" not in details.fields and not entry.custom:
        # First among the choices, so that each option is tried at its own cost before any other cost is.
        draft.readings.choices.insert(0, [{}, *({"base": cost} for cost in whole_range(entry))])
    elif entry.custom and "base" in details.fields and entry.per_level and details.fields["base"].denominator == 1:
        draft.change(base=None, levels=int(details.fields["base"]))
    elif entry.kind in ("talent", "perk") and entry.start_levels and details.levels is None and not rolled:
        draft.vary({"levels": levels} for levels in dict.fromkeys([entry.start_levels, *range(1, 16)]))
        draft.assumed += ["It gives no roll, so 8- was taken"] * (entry.roll == "contact")
    elif entry.pricing in ("follower", "beings") and "points" not in details.amounts:
        draft.vary({"amounts": {"number": 1, **details.amounts, "points": points}} for points in range(25, 245, 5))
        draft.unsure.append("it does not say how many points it is built on: add “(built on 50 points)” or the like")
    elif entry.amounts and not details.amounts and not details.adders and not entry.custom:
        draft.doubts.append(f"it gives no {entry.amounts[0].name} for {entry.name}")
    elif entry.pricing == "language" and "native" not in details.fields:
        draft.vary([{}, {"native": True}])
    elif entry.pricing == "familiarity" and entry.kind == "skill" and "training" not in details.fields:
        draft.vary([{}, {"training": "everyman"}])
    elif entry.pricing == "familiarity" and details.adders:  # a style's first Weapon Element is free
        first = draft.readings.adders[0]
        first.append(replace(first[0], base=Fraction(0)))
    if entry.open_options and "sensory" in entry.types and not details.option and not details.loose:
        unsaid = f"it does not say which sense has {entry.name}: add “with Sight Group” or the like"
        (draft.doubts if details.levels is None else draft.unsure).append(unsaid)
        draft.vary({"option": option.key} for option in entry.options[:9])
    if entry.key in BY_ADDERS and not details.adders and not details.loose:
        draft.unsure.append(f"it does not say what the {entry.name} covers")


def _whole_value(draft: Unsettled[Ability], value: int, values: dict[str, int]) -> None:
    """`STR 15` is the whole value, where `+5 STR` is what is added."""
    had = values.get(draft.entry.key, draft.entry.start)
    draft.vary([{"levels": value - had}, {"levels": value}])
    draft.assumed.append(f"{value} was taken as the whole of {draft.entry.name}, which is {value - had:+} on {had}")
