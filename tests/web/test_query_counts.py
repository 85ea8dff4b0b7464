from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from builder.models import Campaign, Character, User
from builder.operations import approval, ledger
from builder.operations.campaigns import join
from builder.operations.characters import create_character
from builder.queries.approval import approval_status
from rules.build import Ability, Build, Profile
from rules.checks.findings import digest
from rules.formats.file import CharacterFile
from tests.desk import save_rules

STRONG = Ability(id="1", section="characteristics", key="str", levels=15)


def add_to_the_party(campaign, gm, player):
    """A new player and an NPC; and for each player, characters with a history."""
    newcomer = User.objects.create_user(f"player-{User.objects.count()}")
    join(campaign, newcomer)
    file = CharacterFile(build=Build(profile=Profile(name="Hero"), experience=3, abilities=(STRONG,)))
    create_character(gm, file, campaign, kind=Character.Kind.NPC)
    for owner in (newcomer, player):
        character = create_character(owner, file, campaign)
        approval.submit(character)
        approval.approve(character, 1, gm, reason="Strong", seen=digest(approval_status(character).sheet.findings))
        ledger.award([character], gm, 2, "The ford")
        approval.comment(character, gm, "Good")
        if owner == newcomer:
            ledger.grant(character, gm, "Nightvision", "A boon")
            approval.submit(character)
    return character


def test_no_page_takes_more_queries_as_the_party_grows(signed_in, gm, player, campaign):
    Campaign.objects.update(sheets_shared=True)
    first = add_to_the_party(campaign, gm, player)
    gms, players = signed_in(gm), signed_in(player)
    shared = ["/", campaign.get_absolute_url()]
    shared += [reverse(name, args=[first.pk]) for name in ("sheet", "review", "ledger", "compare")]
    own = [reverse(name, args=[campaign.pk]) for name in ("award-party", "campaign-rules", "party-pdf", "gm-sheet-pdf")]
    own += [reverse("party", args=[campaign.pk]) + f"?show={each}" for each in ("now", "approved", "npcs")]
    pages = [(gms, url) for url in shared + own] + [(players, url) for url in shared]

    def counts():
        found = {}
        for client, url in pages:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            found[client is gms, url] = len(queries)
        with CaptureQueriesContext(connection) as queries:
            assert save_rules(gms, campaign, confirm=False, total_points=175).context["effects"]
        return found | {"effects": len(queries)}

    first.notices.all().delete()  # opening a page clears its news, once
    player.notices.create(text="Welcome")  # a paged list that is empty takes one query fewer
    gms.get(campaign.get_absolute_url())  # and the library is read once
    small = counts()
    for _ in range(3):
        add_to_the_party(campaign, gm, player)
    assert counts() == small
