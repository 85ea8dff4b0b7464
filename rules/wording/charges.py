"""Charges as they are printed: `4 clips of 6 Continuing Charges lasting 1 Turn each`."""

from rules.build import Modifier
from rules.catalogue import Entry
from rules.costs.clips import CLIPS, clip_count, clips_of
from rules.wording.phrases import Phrase


def clips_text(entry: Entry, charges: Modifier) -> str:
    clips = clips_of(charges)
    return clips.label if clips and clips.label else f"{clip_count(entry, charges)} clips"


def charges_text(phrase: Phrase, modifier: Modifier) -> str:
    clips, lasting = phrase.take(CLIPS), phrase.take("continuing")
    words = [f"{clips_text(phrase.entry, modifier)} of"] if clips else []
    words.append(str(modifier.levels))
    words += [phrase.adder_text(adder) for kind in ("boostable", "recoverable") if (adder := phrase.take(kind))]
    if lasting:
        words.append("Continuing")
    if fuel := phrase.take("fuel"):
        words.append(phrase.adder_text(fuel))
    words.append("Charge" if modifier.levels == 1 else "Charges")
    if lasting:
        time = phrase.adder_option_text(lasting)
        words.append(f"lasting {time} each" if modifier.levels > 1 else f"lasting {time}")
    if phrase.take("charges-never-recover"):
        words.append("which Never Recovers" if modifier.levels == 1 else "which Never Recover")
    return " ".join(words)
