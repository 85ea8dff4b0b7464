"""What the catalogue or the player says of an entry, for whatever no effect describes."""

from collections.abc import Iterator

from rules.catalogue import adder_entry
from rules.catalogue.effects.figures import OwnWordsEffect
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced
from rules.wording.phrases import Phrase, bracketed


def as_sentence(text: str) -> str:
    """With a capital and a full stop."""
    text = text.strip()
    if not text:
        return ""
    stop = "" if text.endswith((".", "!", "?")) else "."
    return text[0].upper() + text[1:] + stop


def count_text(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _unsaid(phrase: Phrase) -> list[str]:
    """The choices that the phrase has not placed."""
    entry, choice, placed = phrase.entry, phrase.choice, set(phrase.placed)
    found = []
    if not placed & {"option", "senses"}:
        found.append(phrase.fill("{option}"))
    one_level = entry.is_modifier and choice.levels == 1
    if entry.levels_name and choice.levels and not one_level and not placed & {"n", "+n", "dice"}:
        found.append(f"{entry.levels_name}: {phrase.fill('{n}')}")
    if "subject" not in placed:
        found.append(choice.subject)
    if "adders" not in placed:
        found += phrase.adder_texts()
    return [*found, *phrase.multipliers()]


def _described(phrase: Phrase, comment: str = "") -> str:
    entry = phrase.entry
    text = (entry.summary or entry.name) if entry.plain is None else phrase.fill(entry.plain)
    if not text:
        return ""
    return as_sentence(bracketed(text.removesuffix("."), [*_unsaid(phrase), comment], apart=True))


def ability_text(item: Priced, *, dice_told: bool = False) -> str:
    ability = item.ability
    if item.entry.custom:
        words = ability.notes or ability.label or ability.subject
        return f"In its own words: “{' '.join(words.split())}”" if words else "The GM says what it does."
    phrase = Phrase(item.entry, ability, item.catalogue)
    if dice_told:
        phrase.fill("{dice}")  # marks the dice as placed, so that they are not told again
    return _described(phrase)


def modifier_sentence(valued: Valued) -> str:
    entry, modifier, catalogue = valued.entry, valued.modifier, valued.setting.catalogue
    kind = "Advantage" if valued.value > 0 else "Limitation"
    if not entry.custom and entry.effect(OwnWordsEffect) is None:
        text = _described(Phrase(entry, modifier, catalogue), modifier.comment)
        return text if entry.summary or entry.plain is not None else f"{kind}: {text}"
    label = "" if modifier.label == entry.name else modifier.label
    typed = dict.fromkeys(filter(None, (label, modifier.option_text, modifier.subject, modifier.comment)))
    words = "; ".join(typed) or Phrase(entry, modifier, catalogue).fill("{option}")
    return f"{kind}: “{words}”." if words else f"The GM says what its custom {kind} does."


def extras(valued: Valued) -> Iterator[str]:
    """A modifier's adders and its own modifiers: `both hands`, `throughout`."""
    phrase = Phrase(valued.entry, valued.modifier, valued.setting.catalogue)
    yield from phrase.adder_texts()
    yield from phrase.multipliers()


def untold_adders(valued: Valued) -> str:
    """Of a modifier that is told through the Power's numbers: the adders that declare no effect."""
    phrase = Phrase(valued.entry, valued.modifier, valued.setting.catalogue)
    phrase.adders = [each for each in phrase.adders if not adder_entry(phrase.offered, each.key).effects]
    texts = [each for each in phrase.adder_texts() if each]
    return as_sentence(f"{valued.entry.name}: {'; '.join(texts)}") if texts else ""
