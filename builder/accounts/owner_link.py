"""The link that creates the site's owner. It follows from the secret, and works only while there is no owner."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from builder.models import User


def _token() -> str:
    return salted_hmac("narosia", "owner-link", algorithm="sha256").hexdigest()[:32]


def owner_path() -> str | None:
    return None if User.objects.filter(is_owner=True).exists() else reverse("create-owner", args=[_token()])


def is_open(token: str) -> bool:
    return constant_time_compare(token, _token()) and owner_path() is not None
