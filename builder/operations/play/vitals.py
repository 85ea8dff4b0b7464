"""Each character's PlayState. Those who share a companion's sheet share its row."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from builder.models import Character
from builder.models.play import PlayState
from builder.queries.roster import split_ref
from builder.storage.formats import VITALS
from rules.play import Condition
from rules.play.condition import Vitals

FRESH = Vitals(Condition())


def for_a_copy(vitals: Vitals) -> Vitals:
    """Unhurt and with nothing on, but with the same spells prepared."""
    return Vitals(Condition(prepared=vitals.condition.prepared, spell_lists=vitals.condition.spell_lists))


def stored_vitals(characters: Iterable[Character]) -> dict[str, Vitals]:
    """By ref."""
    found = {}
    states = PlayState.objects.filter(character__in=[each.pk for each in characters])
    for pk, stored in states.values_list("pk", "stored"):
        vitals = VITALS.load(stored)
        found[str(pk)] = replace(vitals, others={}) if vitals.others else vitals
        found |= {f"{pk}/{key}": each for key, each in vitals.others.items()}
    return found


def store_vitals(vitals: Mapping[str, Vitals], stored: Mapping[str, Vitals]) -> None:
    """Only the rows that differ."""
    changed = {split_ref(ref)[0] for ref, after in vitals.items() if after != stored.get(ref, FRESH)}
    for row in sorted(changed):
        sharing = {
            split_ref(ref)[1]: each for ref, each in vitals.items() if split_ref(ref)[0] == row and each != FRESH
        }
        first = sharing.pop("", FRESH)
        PlayState.objects.update_or_create(
            character_id=int(row), defaults={"stored": VITALS.dump(replace(first, others=sharing))}
        )
