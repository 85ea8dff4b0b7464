"""A player is sent the same bytes whatever the GM has prepared. `test_routes` shuts them out of its pages."""

import io
import zipfile

from django.urls import reverse

from tests.cast import text_of
from tests.encounters import Prepared
from tests.web.play.test_secrets import replayed as replayed


def test_nothing_sent_to_a_player_depends_on_an_encounters_name_notes_or_rewards(replayed, campaign, ayla, orc):
    def evening(head, seat, secret):
        name, coins, unused = secret
        for each in unused:
            Prepared(head.client, campaign, each).add("creature-troll", 2)
        prepared = Prepared(head.client, campaign, name)
        prepared.add(orc, 2)
        prepared.describe(coins, notes=f"{name} is a trap.", experience=len(name))
        prepared.try_some()
        seat.witness.look(None)
        for page in ("campaign", "treasure", "library"):
            seat.witness.seen.append(text_of(seat.client.get(reverse(page, args=[campaign.pk]))))
        prepared.start()
        seat.witness.look(None)
        head.undo()
        prepared.start()
        head.run("end")
        prepared.post("no-rewards", prepared.stored.runs.first().pk)
        seat.witness.look(None)

    secrets = (("Ambush", "", ()), ("The abbot's betrayal", "9 gold", ("Next week",)))
    (plain, _), (rich, log) = (replayed(ayla, evening, each) for each in secrets)
    for first, second in zip(plain, rich, strict=True):
        assert first == second
    assert "betrayal" in str(log)
    assert "Orc 2" in str(rich)


def test_only_a_gms_data_download_holds_encounters(ambush, head, seat, orc):
    ambush.add(orc)
    ambush.describe(notes="The abbot did it.")

    def holds_it(client):
        archive = zipfile.ZipFile(io.BytesIO(client.get(reverse("download-data")).getvalue()))
        return any(b"The abbot did it." in archive.read(name) for name in archive.namelist())

    assert (holds_it(head.client), holds_it(seat.client)) == (True, False)
