from rules.build import Profile
from rules.campaign.presets import NAROSIA
from rules.review.party import party_of, shares
from rules.sheet import make_sheet
from rules.sheet.wording import caps_text
from tests.rules.making import build_of, buy, sheet_of, stat


def member(name, *abilities, experience=0):
    return make_sheet(build_of(*abilities, profile=Profile(name=name), experience=experience), NAROSIA.rules)


def party():
    return party_of(
        [
            member("Ilsa", buy("stealth"), buy("blast", levels=9), buy("knowledge-skill", subject="Herbs")),
            member(
                "Borr",
                buy("stealth", levels=2),
                buy("knowledge-skill", subject="herbs"),
                buy("unluck", levels=1),
                buy("unluck", levels=3),
                experience=25,
            ),
        ]
    )


def test_each_is_measured_against_their_own_cap():
    row = next(row for row in party().measures if row.key == "dc")
    assert (caps_text(row.cells), [(cell.value, cell.over) for cell in row.cells]) == ("8 to 9", [(9, 1), (2, 0)])


def test_who_covers_a_skill_best_comes_first():
    assert [[(holder.name, holder.roll) for holder in row.holders] for row in party().skills] == [
        [("Ilsa", 11), ("Borr", 11)],
        [("Borr", 13), ("Ilsa", 11)],
    ]


def test_every_complication_is_a_hook():
    assert [(hook.name, hook.kind, hook.points) for hook in party().hooks] == [
        ("Borr", "Unluck", 15),
        ("Borr", "Unluck", 5),
    ]


def test_shares_fill_the_bar_exactly():
    thirds = shares(sheet_of(stat("str", 5), buy("stealth", levels=1), buy("blast", levels=1)))
    assert [(share.start, share.percent) for share in thirds] == [(0, 33), (33, 34), (67, 33)]


def test_nothing_spent_and_nobody_there():
    assert shares(sheet_of(stat("dex", -2))) == ()
    assert party_of([]).measures == ()
