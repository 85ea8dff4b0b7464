"""The rules' dataclasses as JSON columns."""

import json
from functools import lru_cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from rules.build import Ability, Build, Original, Profile
from rules.campaign import CampaignRules
from rules.sheet import Sheet

T = TypeVar("T")


class Stored(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self._adapter = TypeAdapter(kind)

    def dump(self, value: T) -> Any:
        return self._adapter.dump_python(value, mode="json", exclude_defaults=True)

    def load(self, stored: Any) -> T:
        return self._adapter.validate_python(stored)


ABILITY = Stored(Ability)
BUILD = Stored(Build)
ORIGINALS = Stored(dict[str, Original])
PROFILE = Stored(Profile)
RULES = Stored(CampaignRules)
SHEET = Stored(Sheet)


@lru_cache(maxsize=64)
def _rules(text: str) -> CampaignRules:
    return RULES.load(json.loads(text))


def rules_from(stored: Any) -> CampaignRules:
    """Equal rules as one object, which `rules.memo` can compare at a glance."""
    return _rules(json.dumps(stored))
