"""The History line of a change to a character's picks. It names whatever came with the change."""

from collections.abc import Iterator

from builder.operations.editing import Edit
from builder.storage.rows import Draft
from rules.build import Build, Profile
from rules.core.numbers import plain
from rules.effects.equipment import price_text, silver_in
from rules.library.picks import by_id, copy_id


def pick_edit(draft: Draft, build: Build, what: str, pick_id: str = "") -> Edit:
    """`pick_id` is the pick that `what` names, if the character had it before."""
    old, new = draft.build.profile, build.profile
    parts = [what, *_other_picks(draft.build, build, pick_id), *coins_moved(old, new)]
    if (old.height_cm, old.weight_kg) != (new.height_cm, new.weight_kg):
        parts.append(f"now {plain(new.height_cm)} cm and {plain(new.weight_kg)} kg")
    return Edit(Draft(build, draft.rules), "; ".join(parts))


def _other_picks(before: Build, after: Build, named: str) -> Iterator[str]:
    picks, abilities = {pick.id: pick for pick in after.profile.picks}, by_id(after.abilities)
    others = [pick for pick in before.profile.picks if pick.id != named]
    yield from (f"gave up {pick.name}" for pick in others if pick.template and pick.id not in picks)
    for pick in (each for each in others if each.id in picks):
        # Overlaps that cost nothing, such as an Everyman Skill, are not mentioned.
        old = {each.entry: each.title for each in pick.overlaps if each.points}
        new = {each.entry: each.title for each in picks[pick.id].overlaps if each.points}
        if returned := [title for key, title in old.items() if key not in new and copy_id(pick.id, key) in abilities]:
            yield f"{pick.name} now gives {', '.join(returned)}"
        if held_back := [title for key, title in new.items() if key not in old]:
            yield f"{pick.name} now overlaps in {', '.join(held_back)}"


def coins_moved(old: Profile, new: Profile) -> Iterator[str]:
    advanced = new.purse.advanced - old.purse.advanced
    paid = silver_in(old.purse) + advanced - silver_in(new.purse)
    if advanced > 0:
        yield f"took {price_text(advanced)} to start"
    if paid > 0:
        yield f"paid {price_text(paid)}"
    if paid < 0:
        yield f"got {price_text(-paid)} back"
    if advanced < 0:
        yield f"returned {price_text(-advanced)} of the starting money"
