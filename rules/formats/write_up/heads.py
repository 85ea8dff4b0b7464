"""Reads what an ability is, from the words before its modifiers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules import catalogue
from rules.build import Ability, Adder
from rules.catalogue import Entry
from rules.formats.write_up import sizes
from rules.formats.write_up.details import Details, Loose, opens_with_phrase, read_details, runs, wholly_of
from rules.formats.write_up.drafts import Draft, open_choices, quoted, whole_range
from rules.formats.write_up.effort import spend
from rules.formats.write_up.idioms import entry_idioms
from rules.formats.write_up.maneuvers import without_figures
from rules.formats.write_up.modifiers import is_only_modifier
from rules.formats.write_up.phrases import MISLEADING
from rules.formats.write_up.templates import lead_in, template
from rules.formats.write_up.vocabulary import Name, ability_names, phrases_of
from rules.formats.write_up.words import GAP, ROLL, cut, key, tidy, tokens

_LEVELS = re.compile(
    r"[+-]\d{1,5} (?:(?:OCV|DCV|OMCV|DMCV|levels?) )?(?:with|to|vs|versus|overall|for|HTH$|Ranged$)\b", re.I
)
_PENALTY = re.compile(r"\b(?:offset|vs|versus|penalt)", re.I)
_SKILLS = re.compile(r"\b(?:skills?|rolls?|overall|running|flight|swimming|leaping|movement)\b", re.I)
_HEALED = re.compile(r"^heal(?:s|ed)? back(?: by| through)? ", re.I)
_HEALING = re.compile(r"(.{0,500}?)(?:[,;] |^)(heal(?:s|ed)? .+|(?<=, )(?!.*; heal).+)", re.I)
_SUBJECT = re.compile(rf"(?<={GAP}): ([^(“”]+) \(")
_LINKED = re.compile(r"(?:by|to|of|on|from|with) ", re.I)
_NAMELESS = ("combat-skill-levels", "skill-levels", "mental-combat-skill-levels", "penalty-skill-levels")
_BY_ADDERS = ("life-support", "change-environment", "fringe-benefit", "damage-negation")
_MOST_LOOSE = 20
_LISTS = ("categories", "first-category-dearer", "familiarity")


def named_in(text: str) -> Iterator[tuple[Name, int, int]]:
    """Each entry that the text may be about, with where its name starts and ends."""
    words = tokens(text)
    spend(5 * len(words))
    for start, word in enumerate(words[:80]):
        if ":" in text[: word.start]:
            break
        for hit in ability_names().at(words, start) if not word.depth else ():
            end = words[hit.end - 1].end
            for name in hit.meanings:
                if name.entry.key == "list" and word.word != "list":
                    continue
                if not start or _can_precede(name.entry, text[: word.start]):
                    yield name, word.start, end + (text[end : end + 1] == ")" and "(" in text[word.start : end])
    if _LEVELS.match(text):
        yield from ((Name(catalogue.abilities()[each]), 0, 0) for each in _kinds_of_level(text))


def _can_precede(entry: Entry, text: str) -> bool:
    if template(entry).startswith("<{subject}"):
        return len(key(text)) < 8
    text = sizes.cut_dice(text)[0] if "{dice}" in template(entry) else text
    return not tokens(text) or (opens_with_phrase(entry, text) and not read_details(entry, text).loose)


def _kinds_of_level(text: str) -> list[str]:
    """Levels go without their name, so the kind that the words suggest comes first."""
    words = tokens(text)
    named = (name.entry for at in range(len(words)) for hit in ability_names().at(words, at) for name in hit.meanings)
    likely = "combat-skill-levels"
    if _PENALTY.search(text):
        likely = "penalty-skill-levels"
    elif "CV" not in text.upper() and (_SKILLS.search(text) or any(entry.rolls for entry in named)):
        likely = "skill-levels"
    elif re.search(r"\b(?:mental|mind|telepathy|OMCV)\b", text, re.I):
        likely = "mental-combat-skill-levels"
    return sorted(_NAMELESS, key=lambda each: each != likely)


def read_head(name: Name, before: str, written: str, after: str, values: dict[str, int]) -> Draft[Ability]:
    """The ability whose name is `written`, between these two texts."""
    entry, form = name.entry, template(name.entry)
    fixed: dict[str, int] = {}
    if entry.maneuver:
        after, fixed = without_figures(after)
    text = entry_idioms(entry, f"{before}{GAP}{after}") + f"{GAP}{name.implied}"
    text, dice = sizes.cut_dice(text) if "{dice}" in form else (text, None)
    text, defenses = sizes.cut_defenses(text) if entry.pricing == "entangle" else (text, None)
    roll = sizes.find(ROLL, text) if entry.roll and entry.roll != "reputation" else None
    details = _details(entry, cut(text, roll) if roll else text)
    if details.fields.get("sense_group") == entry.sense_group:
        del details.fields["sense_group"]

    amounts = {amount.key: fixed.get(amount.key, max(0, amount.least)) for amount in entry.amounts}
    ability = Ability(id="", section=catalogue.home(entry), amounts=amounts | details.amounts, **details.choice())
    draft = Draft(entry, [replace(ability, **details.fields)])
    draft.understood = details.understood + len(key(written)) + 2 * (bool(dice) + bool(roll))
    _place_loose(draft, details, written)
    open_choices(draft, details)

    if dice:
        sizes.set_dice(draft, *dice)
    elif details.levels is None and _needs_size(entry):
        draft.doubts.append(f"it does not say how much {entry.name} there is")
    if defenses:
        sizes.set_defenses(draft, *defenses)
    if entry.rolls and details.levels is not None and details.sized_at < len(before):
        draft.change(training="levels-only")
    elif entry.roll and entry.roll != "reputation":
        sizes.set_roll(draft, int(roll[1]) if roll else None, details.fields, values)
    _open_sizes(draft, details, bool(roll))
    if entry.kind == "characteristic" and details.levels is not None and not re.search(r"[+-] ?\d", text):
        _whole_value(draft, details.levels, values)
    return draft


def _details(entry: Entry, text: str) -> Details:
    """A subject can be worded like a choice, which shows when the choice is made again: `Hunted: the Watch (Kill)`."""
    details = read_details(entry, text)
    if entry.subject and any(wholly_of(entry, loose.text) for loose in details.loose):
        again = read_details(entry, _SUBJECT.sub(r": “\1” (", text, count=1))
        if not any(wholly_of(entry, loose.text) for loose in again.loose if loose.bracketed):
            return again
    return details


def _needs_size(entry: Entry) -> bool:
    if not entry.takes_levels or entry.custom or entry.roll or not entry.start_levels:
        return entry.kind == "characteristic"
    return entry.kind not in ("talent", "perk") or entry.key in ("lightning-reflexes", "resource-points")


def _open_sizes(draft: Draft[Ability], details: Details, rolled: bool) -> None:
    """Where the books leave a size or a cost to the cost column."""
    entry = draft.entry
    if entry.adjustable and "base" not in details.fields and not entry.custom:
        draft.vary([{}, *({"base": cost} for cost in whole_range(entry))])
        if entry.options and not details.option:
            draft.readings.sort(key=lambda reading: reading.base is not None)
    elif entry.custom and "base" in details.fields and entry.per_level and details.fields["base"].denominator == 1:
        draft.change(base=None, levels=int(details.fields["base"]))
    elif entry.kind in ("talent", "perk") and entry.start_levels and details.levels is None and not rolled:
        draft.vary({"levels": levels} for levels in dict.fromkeys([entry.start_levels, *range(1, 9)]))
    elif entry.pricing in ("follower", "beings") and "points" not in details.amounts:
        draft.vary({"amounts": {"number": 1, **details.amounts, "points": points}} for points in range(25, 245, 5))
        draft.unsure.append("it does not say how many points it is built on")
    elif entry.amounts and not details.amounts and not details.adders and not entry.custom:
        draft.doubts.append(f"it gives no {entry.amounts[0].name} for {entry.name}")
    elif entry.pricing == "language" and "native" not in details.fields:
        draft.vary([{}, {"native": True}])
    elif entry.pricing == "familiarity" and entry.kind == "skill" and "training" not in details.fields:
        draft.vary([{}, {"training": "everyman"}])
    if entry.open_options and "sensory" in entry.types and not details.option and not details.loose:
        draft.doubts.append(f"it does not say which sense has {entry.name}")
    if entry.key in _BY_ADDERS and not details.adders and not details.loose:
        draft.assumed.append(f"It does not say what the {entry.name} covers")


def _whole_value(draft: Draft[Ability], value: int, values: dict[str, int]) -> None:
    """`STR 15` is the whole value, where `+5 STR` is what is added."""
    had = values.get(draft.entry.key, draft.entry.start)
    draft.vary([{"levels": value - had}, {"levels": value}])
    draft.assumed.append(f"{value} was taken as the whole of {draft.entry.name}, which is {value - had:+} on {had}")


def _place_loose(draft: Draft[Ability], details: Details, written: str) -> None:
    """Words that name no choice are a subject, a category, a note, or not understood."""
    entry = draft.entry
    if len(details.loose) > _MOST_LOOSE:
        draft.doubts.append("most of it was not understood")
        return
    if entry.pricing in _LISTS or entry.key in _BY_ADDERS:
        for loose in details.loose:
            _unlisted(draft, details, loose)
        return
    if entry.kind == "power":
        _doubt_modifiers(draft, details)
    left, lead = list(runs(details)), template(entry).partition("{option}")[0]
    in_brackets = lead.count("(") > lead.count(")")
    if (
        entry.describe_option
        and left
        and (not details.option or left[0].bracketed == in_brackets)
        and left[0].after != ","
    ):
        _describe_option(draft, details, left.pop(0))
    subject = next((run for run in left if _is_subject(draft, details, run, written)), None)
    if subject:
        left.remove(subject)
        text = lead_in(entry).sub("", subject.text)
        if entry.key == "transform" and (parts := _HEALING.fullmatch(text)):
            text, left = tidy(parts[1]), [replace(subject, text=parts[2]), *left]
        draft.change(subject="" if text == entry.subject.lower() else text)
    described = next((part for part in entry.adders if part.describe_option), None)
    if described and left and (left[0].bracketed or entry.kind == "complication"):
        text = _HEALED.sub("", left.pop(0).text).strip("“”")
        draft.change(adders=tuple(adder for adder in details.adders if adder.key != described.key))
        details.adders.append(Adder(key=described.key, option=described.options[0].key, option_text=text))
        draft.add(details.adders[-1:])
    for run in left:
        _note(draft, details, run)


def _doubt_modifiers(draft: Draft[Ability], details: Details) -> None:
    """In the Power's own brackets a modifier would pass for a description, and cost nothing."""
    for loose in details.loose:
        said = details.source[loose.start : loose.end].strip()
        if loose.after in "(,;" and loose.bracketed and "“" not in said and is_only_modifier(draft.entry, said):
            draft.doubts.append(f"{quoted(said)} is a modifier: put it after the brackets")


def _misleading(details: Details, run: Loose) -> bool:
    return bool(MISLEADING.search(re.sub(r"“[^“”]*”", "", details.source[run.start : run.end]).strip()))


def _is_subject(draft: Draft[Ability], details: Details, run: Loose, written: str) -> bool:
    entry, form = draft.entry, template(draft.entry)
    if _misleading(details, run) or (run.after in (",", ";") and not run.bracketed):
        return False
    if run.bracketed:
        return bool(entry.subject)
    if "<: {subject}>" in form or entry.kind == "talent":
        short = len(written) <= 4 and written[-1:].isupper()
        return run.after in (":", "-") or bool(entry.subject and (short or details.adders or _LINKED.match(run.text)))
    return bool(entry.subject) and ("(" not in form.partition("{subject")[0] or bool(lead_in(entry).match(run.text)))


def _describe_option(draft: Draft[Ability], details: Details, run: Loose) -> None:
    entry = draft.entry
    linked = re.search(r"(with|for) \{option\}", template(entry))
    draft.change(option_text=re.sub(r"^(?:with|for) ", "", run.text, flags=re.I) if linked else run.text)
    if _misleading(details, run):
        draft.doubts.append(f"{quoted(run.text)} was not understood")
    if details.option:
        return
    words = tokens(run.text)
    hits = (hit for at in range(len(words)) for hit in phrases_of(entry).at(words, at))
    likely = next((meaning.option for hit in hits for meaning in hit.meanings if meaning.role == "option"), None)
    if not likely and entry.key == "combat-skill-levels" and words and words[0].word == "ocv":
        likely = entry.options[0]
    if likely:
        details.option = likely
        options = sorted(entry.options, key=lambda option: option is not likely)
        draft.vary({"option": option.key} for option in options)
        draft.assumed.append(f"{quoted(run.text)} was priced as {quoted(likely.name)}")
    elif entry.open_options:
        draft.assumed.append(f"{quoted(run.text)} was priced as a single sense")


def _unlisted(draft: Draft[Ability], details: Details, loose: Loose) -> None:
    """An item that the entry's list lacks, such as a kind of animal."""
    if details.source[loose.start : loose.end].strip().startswith("“"):
        draft.add([Adder(key="custom", label=loose.text, base=Fraction(0))])
        return
    others = [adder for adder in draft.entry.adders if adder.key.startswith("other")][::-1]
    if others and (loose.bracketed or loose.after in (":", ",")) and not _misleading(details, loose):
        draft.add(Adder(key=other.key, subject=loose.text) for other in others)
        draft.assumed.append(f"{quoted(loose.text)} is not a listed category, and came in as {others[0].name}")
        return
    draft.add(Adder(key="custom", label=loose.text, base=Fraction(cost)) for cost in range(16))
    reason = f"{quoted(loose.text)} is not on the list of {draft.entry.name}"
    (draft.unsure if loose.bracketed or loose.after in (":", ",") else draft.doubts).append(reason)


def _note(draft: Draft[Ability], details: Details, run: Loose) -> None:
    source = re.sub(r"“[^“”]*”", "", details.source[run.start : run.end])
    made = [piece for piece in re.split("[,;]", source) if wholly_of(draft.entry, piece)]
    if made:
        draft.doubts.append(f"{quoted(made[0].strip())} does not go with its other choices")
    elif not source.strip(" ,;") or (run.bracketed and not any(character.isdigit() for character in source)):
        draft.change(notes="\n".join(filter(None, [draft.readings[0].notes, run.text])))
        draft.remarks.append(f"{quoted(run.text)} was kept as a note, and costs nothing")
    else:
        draft.add([Adder(key="custom", label=run.text, base=Fraction(0))])
        draft.doubts.append(f"{quoted(run.text)} was not understood")
