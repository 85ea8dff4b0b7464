"""A campaign's kinds of magic."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.build import Scope
from rules.core.fields import MAX_MODIFIERS, Key, Line, Positive, strict
from rules.core.text import caseless

NO_SYSTEM = "none"  # in `Ability.magic_system`: the player says that it belongs to none, whatever it rolls
MAX_SYSTEMS = 100
_MOST_FORMER_SUBJECTS = 20

ModifierKeys = Annotated[tuple[Key, ...], Field(max_length=MAX_MODIFIERS)]


@strict
@dataclass(frozen=True)
class Requirement:
    """A spell takes at least one of these modifiers. A new spell starts with the first.

    Here and among the forbidden, `focus` is any Focus and `focus/oaf` only that option.
    """

    any_of: ModifierKeys


@strict
@dataclass(frozen=True, kw_only=True)
class MagicSystem:
    key: Key
    name: Line
    unofficial: bool = False
    skill: Key = ""  # the casting Skill's entry; empty for none
    subject: Line = ""  # of that Skill, as in Power: Essence Shaping
    former_subjects: Annotated[tuple[Line, ...], Field(max_length=_MOST_FORMER_SUBJECTS)] = ()  # these still count
    characteristic: Key = ""  # what a newly bought casting Skill rolls on; empty is its entry's first
    needs_roll: bool = False  # every spell takes Requires A Roll, on the casting Skill
    divisor: Positive | None = None  # None: the campaign's spell divisor
    required: Annotated[tuple[Requirement, ...], Field(max_length=MAX_MODIFIERS)] = ()
    forbidden: ModifierKeys = ()
    talent: Key = ""  # the entry of a Talent or a Perk that casters need
    ceiling: Positive | None = None  # on a spell's Active Points
    ceiling_follows_skill: bool = False  # the ceiling is for each point of the casting Skill's roll

    @property
    def skill_scope(self) -> Scope:
        """What a spell's Requires A Roll is tied to."""
        return Scope(subjects=(self.subject,)) if self.subject else Scope(entries=(self.skill,))

    def has_subject(self, subject: str) -> bool:
        return any(caseless(subject) == caseless(each) for each in (self.subject, *self.former_subjects))

    def is_casting_skill(self, key: str, subject: str) -> bool:
        return key == self.skill and (not self.subject or self.has_subject(subject))

    def is_rolled_by(self, scope: Scope) -> bool:
        return any(map(self.has_subject, scope.subjects)) if self.subject else self.skill in scope.entries

    def succeeding(self, old: "MagicSystem") -> "MagicSystem":
        """A new subject for the same Skill is a rename, so those who have the old one are still casters."""
        if self.skill != old.skill or not self.subject:
            return self
        former = [each for each in (*old.former_subjects, old.subject) if each and not self.has_subject(each)]
        return replace(self, former_subjects=tuple(former[-_MOST_FORMER_SUBJECTS:]))


def system_with_key(systems: tuple[MagicSystem, ...], key: str) -> MagicSystem | None:
    return next((each for each in systems if each.key == key), None)


def with_system(systems: tuple[MagicSystem, ...], new: MagicSystem) -> tuple[MagicSystem, ...]:
    """In the place of the one with its key, or else at the end."""
    if system_with_key(systems, new.key) is None:
        return (*systems, new)
    return tuple(new.succeeding(each) if each.key == new.key else each for each in systems)
