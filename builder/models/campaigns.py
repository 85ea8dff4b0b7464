import secrets
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from builder.models.accounts import User
from builder.storage.formats import rules_from
from rules.campaign import CampaignRules

INVITE_LIFE = timedelta(days=14)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def invite_expiry() -> datetime:
    return timezone.now() + INVITE_LIFE


class Campaign(models.Model):
    name = models.CharField(max_length=100)
    stored_rules = models.JSONField(default=dict)
    sheets_shared = models.BooleanField(default=False, help_text="Players may read each other's sheets.")
    library_stamp = models.CharField(max_length=40, default=new_token, help_text="New with each change to its library.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    def is_run_by(self, user: User) -> bool:
        return self.memberships.filter(user=user, is_gm=True).exists()

    @property
    def rules(self) -> CampaignRules:
        return rules_from(self.stored_rules)


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField(default=invite_expiry)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("invite", args=[self.token])

    @property
    def creates_accounts(self) -> bool:
        return self.made_by.is_owner or self.made_by.may_invite_newcomers
