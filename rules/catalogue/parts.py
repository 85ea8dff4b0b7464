"""The addresses of options and adders, such as `healing/resurrection`, by which a campaign restricts them."""

from collections.abc import Iterator

from rules.build import Choice, bought
from rules.catalogue import Entry, adder_entry, adders_of, nested, option_of

Parts = Iterator[tuple[str, tuple[str, ...]]]  # each address, with the names from the entry down to the part


def _addressed(*path: Entry) -> tuple[str, tuple[str, ...]]:
    return "/".join(each.key for each in path), tuple(each.name for each in path)


def parts_offered(entry: Entry) -> Parts:
    """An option and an adder that have one key, as a Flash's Sense Groups do, have one address."""
    for option in (*entry.options, *entry.retired_options):
        yield _addressed(entry, option)
    for adder in nested([*entry.adders, *(adder for option in entry.options for adder in option.adders)]):
        yield _addressed(entry, adder)
        for option in adder.options:
            yield _addressed(entry, adder, option)


def parts_chosen(entry: Entry, choice: Choice) -> Parts:
    """A whole group counts as all that is in it, and one of its members as the group."""
    if option := option_of(entry, choice):
        yield _addressed(entry, option)
    offered = adders_of(entry, choice)
    for adder in bought(choice.adders):
        kind = adder_entry(offered, adder.key)
        groups = [group for group in nested(offered) if any(each.key == kind.key for each in nested(group.adders))]
        for part in (kind, *groups, *nested(kind.adders)):
            yield _addressed(entry, part)
        if option := option_of(kind, adder):
            yield _addressed(entry, kind, option)
