"""Ways to act at the table, shared by the web and the browser tests."""

import re
from uuid import uuid4

from django.urls import reverse

from builder.models import Campaign, Character
from builder.models.play import Table
from builder.operations.characters import create_character
from builder.operations.play.performing import scene_of
from rules.build import Profile
from rules.formats.file import CharacterFile
from tests.cast import text_of
from tests.rules.making import build_of, stat


def built(owner, campaign, name, *abilities, kind=Character.Kind.PLAYER, **levels):
    """`levels` are bought on top of the starting Characteristics."""
    bought = (stat(key.rstrip("_"), each) for key, each in levels.items())
    build = build_of(*bought, *abilities, profile=Profile(name=name))
    return create_character(owner, CharacterFile(build=build), campaign, kind=kind)


def npc(gm, campaign, name, *abilities, **levels):
    return built(gm, campaign, name, *abilities, kind=Character.Kind.NPC, **levels)


def to_hit(real):
    return {"real-to-hit": real}


class Seat:
    """Sends what one person's screen sends."""

    def __init__(self, client, user, campaign):
        self.client, self.user, self.campaign = client, user, campaign

    def url(self, name, character=None):
        return reverse(name, args=[(character or self.campaign).pk])

    def press(self, route, do, character=None, **values):
        moment = Table.objects.filter(campaign=self.campaign).values_list("moment", flat=True).first() or 0
        return self.client.post(self.url(route, character), {"do": do, "token": uuid4().hex, "moment": moment} | values)

    def _done(self, response):
        assert response.status_code == 204, text_of(response)

    def do(self, do, **values):
        self._done(self.press("table-do", do, **values))

    def run(self, do, **values):
        self._done(self.press("table-run", do, **values))

    def play(self, character, do, **values):
        self._done(self.press("play-do", do, character, **values))

    def refusal(self, route, do, character=None, **values):
        response = self.press(route, do, character, **values)
        assert response.status_code == 409
        return response.content.decode()

    def page(self, character=None, **query):
        return self.client.get(self.url("play" if character else "table", character), query)

    def sees(self, character=None):
        return text_of(self.page(character))

    def board(self, character=None):
        """Every byte that a poll would bring."""
        url = self.url("play" if character else "table", character)
        return self.client.get(url, headers={"HX-Request": "true"}).content.decode()

    def stamp(self, character=None):
        return re.search(r'data-seen="(\w+)"', self.board(character))[1]

    def button(self, character, name):
        """The values that the roll button of this name sends."""
        found = re.search(
            rf'name="(roll|attack)"\s+value="([^"]+)"\s*>\s*<span>(?:Use |Cast )?{name}\b', self.board(character)
        )
        return {found[1]: found[2]}

    def roll(self, character, name, real="", **values):
        self.play(character, "roll", real=real, **self.button(character, name), **values)

    @property
    def scene(self):
        return scene_of(Campaign.objects.get(pk=self.campaign.pk), self.user)

    @property
    def last(self):
        return self.scene.recent[0]

    def add_to_fight(self, **copies):
        cast = {each.name: each.pk for each in self.campaign.characters.all()}
        self.run("add", side="foe", **{f"copies-{cast[name]}": number for name, number in copies.items()})

    def fighter(self, name):
        return next(who for who in self.scene.fight.combatants if who.name == name)

    def attack(self, attacker, target, real="9", **values):
        who = self.fighter(attacker)
        strongest = max(who.fighter.attacks, key=lambda attack: attack.dc)
        self.do("attack", who=who.id, attack=strongest.id, target=self.fighter(target).id, **to_hit(real), **values)

    def undo(self):
        self.run("undo", entry=self.scene.last_step().key)
