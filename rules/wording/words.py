"""Text as the reader compares it: one spelling of each character, brackets kept whole, and words that matter."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.core.fields import MAX_LINE, printable

GAP = "\x00"  # stands where something has been read out of a text; no pasted text holds it
NUMBER = (
    r"(?:(?:\d{1,9} )?(?:1/(?:10|[2348])|2/3|3/4)(?![\d.])|\d{1,3}(?:,\d{3}){1,30}(?!\d)|\d{0,9}\.\d{1,6}|\d{1,99})"
)
_COUNTS = dict(
    zip(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], range(1, 11), strict=True)
)
_COUNTS |= {"twelve": 12, "a dozen": 12, "sixteen": 16, "twenty": 20, "thirty-two": 32}
COUNT = rf"\d{{1,5}}|{'|'.join(_COUNTS)}"
ROLL = re.compile(r"(?<![\w+/.-])(\d{1,6}) ?(?:-|or less)(?![\w-])", re.I)
INCHES = re.compile(r'\d"|^[^“]*\d”')
DICE = re.compile(r"(?<![\w/.])\+?(?:(\d{1,6})?( ?1/2|\.5) ?d6|(\d{0,6})d6)(?: ?([+-]) ?(1d3|1)(?![\w/]))?(?!\w)", re.I)

_SAME = str.maketrans(
    dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", " - ")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u200b\u2060\ufeff")
    | {"⁄": "/", "×": "x", "±": "+/-", "\u2028": "\n", "\u2029": "\n", "\x85": "\n"}
)
_TOKEN = re.compile(
    r"(?P<quoted>“[^“”]*”)|(?P<mark>[,;:()\x00]|(?<= )-(?= ))|(?P<sign>\+/-|(?<![^\W_])[+-](?=[\d.]))|"
    rf"(?P<number>{NUMBER})|(?P<word>hand.to.hand|non.combat|d6|[^\W\d_]+(?:'[^\W\d_]+)?|[%>])",
    re.I,
)
_UNSAID = {"a", "an", "the", "of", "to", "with", "and", "for", "is", "in", "on"}
_SYNONYMS = {
    "armour": "armor",
    "classe": "class",
    "defence": "defense",
    "endurance": "end",
    "kilometer": "km",
    "kilometre": "km",
    "licence": "license",
    "meter": "m",
    "metre": "m",
    "pt": "point",
    "red": "ed",
    "rpd": "pd",
    "versu": "vs",
}


class Token(NamedTuple):
    word: str
    start: int
    end: int
    number: Fraction | None
    opens: bool  # the first after a comma, a bracket or the like
    depth: int  # of brackets


def normal(text: str) -> str:
    """One spelling for each fraction, dash, ligature and space."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", printable(text.replace("\f", "\n").replace("\v", "\n")))
    text = re.sub(r"\xad(?=\n)", "-", text).replace("\xad", "")
    text = re.sub(r"(?<=[(; ])—(?=[\d¼-¾])|(?<=\d)—(?![\w ])", "-", text)
    # A PDF gives -1½ as `-11/2`.
    return re.sub(r"(?<=[+-]\d)-?(?=[13]/[24]\b)", " ", unicodedata.normalize("NFKC", text).translate(_SAME))


def count_of(text: str) -> int:
    """Of what `COUNT` matches."""
    return int(text) if text.isdigit() else _COUNTS.get(text.lower(), 1)


@lru_cache(maxsize=256)
def number_of(text: str) -> Fraction:
    if text.isdigit():
        return Fraction(int(text))
    return sum(map(Fraction, text.replace(",", "").split()), Fraction(0))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    word = word.casefold().replace("'", "")
    if not word.isalnum() and len(word) > 1:
        return "hth" if word.startswith("hand") else "noncombat"
    if word.endswith("s") and not word.endswith("ss") and (len(word) > 3 or word in ("dcs", "pts")):
        word = word[:-1]
    return _SYNONYMS.get(word, word)


@lru_cache(maxsize=256)
def tokens(text: str) -> Sequence[Token]:
    found, opens, depth = [], True, 0
    for match in _TOKEN.finditer(text):
        said, kind = match[0], match.lastgroup
        if kind == "mark":
            opens = True
            if said == "(":
                depth += 1
            elif said == ")" and depth:
                depth -= 1
        elif kind != "word" or said.casefold() not in _UNSAID:
            word, number = said, None
            if kind == "word":
                word = _stem(said)
            elif kind == "number":
                number = number_of(said)
                word = str(number)
            found.append(Token(word, match.start(), match.end(), number, opens, depth))
            opens = False
    return found


@lru_cache(maxsize=4096)
def key(text: str) -> tuple[str, ...]:
    """What two ways of writing the same thing have in common."""
    return tuple(token.word for token in tokens(normal(text)))


@lru_cache(maxsize=64)
def masked(text: str) -> str:
    """The text with all that stands inside brackets or quotation marks blanked out, and as long as before."""
    depth, kept = 0, []
    for part in re.split(r"([()])", unquoted(text)):
        if part == ")" and depth:
            depth -= 1
        kept.append("_" * len(part) if depth else part)
        if part == "(":
            depth += 1
    return "".join(kept)


def unquoted(text: str) -> str:
    """The text with what is quoted blanked out."""
    return re.sub(r"“[^“”]*”", lambda match: "_" * len(match[0]), text) if "“" in text else text


def split(text: str, at: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Each separator outside brackets, with the piece that follows it."""
    start, separator = 0, ""
    for match in at.finditer(masked(text)):
        yield separator, text[start : match.start()]
        start, separator = match.end(), match[0]
    yield separator, text[start:]


def find(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """The first outside brackets, else the first that is not quoted."""
    found = pattern.search(masked(text)) or pattern.search(unquoted(text))
    return found and pattern.match(text, found.start())


def cut(text: str, match: re.Match[str]) -> str:
    return f"{text[: match.start()]}{GAP}{text[match.end() :]}"


def tidy(text: str) -> str:
    """Free text without the punctuation and the quotation marks that stood around it."""
    text = " ".join(re.sub(r"\([\s\x00,;]*\)|\x00", " ", text).split()).strip(" ,;:")
    text = text.removeprefix("- ").removesuffix(" -")
    return (text[1:-1] if re.fullmatch(r"“[^“”]*”", text) else text)[:MAX_LINE]
