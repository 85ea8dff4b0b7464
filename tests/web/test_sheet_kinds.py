"""Vehicles, bases, computers and automata on the site."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.models import Character
from builder.operations.approval import submit
from builder.operations.characters import create_character
from builder.queries.approval import approval_status
from rules.build import Original
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.migrating import migrated_back_to
from tests.rules.making import build_of, buy, stat
from tests.table import Seat

KINDS = ("vehicle", "base", "computer", "ai", "automaton")


def begin(client, kind, **values):
    response = client.post(f"{reverse('new-character')}?kind={kind}", {"name": "Gull"} | values)
    assert response.status_code == 302, text_of(response)
    return Editor(client, Character.objects.latest("pk"))


def offered(editor, query="", section="powers"):
    response = editor.client.get(reverse("search", args=[editor.character.pk]), {"q": query, "section": section})
    return {line.offer.entry.key for line in response.context["listing"] if line.offer}


@pytest.fixture
def client(signed_in, player):
    return signed_in(player)


def test_a_lone_vehicle_grows_with_its_size(client):
    cart = begin(client, "vehicle")
    cart.set_values(Size=4, STR=35)
    cart.set_values(Size=5)
    assert (cart.characteristic("STR").own, cart.characteristic("BODY").own) == (40, 15)
    assert (cart.sheet.points.spent, cart.sheet.points.available) == (30, 150)
    cart.do("undo")
    assert (cart.sheet.kind.key, cart.characteristic("STR").own) == ("vehicle", 35)


def test_in_a_campaign_only_a_gms_stands_alone(client, signed_in, gm, campaign):
    ship = begin(signed_in(gm), "vehicle", campaign=campaign.pk)
    assert (ship.character.kind, ship.sheet.part("skills").rows) == (Character.Kind.NPC, ())
    assert "Gull" in text_of(ship.client.get(reverse("npcs", args=[campaign.pk])))
    assert "Everyman" not in text_of(ship.page(section="skills"))
    assert "silver to start" not in text_of(ship.page(section="equipment"))
    refused = client.post(f"{reverse('new-character')}?kind=vehicle", {"name": "Gull", "campaign": campaign.pk})
    assert (list(refused.context["form"].errors), Character.objects.count()) == (["campaign"], 1)
    assert client.get(reverse("new-character"), {"kind": "cloud"}).status_code == 404


@pytest.mark.parametrize("kind", KINDS)
def test_every_page_opens_and_says_nothing_of_a_persons_looks(client, kind):
    editor = begin(client, kind)
    for ability in ("", "Blast 4d6", "Flight 10m", "Radar (Radio Group)", "Stealth", "+5 CON", "+2 PD"):
        if ability:
            editor.write(ability)
        names = ("sheet", "stat-block", "review", "odds", "play", "export-hdc", "export-json")
        for name in names if ability in ("", "+2 PD") else ():
            assert client.get(reverse(name, args=[editor.character.pk])).status_code == 200, name
    assert client.get(reverse("pdf", args=[editor.character.pk]), {"edition": "gm"}).content.startswith(b"%PDF")
    about = text_of(editor.page(section="about"))
    assert "Background" in about
    seen = about + text_of(client.get(editor.character.get_absolute_url()))
    assert [word for word in ("Height in", "200 cm", "Quick Start", "Maxima", "Patron") if word in seen] == []
    assert ("Hit Locations" in seen) == ("STUN" in seen) == (kind == "automaton")


def test_quick_start_is_refused(client):
    response = begin(client, "base").post("surprise")
    assert (response.status_code, "this is a base" in text_of(response)) == (422, True)


def test_the_search_offers_what_belongs(client, editor):
    base, mind, golem = (begin(client, kind) for kind in ("base", "ai", "automaton"))
    assert {"grounds", "location"} <= offered(base, section="perks") - offered(editor, section="perks")
    assert "program" in offered(mind, "program") - offered(base, "program") - offered(editor, "program")
    assert "scholar" in offered(editor, "scholar") - offered(mind, "scholar")
    assert "con" in offered(golem, "con") - offered(base, "con")
    assert {"automaton", "does-not-bleed", "no-hit-locations"} == offered(golem) - offered(editor)
    assert "does-not-bleed" in offered(editor, "does not bleed")


def test_their_own_entries_can_be_written_out(client):
    keep, mind = begin(client, "base"), begin(client, "computer")
    for text in ("Location: Distant", "Grounds (x8 the area)", "+3 Size"):
        keep.write(text)
    mind.write("Program: Plot a course")
    assert (keep.sheet.points.spent, keep.characteristic("Size").own, keep.sheet.findings) == (10 + 3 + 6, 3, ())
    assert [(row.key, row.cost) for row in mind.sheet.part("talents").rows] == [("program", 1)]


@pytest.mark.django_db(transaction=True)
def test_what_0_2_0_took_for_a_person_becomes_what_its_template_says(signed_in, player, gm, campaign, character):
    def approved(name, template, *abilities):
        build = build_of(*abilities)
        kept = {"CHARACTER": Original(attributes={"TEMPLATE": template})}
        file = CharacterFile(build=replace(build, profile=replace(build.profile, name=name)), hdc=kept)
        made = create_character(player, file, campaign)
        submit(made)
        made.revisions.update(state="approved")
        return made

    mind = approved("Mind", "builtIn.Computer6E.hdt", stat("int", 5), stat("str", 3), buy("stealth"))
    golem = approved("Golem", "builtIn.Automaton6E.hdt", stat("ego", 4))
    hero = approved("Hero", "builtIn.Superheroic6E.hdt", stat("ego", 4))
    editor = Editor(signed_in(player), mind)
    editor.set_values(DEX=12)
    with migrated_back_to("0013_treasure"):
        pass
    editor.do("undo")

    statuses = [approval_status(Character.objects.get(pk=each.pk)) for each in (mind, golem, hero)]
    assert [each.as_approved for each in statuses] == [True] * 3
    assert [(each.sheet.kind.key, each.approved.sheet.kind.key, each.sheet.points.spent) for each in statuses] == [
        ("computer", "computer", 11),
        ("automaton", "automaton", 8),
        ("character", "character", 4),
    ]
    assert [each.what for each in editor.sheet.findings] == ["STR is not for a computer"]
    editor.set_values(STR=0)
    assert (editor.sheet.points.spent, editor.sheet.findings, len(editor.sheet.characteristics)) == (8, (), 7)


@pytest.mark.parametrize(("kind", "gauges"), [("vehicle", ["BODY"]), ("base", ["BODY"]), ("ai", [])])
def test_it_takes_its_turn_in_a_fight(signed_in, gm, campaign, character, kind, gauges):
    head = Seat(signed_in(gm), gm, campaign)
    thing = begin(head.client, kind, campaign=campaign.pk)
    assert [each.name for each in head.page(thing.character).context["gauges"]] == gauges
    assert head.client.get(reverse("npcs", args=[campaign.pk])).status_code == 200
    assert "Gull" in text_of(head.client.get(reverse("party", args=[campaign.pk]), {"show": "npcs"}))
    head.add_to_fight(Wren=1, Gull=1)
    head.run("begin")
    for _ in range(3):
        assert "Gull" in head.sees()
        assert head.page(thing.character).status_code == 200
        head.do("next")


def test_a_copy_and_an_import_into_a_campaign_keep_the_kind(signed_in, gm, campaign):
    client = signed_in(gm)
    keep = begin(client, "base")
    keep.write("Location: Distant")
    keep.set_values(Size=6, PD=6)
    client.post(reverse("copy", args=[keep.character.pk]))
    for name in ("export-hdc", "export-json"):
        upload = SimpleUploadedFile(f"keep.{name[7:]}", client.get(reverse(name, args=[keep.character.pk])).content)
        client.post(reverse("import"), {"uploads": upload, "campaign": campaign.pk})
    sheets = [approval_status(each).sheet for each in Character.objects.all()]
    assert [(each.kind.key, each.points.spent, each.findings) for each in sheets] == [("base", 28, ())] * 4


def test_write_ups_are_pasted_at_the_kinds_costs(client):
    cart = begin(client, "vehicle")
    page = client.post(reverse("paste", args=[cart.character.pk]), {"text": "+2 Size\nFlight 20m, 250 Charges"})
    assert [preview.rows[0].cost for preview, _ in page.context["previews"]] == [10, 20]
