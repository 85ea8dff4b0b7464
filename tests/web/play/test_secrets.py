"""The same evening is played twice, with only a secret changed. A player must be sent the same bytes both times."""

import random
import re
from dataclasses import replace

import pytest
from django.db import transaction

from builder.models import Campaign
from builder.models.play import LogEntry
from builder.operations.campaign_rules import change_rules
from builder.operations.editing import Edit, edit
from builder.operations.play import cards, performing
from builder.queries.played import played
from rules.build import Adder
from tests.rules.making import armour, build_of, buy, mod, stat, weapon
from tests.table import Seat, built, npc, to_hit

_TIME = re.compile(r"<time.*?</time>", re.DOTALL)

BOLT = buy("blast", name="Bolt", levels=4)
DAGGER = weapon("Dagger", 1, extra="half-die-for-10")
GLARE = buy("flash", name="Glare", levels=3)
WITHER = buy("drain", name="Wither", levels=2, modifiers=(mod("penetrating", levels=1),))
DREAD = buy("mental-blast", name="Dread", levels=2)
CLUB = weapon("Club", 1, key="blast")

# Too tough to Stun or fell, slower than Ayla, and of the same SPD: all that the table would see is alike.
PLAIN = (stat("stun", 300), stat("body", 100), stat("con", 90), CLUB)
WARDED = (
    *(stat(key, 2) for key in ("ocv", "dcv", "dmcv", "dex", "int", "rec", "end", "pd", "ed")),
    stat("stun", 400),
    stat("body", 150),
    stat("con", 95),
    replace(CLUB, name="Maul", levels=2, modifiers=(mod("charges", levels=9),)),
    armour("Hide", 4),
    buy(
        "damage-negation", adders=tuple(Adder(key=f"{kind}-dcs", levels=2) for kind in ("physical", "energy", "mental"))
    ),
    buy("damage-reduction"),
    buy("knockback-resistance", levels=6),
    buy("flash-defense", levels=2),
    buy("power-defense", levels=5, modifiers=(mod("impenetrable", levels=1),)),
    buy("mental-defense", levels=3),
    buy("endurance-reserve"),
)


class Watched(Seat):
    """Every press starts the server's dice afresh, and is followed by all that the player can fetch."""

    def __init__(self, seat, witness):
        super().__init__(seat.client, seat.user, seat.campaign)
        self.witness = witness

    def press(self, *args, **values):
        performing._random.seed(len(self.witness.seen))
        answer = super().press(*args, **values)
        self.witness.look(answer if self.user == self.witness.seat.user else None)
        return answer


class Witness:
    def __init__(self, seat, character):
        self.seat, self.character, self.seen = seat, character, []

    def look(self, answer):
        log = self.seat.client.get(self.seat.url("table-log")).content.decode().partition("<main")[2]
        text = f"{answer and (answer.status_code, answer.content)} {log}"
        text = _TIME.sub("", text + self.seat.board() + self.seat.board(self.character))
        for at, key in enumerate(LogEntry.objects.filter(public=True).order_by("pk").values_list("key", flat=True)):
            text = text.replace(key, f"entry {at}")
        self.seen.append(text.splitlines())


@pytest.fixture
def replayed(monkeypatch, head, seat):
    """Plays an evening and takes it back. Gives what the player was sent, and the GM's log."""
    monkeypatch.setattr(performing, "_random", random.Random())

    def run(character, evening, secret):
        witness = Witness(seat, character)
        with transaction.atomic():
            evening(Watched(head, witness), Watched(seat, witness), secret)
            log = [entry.lines for entry in head.scene.log]
            transaction.set_rollback(True)
        return witness.seen, log

    return run


@pytest.mark.parametrize("high", [False, True])
def test_nothing_sent_to_a_player_depends_on_an_npcs_numbers(replayed, gm, player, campaign, high):
    change_rules(campaign, {"cards": True, "roll_high": high})
    Campaign.objects.update(sheets_shared=True)
    ayla = built(player, campaign, "Ayla", BOLT, DAGGER, GLARE, WITHER, DREAD, dex=20, end=99, pd=50, ed=50)
    ogre = npc(gm, campaign, "Ogre")
    good, bad = ("16", "4") if high else ("5", "17")
    punch = played(ayla).fighter.attacks[0].id

    def evening(head, seat, abilities):
        build = build_of(*abilities)
        edit(ogre, gm, lambda draft: Edit(replace(draft, build=replace(build, profile=draft.build.profile)), "Armed"))
        head.run("options", hit_locations="on", knockback="on")
        head.run("start-night", present=[player.pk])
        seat.do("pick", story="cavalry", rules="kryptonite")
        head.roll(ogre, "INT", good)
        seat.roll(ayla, "INT", bad, contest=f"resist:{seat.last.key}")
        head.add_to_fight(Ayla=1, Ogre=1)
        head.run("correct", who="2", what="ocv", amount=5)
        head.run("begin")
        # Anyone can see who is knocked off their feet, so the ogre is off them already.
        seat.do("attack", who="1", attack=punch, drawn_for=punch, maneuver="trip", target="2", **to_hit(good))
        seat.do("apply-maneuver", who="1")
        head.run("correct", who="1", what="left", amount=2)
        for attack, real in [(BOLT, ""), (BOLT, "14/4"), (DAGGER, "6 5"), (GLARE, ""), (WITHER, ""), (DREAD, "7")]:
            seat.do("attack", who="1", attack=attack.id, target="2", **to_hit(good))
            if attack is DAGGER:
                seat.do("play-rules", card="cavalry.kryptonite", on="attack:1", choice="penetrating")
            if attack is WITHER:
                seat.refusal("table-do", "damage", real="8")
            seat.refusal("table-do", "damage", real="1 1 1 1 1")
            seat.do("damage", real=real, knockback=["in-the-air", "zero-gravity"])
            head.run("correct", who="1", what="left", amount=2)
        head.run("correct", who="2", what="pd", amount=2)
        seat.do("attack", who="1", attack=BOLT.id, target="2", **to_hit(bad))
        seat.do("next")
        head.run("options")
        head.do("attack", who="2", attack=CLUB.id, target="1", **to_hit(good))
        head.do("damage")
        head.undo()
        head.do("drop")
        head.do("next")
        seat.do("next")
        head.do("recover", who="2")
        head.run("end")
        seat.witness.seen.append(seat.client.get(seat.url("odds", ayla), {"foe": ogre.pk}).content)

    (plain, plain_log), (warded, warded_log) = (replayed(ayla, evening, each) for each in (PLAIN, WARDED))
    for first, second in zip(plain, warded, strict=True):
        assert first == second
    for words in ("Damage Negation leaves", "After Flash Defense", "After Power Defense", "knocked back"):
        assert words in str(warded_log)
        assert words not in str(warded)
    assert plain_log != warded_log


def test_an_npc_that_is_healed_aided_or_casts_gives_no_number_away(replayed, gm, player, campaign):
    mend, might = buy("healing", levels=3, adjusts=("body",)), buy("aid", levels=3, adjusts=("stun",))
    ayla, ogre = built(player, campaign, "Ayla", mend, might, dex=20), npc(gm, campaign, "Ogre")

    def evening(head, seat, size):
        ward = buy(
            "resistant-protection", name=f"Ward {size}", amounts={"pd": size}, modifiers=(mod("costs-endurance"),)
        )
        build = build_of(stat("body", size), ward)
        edit(ogre, gm, lambda draft: Edit(replace(draft, build=replace(build, profile=draft.build.profile)), "Armed"))
        head.add_to_fight(Ayla=1, Ogre=1)
        head.run("adjust", who="2", how="lose", what="body", amount=size)
        head.run("begin")
        for power in (mend, might):
            seat.do("use", who="1", power=power.id, target="2", **{"real-effect": "6 5 4"})
            head.run("correct", who="1", what="left", amount=2)
        seat.do("next")
        head.do("use", who="2", power=ward.id)
        head.do("impose", who="2", name="Slowed", figure="ocv", amount=-size, times=size + 1, span="Turn")
        head.do("next")
        seat.do("next")
        head.do("switch-off", who="2", key=ward.id)

    (small, small_log), (large, large_log) = (replayed(ayla, evening, size) for size in (2, 9))
    assert small == large
    assert small_log != large_log


def test_an_area_a_block_a_grab_or_an_abort_gives_no_number_away(replayed, gm, player, campaign):
    area = mod("area-of-effect", option="radius", levels=8, adders=(Adder(key="selective"),))
    ball = buy("blast", name="Ball", levels=4, modifiers=(area,))
    ayla = built(player, campaign, "Ayla", ball, dex=20, ocv=10, end=99, pd=50, ed=50, pre=90)
    ogre, punch = npc(gm, campaign, "Ogre"), played(ayla).fighter.attacks[0].id
    lucky_hide = armour("Scales", 3, modifiers=(mod("requires-a-roll", option="11-roll"),))

    def evening(head, seat, abilities):
        build = build_of(*abilities)
        edit(ogre, gm, lambda draft: Edit(replace(draft, build=replace(build, profile=draft.build.profile)), "Armed"))
        head.add_to_fight(Ayla=1, Ogre=2)
        head.run("begin")
        seat.do("attack", who="1", attack=ball.id, target=["2", "3"], **{"real-to-hit-2": "5", "real-to-hit-3": "18"})
        head.run("rule-hit")
        head.do("dive", who="2", metres=2, **{"real-dive": "18"})
        seat.do("damage", condition=[lucky_hide.id])
        head.do("defend", who="3", key="block")
        head.run("correct", who="1", what="left", amount=2)
        # A player's say on the Block is not taken, and it needs a 3.
        seat.do("attack", who="1", attack=punch, drawn_for=punch, maneuver="grab", target="3", **{"real-block": "3"})
        head.run("rule-hit")
        seat.do("apply-maneuver", who="1")
        seat.do("presence", who="1", target=["2"])
        seat.do("let-go", who="1")

    secrets = (PLAIN, (*WARDED, lucky_hide, stat("str", 5)))
    (plain, plain_log), (warded, warded_log) = (replayed(ayla, evening, each) for each in secrets)
    for first, second in zip(plain, warded, strict=True):
        assert first == second
    for words in ("rolls for Scales", "Damage Negation leaves", "OCV 5, DCV 5"):
        assert words in str(warded_log)
        assert words not in str(warded)
    assert "fails to Block it" in str(plain_log)


def test_spd_and_dex_show_only_in_whose_phase_it_is(replayed, ayla, orc):
    """Ayla has DEX 20, and wins the DEX Roll that a tie calls for."""

    def evening(head, seat, numbers):
        head.add_to_fight(Ayla=1, Orc=2)
        for what, amount in numbers.items():
            head.run("correct", who="2", what=what, amount=amount)
        head.run("begin")
        seat.do("hold", who="1")
        seat.do("next")

    slow, quick = {"spd": 2, "initiative": 11, "dex_roll": 0}, {"spd": 7, "initiative": 20, "dex_roll": 0}
    first, second = (replayed(ayla, evening, numbers)[0] for numbers in (slow, quick))
    assert first == second
    assert "Ayla’s Phase" in str(second)


def test_nothing_sent_to_a_player_depends_on_anothers_hand(monkeypatch, replayed, ayla, player, campaign):
    """Unshuffled, the cards that the GM picks are among those that the player would pick or draw."""
    monkeypatch.setattr(cards, "shuffled", list)
    change_rules(campaign, {"cards": True})

    def evening(head, seat, rules):
        for way in ("pick", "draw"):
            head.run("start-night", present=[player.pk])
            head.do("pick", story="cavalry", rules=rules)
            seat.do(way, story="cavalry", rules="success")
            seat.refusal("table-do", "play-rules", card="cavalry.wake-up", on=f"character:{ayla.pk}")
            head.do("play-story", card=f"cavalry.{rules}")
            head.run("overrule", entry=head.last.key)
            head.run("end-night")

    first, *others = (replayed(ayla, evening, rules)[0] for rules in ("success", "get-up", "kryptonite"))
    assert others == [first, first]
