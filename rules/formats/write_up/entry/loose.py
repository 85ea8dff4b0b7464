"""Words that name no choice are a subject, a category, a note, or not understood."""

import re
from dataclasses import replace
from fractions import Fraction

from rules.build import Ability, Adder
from rules.formats.write_up.entry.details import Details, Loose, runs, wholly_of
from rules.formats.write_up.entry.drafts import Unsettled, quoted, suspect_near_miss
from rules.formats.write_up.entry.levels import option_for, options_for
from rules.formats.write_up.entry.modifiers import is_only_modifier
from rules.formats.write_up.entry.vocabulary import phrases_of
from rules.wording.phrases import MISLEADING
from rules.wording.templates import lead_in, template
from rules.wording.words import ROLL, tidy, tokens

_HEALED = re.compile(r"^heal(?:s|ed)? back(?: by| through)? ", re.I)
_HEALING = re.compile(r"(.{0,500}?)(?:[,;] |^)(heal(?:s|ed)? .+|(?<=, )(?!.*; heal).+)", re.I)
_LINKED = re.compile(r"(?:by|to|of|on|from|with) ", re.I)
BY_ADDERS = ("life-support", "change-environment", "fringe-benefit", "damage-negation")
_MOST_LOOSE = 20
_LISTS = ("categories", "first-category-dearer", "familiarity")


def place_loose(draft: Unsettled[Ability], details: Details, written: str) -> None:
    entry = draft.entry
    if len(details.loose) > _MOST_LOOSE:
        draft.doubts.append("most of it was not understood")
        return
    if entry.pricing in _LISTS or entry.key in BY_ADDERS:
        for loose in details.loose:
            # `Change Environment (create fog), -3 to Sight Group PER Rolls`
            if entry.key == "change-environment" and details.adders and loose.after == "(" and details.said(loose):
                _note(draft, details, loose)
            else:
                _unlisted(draft, details, loose)
        return
    if entry.kind in ("power", "characteristic"):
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
        if subject.bracketed and re.search(r"\d", details.said(subject)):
            suspect_near_miss(draft, details, subject)
        text = lead_in(entry).sub("", subject.text)
        if entry.key == "transform" and (parts := _HEALING.fullmatch(text)):
            text, left = tidy(parts[1]), [replace(subject, text=parts[2]), *left]
        draft.change(subject="" if text == entry.subject.lower() else text)
    described = next((part for part in entry.adders if part.describe_option), None)
    if described and left and (left[0].bracketed or entry.kind == "complication"):
        text = _HEALED.sub("", left.pop(0).text).strip("“”")
        details.adders = [adder for adder in details.adders if adder.key != described.key]
        details.adders.append(Adder(key=described.key, option=described.options[0].key, option_text=text))
    for run in left:
        _note(draft, details, run)


def _doubt_modifiers(draft: Unsettled[Ability], details: Details) -> None:
    """In the Power's own brackets a modifier would pass for a description, and cost nothing."""
    for loose in details.loose:
        said = details.said(loose)
        if loose.after in "(,;" and loose.bracketed and said and is_only_modifier(draft.entry, said, details.catalogue):
            draft.doubts.append(f"{quoted(said)} is a modifier: put it after the brackets")


def _misleading(details: Details, run: Loose) -> bool:
    return bool(MISLEADING.search(details.said(run)))


def _is_subject(draft: Unsettled[Ability], details: Details, run: Loose, written: str) -> bool:
    entry, form = draft.entry, template(draft.entry)
    if _misleading(details, run) or (run.after in (",", ";") and not run.bracketed):
        return False
    if run.bracketed:
        # Only `vs.` makes the words in `Blast 8d6 (vs. ED)` the defense.
        return bool(entry.subject) and not (
            re.search(r"\([a-z. ]+\{subject", form) and not lead_in(entry).match(run.text)
        )
    if "<: {subject}>" in form or entry.kind == "talent":
        short = len(written) <= 4 and written[-1:].isupper()
        return run.after in (":", "-") or bool(entry.subject and (short or details.adders or _LINKED.match(run.text)))
    return bool(entry.subject) and ("(" not in form.partition("{subject")[0] or bool(lead_in(entry).match(run.text)))


def _describe_option(draft: Unsettled[Ability], details: Details, run: Loose) -> None:
    entry = draft.entry
    linked = re.search(r"(with|for) \{option\}", template(entry))
    draft.change(option_text=re.sub(r"^(?:with|for) ", "", run.text, flags=re.I) if linked else run.text)
    if _misleading(details, run):
        draft.doubts.append(f"{quoted(run.text)} was not understood")
    if details.option:
        return
    words = tokens(run.text)
    hits = (hit for at in range(len(words)) for hit in phrases_of(entry, details.catalogue).at(words, at))
    likely = next((meaning.option for hit in hits for meaning in hit.meanings if meaning.role == "option"), None)
    likely = likely or option_for(entry, run.text, details.catalogue)
    if likely:
        details.option, details.options = likely, options_for(entry, run.text)
        options = sorted(details.options, key=lambda option: option is not likely)
        draft.vary({"option": option.key} for option in options)
        draft.assumed.append(f"{quoted(run.text)} was priced as {quoted(likely.name)}")
    elif entry.open_options:
        draft.assumed.append(f"{quoted(run.text)} was priced as a single sense")


def _unlisted(draft: Unsettled[Ability], details: Details, loose: Loose) -> None:
    """An item that the entry's list lacks, such as a kind of animal."""
    if details.source[loose.start : loose.end].strip().startswith("“"):
        draft.add([Adder(key="custom", label=loose.text, base=Fraction(0))])
        return
    others = [adder for adder in draft.entry.adders if adder.key.startswith("other")][::-1]
    if others and (loose.bracketed or loose.after in (":", ",")) and not _misleading(details, loose):
        draft.add(Adder(key=other.key, subject=loose.text) for other in others)
        draft.assumed.append(f"{quoted(loose.text)} is not a listed category, and came in as {others[0].name}")
        suspect_near_miss(draft, details, loose)
        return
    draft.add(Adder(key="custom", label=loose.text, base=Fraction(cost)) for cost in range(16))
    reason = f"{quoted(loose.text)} is not on the list of {draft.entry.name}: give the cost of the whole in front"
    (draft.unsure if loose.bracketed or loose.after in (":", ",") else draft.doubts).append(reason)


def _note(draft: Unsettled[Ability], details: Details, run: Loose) -> None:
    source = details.said(run)
    # A Complication's description can have figures, in brackets of its own: `Large (4m; +2 OCV for others)`.
    apart = details.source[run.start - 1] + details.source[run.end : run.end + 1] == "()"
    described = draft.entry.kind == "complication" and apart and not ROLL.search(source)
    made = [piece for piece in re.split("[,;]", source) if wholly_of(draft.entry, piece, details.catalogue)]
    if made:
        draft.doubts.append(f"{quoted(made[0].strip())} does not go with its other choices")
    elif not source.strip(" ,;") or described or (run.bracketed and not re.search(r"\d|^/", source)):
        draft.change(notes="\n".join(filter(None, [draft.readings[0].notes, run.text])))
        draft.remarks.append(f"{quoted(run.text)} was kept as a note, and costs nothing")
        suspect_near_miss(draft, details, run)
    else:
        draft.add([Adder(key="custom", label=run.text, base=Fraction(0))])
        draft.doubts.append(f"{quoted(run.text)} was not understood")
