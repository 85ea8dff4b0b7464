"""What a character has bought. `builder.storage.rows` turns these rows into a Build, and does all the writing."""

from typing import Any, ClassVar

from django.db import models

from builder.models.characters import Character
from rules.build import SECTION_NAMES, SECTIONS, Section
from rules.core.fields import MAX_LEVELS, MAX_LINE

_LEVELS_IN_RANGE = models.Q(levels__gte=-MAX_LEVELS, levels__lte=MAX_LEVELS)


class Ability(models.Model):
    """A Characteristic, Skill, Perk, Talent, maneuver, Power, Complication or piece of equipment.

    A framework, a list or a compound Power is the container of its members.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="abilities")
    ref = models.CharField(max_length=100, help_text="Its id in the Build, the same in every revision and export.")
    container = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="members")
    position = models.PositiveIntegerField()
    section = models.CharField(max_length=20, choices=list(SECTION_NAMES.items()))
    name = models.CharField(max_length=MAX_LINE, blank=True, help_text="What the player calls it.")
    key = models.CharField(max_length=100, help_text="Its entry in the catalogue.")
    option = models.CharField(max_length=100, blank=True, help_text="Which of the entry's options was chosen.")
    levels = models.IntegerField(default=0)
    details = models.JSONField(default=dict, help_text="The choices that have no column.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "ref"], name="one_ability_per_ref"),
            models.CheckConstraint(condition=models.Q(section__in=SECTIONS), name="ability_in_a_section"),
            models.CheckConstraint(condition=_LEVELS_IN_RANGE, name="ability_levels_in_range"),
        ]

    def __str__(self) -> str:
        return self.name or self.key


class SectionManager(models.Manager[Any]):
    """The abilities in one section of the sheet."""

    def __init__(self, section: Section) -> None:
        super().__init__()
        self.section = section

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(section=self.section)


class Characteristic(Ability):
    """STR, DEX, SPD and the rest. Its levels are what was bought above the starting value."""

    objects: ClassVar[SectionManager] = SectionManager("characteristics")

    class Meta:
        proxy = True


class Skill(Ability):
    """Something learned, such as Stealth, a language or Combat Skill Levels."""

    objects: ClassVar[SectionManager] = SectionManager("skills")

    class Meta:
        proxy = True


class Perk(Ability):
    """Standing in the world, such as money, rank or a Contact."""

    objects: ClassVar[SectionManager] = SectionManager("perks")

    class Meta:
        proxy = True


class Talent(Ability):
    """A rare knack, such as Combat Luck."""

    objects: ClassVar[SectionManager] = SectionManager("talents")

    class Meta:
        proxy = True


class Power(Ability):
    """A spell or other unusual ability, or a framework of them."""

    objects: ClassVar[SectionManager] = SectionManager("powers")

    class Meta:
        proxy = True


class Complication(Ability):
    """A trouble, such as being Hunted."""

    objects: ClassVar[SectionManager] = SectionManager("complications")

    class Meta:
        proxy = True


class Modifier(models.Model):
    """An Advantage or a Limitation."""

    ability = models.ForeignKey(Ability, models.CASCADE, related_name="modifiers")
    position = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=100, help_text="Its entry in the catalogue.")
    option = models.CharField(max_length=100, blank=True, help_text="Which of the entry's options was chosen.")
    levels = models.IntegerField(default=0)
    details = models.JSONField(default=dict, help_text="The choices that have no column.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ability", "position"], name="one_modifier_per_position"),
            models.CheckConstraint(condition=_LEVELS_IN_RANGE, name="modifier_levels_in_range"),
        ]

    def __str__(self) -> str:
        return self.key
