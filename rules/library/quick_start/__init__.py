"""The guided path to a first character. All its state is in the Build, so it can be left, resumed and undone."""

from rules.library.quick_start.choosing import add, answer, begin, choose, give_up, lacks_everyman, tick, with_everyman
from rules.library.quick_start.offers import (
    ItemCard,
    Option,
    Question,
    by_category,
    card,
    cards,
    category_of,
    questions,
)
from rules.library.quick_start.people import PATRONS
from rules.library.quick_start.progress import Stage, stages
from rules.library.quick_start.surprises import surprise

__all__ = [
    "PATRONS",
    "ItemCard",
    "Option",
    "Question",
    "Stage",
    "add",
    "answer",
    "begin",
    "by_category",
    "card",
    "cards",
    "category_of",
    "choose",
    "give_up",
    "lacks_everyman",
    "questions",
    "stages",
    "surprise",
    "tick",
    "with_everyman",
]
