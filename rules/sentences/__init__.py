"""What a Power does, in plain sentences made from its declared effects and never from its name."""

from rules.sentences.explaining import Explanation, explanations

__all__ = ["Explanation", "explanations"]
