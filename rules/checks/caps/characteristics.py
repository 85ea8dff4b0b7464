"""The caps that a campaign sets on single Characteristics, and those that a template moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.build import Build
from rules.campaign import CampaignRules, Cap
from rules.campaign.extra_characteristics import characteristic_names
from rules.campaign.template_maxima import TemplateMaxima, moved_maximum, taken_by
from rules.checks.caps.table import CAPS, CapRow, Totals


def rows_in(rules: CampaignRules) -> Iterator[tuple[CapRow, Cap]]:
    """`CAPS`, and then a row for each other Characteristic that has a cap. Its own cap rises as the shared one does."""
    own = rules.characteristic_caps
    for row in CAPS:
        cap = row.cap_in(rules)
        yield row, replace(cap, limit=own[row.key]) if row.key in own else cap
    if not own:
        return
    for key, name in characteristic_names(rules).items():
        if key in own and all(row.key != key for row in CAPS):
            tallies = Totals.characteristic if key in rules.ruleset.characteristics else Totals.extra_characteristic
            yield CapRow(key, name, "", partial(tallies, key=key)), Cap(own[key])


def cap_for(row: CapRow, cap: Cap, experience: int, taken: Sequence[TemplateMaxima]) -> int | None:
    limit = cap.at(experience)
    return None if limit is None else moved_maximum(limit, row.key, (each for each in taken if each.moves_caps))


def characteristic_cap(key: str, build: Build, rules: CampaignRules) -> int | None:
    """For this character, at its experience and with its templates."""
    taken = taken_by(build.profile, rules.template_maxima)
    return next((cap_for(row, cap, build.experience, taken) for row, cap in rows_in(rules) if row.key == key), None)
