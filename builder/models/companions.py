from functools import cached_property

from django.db import models
from django.urls import reverse

from builder.models.accounts import User
from builder.models.characters import Character, EditorFeatures
from rules.campaign import standard_ruleset
from rules.catalogue.effects.companions import CompanionEffect, Role


class Companion(Character):
    """One of the companions in a character's Build. It has rows of its own, so that the same pages serve it.

    It is written only as part of its keeper, whose `owner` and `campaign` it repeats.
    """

    keeper = models.ForeignKey(
        Character, models.CASCADE, related_name="companions", help_text="The hero or NPC that it is part of."
    )
    ref = models.CharField(max_length=100, help_text="Its id in the keeper's Build.")
    owner_ref = models.CharField(max_length=100, blank=True, help_text="The companion that owns it, if one does.")
    ability_ref = models.CharField(max_length=100, help_text="Its owner's ability that pays for it.")
    position = models.PositiveIntegerField()
    matching_complications = models.PositiveIntegerField(default=0)

    features = EditorFeatures(quick_start=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["keeper", "ref"], name="one_companion_per_ref")]

    def can_be_edited_by(self, user: User) -> bool:
        return self.keeper.deleted_at is None and self.keeper.can_be_edited_by(user)

    @property
    def answers_to_a_gm(self) -> bool:
        return self.keeper.answers_to_a_gm

    @cached_property
    def paid_for_by(self) -> Character:
        """Its owner in the game: its keeper, or another companion."""
        return self.keeper.companions.get(ref=self.owner_ref) if self.owner_ref else self.keeper

    @cached_property
    def role(self) -> Role:
        paying = self.paid_for_by.abilities.values_list("key", flat=True).get(ref=self.ability_ref)
        effect = standard_ruleset().abilities[paying].effect(CompanionEffect)
        assert effect
        return effect.role

    @property
    def way_back(self) -> str:
        """To the ability that pays for it, in its owner's editor."""
        return reverse("editor", args=[self.paid_for_by.pk], query={"open": self.ability_ref})
