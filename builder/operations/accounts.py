"""Making an account, getting back into it, handing the site over, and leaving for good."""

from axes.utils import reset
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from builder.models import Campaign, User
from builder.operations.campaigns import delete_campaign, end_membership, join, tell_gms
from builder.operations.locks import lock_characters, locked_campaign
from builder.operations.notices import tell
from builder.queries.access import campaigns_of
from rules.core.fields import RefusedError


@transaction.atomic
def create_account(user: User, campaign: Campaign | None = None) -> None:
    try:
        user.save()
    except IntegrityError:
        raise RefusedError("Someone else got there first. Reload the page and try again.") from None
    if campaign:
        join(campaign, user)


def set_email(user: User, email: str) -> None:
    User.objects.filter(pk=user.pk).update(email=email)


def let_invite_newcomers(user: User, *, allowed: bool) -> None:
    User.objects.filter(pk=user.pk).update(may_invite_newcomers=allowed)


def reset_path(user: User) -> str:
    """It lapses when the password or the email address changes, or at the next sign-in."""
    return reverse(
        "reset", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )


def forget_failures(user: User) -> None:
    reset(username=user.username.casefold())


@transaction.atomic
def hand_over(owner: User, heir: User) -> None:
    stepped_down = User.objects.filter(pk=owner.pk, is_owner=True).update(is_owner=False, may_invite_newcomers=True)
    if not stepped_down or not User.objects.filter(pk=heir.pk).update(is_owner=True):
        raise RefusedError("The people on this site have just changed, so nothing was done.")
    tell([heir], f"{owner} made you the owner of this site.", reverse("people"))


@transaction.atomic
def delete_account(user: User) -> None:
    """Their characters go with it. A GM's work passes to another, and what they wrote for others stays, unsigned."""
    if User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_owner=True):
        raise RefusedError("A site needs its owner. Hand it over first.")
    for campaign in campaigns_of(user).order_by("pk"):
        with locked_campaign(campaign) as current:
            if current.memberships.exclude(user=user).exists():
                end_membership(current, user, user)
                tell_gms(current, f"{user} left {current}, and deleted their account and their characters.", but=[user])
            else:
                theirs = current.characters.standing_alone().filter(owner=user)
                lock_characters(theirs)
                theirs.delete()  # first, or each would be released only to be deleted
                delete_campaign(current, user)
    forget_failures(user)
    lock_characters(user.characters.standing_alone())
    User.objects.filter(pk=user.pk).delete()
