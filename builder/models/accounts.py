import re
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower


class Users(UserManager["User"]):
    def called(self, name: str) -> "models.QuerySet[User]":
        """In any case, since phones capitalise a name. `iexact` would not do: to SQLite, É is no capital of é."""
        return self.filter(username__iregex=rf"\A{re.escape(name)}\Z")

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.filter(username=username).first() or self.called(username or "").get()


class User(AbstractUser):
    is_owner = models.BooleanField(default=False)
    may_invite_newcomers = models.BooleanField(default=False, help_text="Their invite links can create accounts.")

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="one_name_in_any_case"),
            models.UniqueConstraint(fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner"),
        ]


class ResetRequest(models.Model):
    """How often a password link has lately been asked for at one email address, which may have no account."""

    address_digest = models.CharField(max_length=64, unique=True)
    first_at = models.DateTimeField(auto_now_add=True, db_index=True)
    times = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.address_digest
