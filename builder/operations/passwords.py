"""Mailing a link to someone who has forgotten their password."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from builder.accounts import mail
from builder.models import ResetRequest, User
from builder.operations.accounts import reset_path
from rules.core.fields import RefusedError

_MOST_REQUESTS = 3
_MINUTES = 30


@transaction.atomic
def mail_reset_links(email: str) -> None:
    """Anyone can ask, so requests are limited. Every address is counted, or a refusal would reveal an account."""
    ResetRequest.objects.filter(first_at__lt=timezone.now() - timedelta(minutes=_MINUTES)).delete()
    # In upper case, as `iexact` compares, so that every spelling of one address counts together.
    digest = salted_hmac("reset request", email.upper(), algorithm="sha256").hexdigest()
    ResetRequest.objects.get_or_create(address_digest=digest)
    if not ResetRequest.objects.filter(address_digest=digest, times__lt=_MOST_REQUESTS).update(times=F("times") + 1):
        raise RefusedError(
            f"No link was sent, as {_MOST_REQUESTS} have been asked for at that address in the last {_MINUTES} minutes."
            " Use the newest, ask again later, or ask this site’s owner for one."
        )
    for user in User.objects.filter(email__iexact=email):
        mail.send_reset(user, reset_path(user))
