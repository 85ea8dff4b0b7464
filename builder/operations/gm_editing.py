"""A player lets one GM edit their character, until they or the GM take that back or leave."""

from django.urls import reverse

from builder.models import Character, JournalEntry, Notice, User
from builder.operations.locks import locked_campaign, locked_in_campaign
from builder.operations.notices import tell
from rules.core.fields import RefusedError


def let_gm_edit(character: Character, membership_id: int | None) -> None:
    """With None, nobody but its player may."""
    if character.campaign is None or not character.answers_to_a_gm:
        raise RefusedError(f"{character} has no GM.")
    with locked_campaign(character.campaign) as campaign, locked_in_campaign(character) as current:
        if membership_id == current.gm_editor_id:
            return
        player, former = current.owner, current.gm_editor
        chosen = campaign.memberships.filter(pk=membership_id or 0, is_gm=True).exclude(user=player).first()
        if membership_id and chosen is None:
            raise RefusedError(f"That person is not a GM of {campaign}.")
        Character.objects.filter(pk=current.pk).update(gm_editor=chosen)
        editor = reverse("editor", args=[current.pk])
        Notice.objects.filter(character=current, path=editor).delete()
        if former:
            current.journal.create(user=player, what=f"Stopped {former.user} editing", state=JournalEntry.State.SETTLED)
            tell([former.user], f"{player} no longer lets you edit {current}.", about=current)
        if chosen:
            what, mark = f"Let {chosen.user} edit", JournalEntry.OPENED_TO_GM
            current.journal.create(user=player, what=what, field=mark, state=JournalEntry.State.SETTLED)
            tell([chosen.user], f"{player} lets you edit {current}.", editor, about=current)


def tell_of_gm_edit(character: Character, user: User) -> None:
    """Once until the player reads it, and not by mail, since every keystroke is an edit."""
    if character.owner_id != user.pk and character.lets_gm_edit(user):
        text, path = f"{user} has edited {character}.", reverse("history", args=[character.pk])
        Notice.objects.update_or_create(
            user_id=character.owner_id, character=character, path=path, defaults={"text": text}
        )
