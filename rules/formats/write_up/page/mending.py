"""Makes one text of two where a line was wrapped, and tells a word's own hyphen from a printer's."""

import re

from rules.catalogue import Catalogue
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.vocabulary import known_words
from rules.formats.write_up.page.layouts import word_list
from rules.wording.words import unquoted

NUMBERED = re.compile(r"(?:\d{1,6}[fvum]?\s)?(?:[\d.]{1,20}|[a-l])\)\s[^\W\d]")

_HYPHENATED = word_list("hyphenated")
_WORD = r"[^\W\d_]{1,30}"
_HYPHEN = re.compile(rf"\b({_WORD})([-‐‑\xad])(\s*)(?=({_WORD}))")
_WRAPS = re.compile(r"[,;] *[\r\n]|[a-z] *[\r\n]\s{0,20}[a-z]")
_WRAPS_TO_A_HYPHEN = 20  # a printer who breaks words does so more often than this


def hyphens_in(text: str, catalogue: Catalogue) -> dict[tuple[str, str], bool]:
    """For the halves of each broken word, whether its hyphen is its own, if the rest of the text shows that."""
    found, words = _HYPHEN.findall(text.lower()), known_words(catalogue) | set(re.findall(_WORD, text.lower()))
    broken = {(first, second) for first, _, gap, second in found if gap.strip(" ")}
    shown = {(first, second): False for first, mark, _, second in found if mark == "\xad" or first + second in words}
    shown |= {(first, second): True for first, mark, gap, second in found if mark != "\xad" and not gap}
    breaks_words = any(shown.get(halves) is False for halves in broken)
    if not breaks_words and len(_WRAPS.findall(text)) >= _WRAPS_TO_A_HYPHEN * len(broken - shown.keys()):
        return dict.fromkeys(broken, True)
    return {halves: shown[halves] for halves in broken & shown.keys()}


def mended(before: str, after: str, setting: Setting) -> str:
    """Two texts as one, with any word that the break had parted made whole."""
    broken, rest = re.search(rf"(-?)({_WORD})-$", before[-40:]), re.match(_WORD, after)
    if broken and rest:
        first, second, known = broken[2].lower(), rest[0].lower(), known_words(setting.catalogue)
        # A printer's hyphen seldom follows a whole word, but short words are syllables too.
        is_word = first in _HYPHENATED or (first in known and (len(first) > 3 or second in known))
        is_own = setting.hyphens.get((first, second), is_word or rest[0].istitle() or broken[1])
        return (before if is_own and first + second not in known else before[:-1]) + after
    signed = before.endswith(("+", " -", "(-")) and is_open(before)
    sized = before.endswith("-") and after.startswith("point")
    tight = (before.endswith(("/", "(")) and not before.endswith(" w/")) or after[0] in ",;:)" or signed or sized
    return before + ("" if tight else " ") + after


def open_brackets(text: str) -> int:
    bare = unquoted(text)
    return bare.count("(") + bare.count("[") - bare.count(")") - bare.count("]")


def is_open(text: str) -> bool:
    """Whether a bracket or a quotation is still to be closed."""
    return open_brackets(text) + bool(NUMBERED.match(text)) > 0 or text.count("“") > text.count("”")
