"""Whatever a player's two windows and a GM do, a breach shows as waived only if the GM waived that one.

The character buys only Blasts, so the test can work out each breach for itself: a die is 1 DC and costs 5 points.
"""

import re
from dataclasses import dataclass, field
from itertools import count

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from tests.desk import Desk, save_rules
from tests.web.sequences import ANY, WINDOWS, Session, one_of, search

RULES = {"total_points": 90, "cap_dc_limit": 8}
EXPERIENCE_PER_DC = 10
BUDGET = "budget"
DICE = st.integers(7, 11)


@dataclass(frozen=True)
class Breach:
    thing: str  # a Blast's id, or BUDGET
    figure: int
    over: int


@dataclass
class Waiver:
    breach: Breach
    ended: int | None = None

    def covers(self, breach):
        given = self.breach
        return given.thing == breach.thing and given.figure >= breach.figure and given.over >= breach.over


@dataclass
class Revision:
    number: int
    dice: dict
    breaches: dict
    submitted: int


@dataclass
class ReviewPage:
    """The GM's page, and the breaches that it was about when it was opened."""

    response: object
    breaches: dict
    waiting: Revision | None
    open: dict = field(default_factory=dict)  # by thing: what its Waive form sends
    waived: dict = field(default_factory=dict)  # by thing: the address that ends its waiver

    def __post_init__(self):
        listed = re.search(r'<ul class="findings">(.*?)</ul>', self.response.content.decode(), re.S)
        for item in re.findall(r"<li.*?</li>", listed[1] if listed else "", re.S):
            thing = BUDGET if "Overspent" in item else re.search(r'#ability-([^"]+)', item)[1]
            if "End this waiver" in item:
                self.waived[thing] = re.search(r'action="([^"]+)"', item)[1]
            else:
                self.open[thing] = re.search(r'name="finding" value="([^"]+)"', item)[1]


def dice_of(build, *, or_off=False):
    return {each.id: each.levels for each in build.abilities if each.key == "blast" and (or_off or not each.off)}


class Waiving(Session):
    def __init__(self, editor, gm_client):
        super().__init__(editor, gm_client)
        self.rules, self.experience, self.clock = dict(RULES), 0, count()
        self.waivers, self.waiting, self.approved = [], None, None

    def breaches(self, dice):
        cap = self.rules["cap_dc_limit"] + self.experience // EXPERIENCE_PER_DC
        figures = {blast: (number, cap) for blast, number in dice.items()}
        figures[BUDGET] = 5 * sum(dice.values()), self.rules["total_points"] + self.experience
        return {thing: Breach(thing, has, has - limit) for thing, (has, limit) in figures.items() if has > limit}

    def waived(self, breaches, revisions):
        """An ended waiver still covers the revisions that were submitted before it ended."""
        valid = [
            waiver
            for waiver in self.waivers
            if waiver.ended is None or any(each.submitted < waiver.ended for each in revisions)
        ]
        return {thing for thing, breach in breaches.items() if any(each.covers(breach) for each in valid)}

    def end_waivers(self, things):
        for waiver in self.waivers:
            if waiver.ended is None and waiver.breach.thing in things:
                waiver.ended = next(self.clock)

    def end_waivers_without_a_breach(self, build):
        self.end_waivers({each.breach.thing for each in self.waivers} - set(self.breaches(dice_of(build, or_off=True))))

    def give_waiver(self, breach):
        self.end_waivers({breach.thing})
        self.waivers.append(Waiver(breach))

    def review(self):
        breaches = self.waiting.breaches if self.waiting else self.breaches(dice_of(self.build))
        return ReviewPage(self.desk.get("review"), breaches, self.waiting)

    def edit(self, window, action, **values):
        before = self.build
        self.windows[window].send(action, **values)
        if self.windows[window].build != before:
            self.end_waivers_without_a_breach(before)

    def shown(self, window, which):
        return one_of(dice_of(self.windows[window].build, or_off=True), which)

    @initialize(dice=st.integers(9, 11))
    def start(self, dice):
        self.add_a_blast(0, dice)
        self.add_a_blast(1, 10)
        for which in range(2):
            self.waive(which, fresh=True)

    @precondition(lambda self: len(dice_of(self.build, or_off=True)) < 4)
    @rule(window=WINDOWS, dice=DICE)
    def add_a_blast(self, window, dice):
        self.edit(window, "add-written", text=f"Fire Bolt: Blast {dice}d6")

    @rule(window=WINDOWS, which=ANY, values=st.lists(DICE, min_size=1, max_size=2))
    def change_the_dice(self, window, which, values):
        if blast := self.shown(window, which):
            for dice in values:
                self.edit(window, "change", ability=blast, field="levels", value=dice)
                self.only_what_was_waived_shows_as_waived_on_the_draft()

    @rule(window=WINDOWS, which=ANY, how=st.sampled_from(["remove", "off", "on", "duplicate"]))
    def arrange(self, window, which, how):
        if blast := self.shown(window, which):
            self.edit(window, "arrange", ability=blast, how=how)

    @rule(window=WINDOWS, action=st.sampled_from(["undo", "redo"]))
    def undo_or_redo(self, window, action):
        self.windows[window].send(action)

    @precondition(lambda self: self.approved)
    @rule()
    def restore_the_approved_revision(self):
        before = self.build
        Desk(self.editor.client, self.editor.character).post("restore", self.approved.number)
        if self.build != before:
            self.end_waivers_without_a_breach(before)

    @rule(window=WINDOWS)
    def submit(self, window):
        self.end_waivers_without_a_breach(self.build)
        self.windows[window].send("submit")
        waiting, dice = self.editor.status.waiting, dice_of(self.build)
        if waiting and not (self.waiting and self.waiting.number == waiting.number):
            self.waiting = Revision(waiting.number, dice, self.breaches(dice), next(self.clock))

    @rule(which=ANY, fresh=st.booleans())
    def waive(self, which, fresh):
        self.page = page = self.review() if fresh else self.page
        if thing := one_of(page.open, which):
            if self.desk.post("waive", finding=page.open[thing], why="Just this").status_code == 200:
                self.give_waiver(page.breaches[thing])
            else:
                assert not fresh

    @precondition(lambda self: self.waiting)
    @rule(fresh=st.booleans())
    def approve(self, fresh):
        self.page = page = self.review() if fresh else self.page
        if page.waiting is None:
            return
        now_open = self.waiting.breaches.keys() - self.waived(self.waiting.breaches, [self.waiting])
        if self.desk.approve(page.waiting.number, page.response, reason="As it is").status_code == 200:
            assert page.waiting is self.waiting
            assert now_open <= page.open.keys(), "the GM was not shown all that this waives"
            for thing in sorted(now_open):
                self.give_waiver(page.breaches[thing])
            self.approved, self.waiting = self.waiting, None
        else:
            assert not fresh

    @rule(which=ANY)
    def end_a_waiver(self, which):
        page = self.review()
        if thing := one_of(page.waived, which):
            self.desk.client.post(page.waived[thing])
            valid = [each for each in self.waivers if each.covers(page.breaches[thing])]
            last = max(place for place, each in enumerate(self.waivers) if each is valid[-1])
            self.waivers = [
                each for place, each in enumerate(self.waivers) if place > last or each.breach.thing != thing
            ]

    @rule(points=st.sampled_from([5, 10, -10]))
    def award(self, points):
        if self.experience + points >= 0:
            self.end_waivers_without_a_breach(self.build)
            self.desk.award(points)
            self.experience += points

    @rule(change=st.sampled_from([("cap_dc_limit", 2), ("cap_dc_limit", -2), ("total_points", 20)]))
    def change_the_rules_or_change_them_back(self, change):
        name, by = change
        self.end_waivers_without_a_breach(self.build)
        self.rules[name] = RULES[name] + by if self.rules[name] == RULES[name] else RULES[name]
        save_rules(self.desk.client, self.campaign, **self.rules)

    @invariant()
    def only_what_was_waived_shows_as_waived_on_the_draft(self):
        now = self.editor.status
        dice = dice_of(now.draft.build)
        same = [each for each in (self.approved, self.waiting) if each and each.dice == dice]
        shown = {BUDGET if "Overspent" in each.what else each.abilities[0] for each in now.findings.waived}
        assert shown == self.waived(self.breaches(dice), same)
        assert len(now.findings.open) + len(shown) == len(self.breaches(dice))

    @precondition(lambda self: self.waiting)
    @invariant()
    def only_what_was_waived_shows_as_waived_on_the_waiting_revision(self):
        page = self.review()
        assert page.waived.keys() == self.waived(page.breaches, [self.waiting])
        assert page.open.keys() == page.breaches.keys() - page.waived.keys()


def test_a_breach_shows_as_waived_only_if_the_gm_waived_that_one(editor, desk, campaign):
    only_these = {"matching_complications": 0, "cap_attack_points_limit": "", "cap_dc_every": EXPERIENCE_PER_DC}
    save_rules(desk.client, campaign, **RULES, **only_these)
    search(lambda: Waiving(editor, desk.client), sequences=10, steps=25)
