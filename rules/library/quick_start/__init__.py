"""The guided path to a first character. All its state is in the Build, so it can be left, resumed and undone."""

from rules.library.quick_start.choosing import add, answer, begin, choose, give_up, tick, with_everyman
from rules.library.quick_start.offers import Card, Option, Question, by_shelf, card, cards, questions, shelf
from rules.library.quick_start.people import PATRONS
from rules.library.quick_start.progress import Stage, stages
from rules.library.quick_start.surprises import surprise

__all__ = [
    "PATRONS",
    "Card",
    "Option",
    "Question",
    "Stage",
    "add",
    "answer",
    "begin",
    "by_shelf",
    "card",
    "cards",
    "choose",
    "give_up",
    "questions",
    "shelf",
    "stages",
    "surprise",
    "tick",
    "with_everyman",
]
