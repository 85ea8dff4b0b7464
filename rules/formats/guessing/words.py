"""Text as whole words, without plurals or the words that say nothing."""

import re
from functools import lru_cache

from rules.build import Ability, bought

_FILLER = re.compile(
    r"\b(with|all|any|the|a|an|of|to|for|only|my|his|her|its|their|attacks?|combat|damage|rolls?|skills?)\b"
)
_SEPARATOR = re.compile(r"[,;/&]|\b(?:and|or)\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def words_in_order(text: str) -> tuple[str, ...]:
    plain = _FILLER.sub(" ", re.sub(r"hand.to.hand", "hth", text.casefold()))
    found = re.findall(r"(?<![+\d])\d+|[^\W\d_]+", plain)
    return tuple(filter(None, (re.sub("ives$", "ife", word).removesuffix("s") for word in found)))


def words(*texts: str) -> frozenset[str]:
    return frozenset(word for text in texts for word in words_in_order(text))


def phrases(ability: Ability) -> list[str]:
    """The things that an ability says it applies to. Its name is used only if it says nothing else."""
    listed = [adder.label for adder in bought(ability.adders) if adder.key == "custom"]
    for texts in ([ability.option_text, ability.subject, *listed], [ability.name, ability.label]):
        if found := [part.strip() for text in texts for part in _SEPARATOR.split(text) if words(part)]:
            return found
    return []
