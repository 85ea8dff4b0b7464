"""Makes the abilities of a file safe to store."""

from collections.abc import Iterator
from dataclasses import replace

from rules.build import Ability, Build, Choice, Modifier
from rules.build.companions import throughout
from rules.build.profile import with_held_back
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue, Entry, adder_entry, adders_of, option_of
from rules.catalogue.validation import Ids, check_companions, check_depth
from rules.formats.carrying.used import with_entries_of, without_unused
from rules.formats.file import CharacterFile, check_file


def vetted_file(file: CharacterFile, into: CampaignRules | None) -> CharacterFile:
    """Refused if it is past the limits. It may name entries of the campaign whose rules are `into`."""
    lent = with_entries_of(file.rules, into)
    file = replace(file, rules=without_unused(lent, file.build, file.rules))
    catalogue = file.rules.ruleset
    check_companions(file.build)
    file = replace(file, build=throughout(file.build, lambda build: _vetted_build(build, catalogue)))
    check_file(file, catalogue)
    return file


def _vetted_build(build: Build, catalogue: Catalogue) -> Build:
    def vetted_alone(ability: Ability) -> Ability:
        return vetted((ability,), Ids(catalogue), catalogue)[0]

    picks = tuple(with_held_back(each, vetted_alone) for each in build.profile.picks)
    abilities = vetted(build.abilities, Ids(catalogue), catalogue)
    return replace(build, profile=replace(build.profile, picks=picks), abilities=abilities)


def vetted(abilities: tuple[Ability, ...], ids: Ids, catalogue: Catalogue, depth: int = 1) -> tuple[Ability, ...]:
    """With safe ids, and marked where a cost would be a guess."""
    safe = []
    for ability in abilities:
        check_depth(depth)
        entry = catalogue.abilities.get(ability.key)
        doubt = ability.unpriced or (next(_doubts(ability, entry, catalogue), "") if entry else "")
        given = ids.give(ability.id)
        safe.append(
            replace(ability, id=given, unpriced=doubt, members=vetted(ability.members, ids, catalogue, depth + 1))
        )
    return tuple(safe)


def _doubts(choice: Choice, entry: Entry, catalogue: Catalogue) -> Iterator[str]:
    stated = choice.base is not None or choice.per_level is not None
    if isinstance(choice, Modifier) and choice.value is not None:
        return
    if entry.options and not (stated or entry.open_options or option_of(entry, choice)):
        if choice.option:
            yield f"{entry.name} has no option “{choice.option}”"
        elif entry.house:
            pass  # taken before the GM gave it options
        elif any((option.base, option.per_level) != (entry.base, entry.per_level) for option in entry.options):
            yield f"{entry.name} needs an option, such as “{entry.options[0].key}”"
    offered = adders_of(entry, choice)
    for adder in choice.adders:
        yield from _doubts(adder, adder_entry(offered, adder.key), catalogue)
    for modifier in choice.modifiers:
        yield from _doubts(modifier, catalogue.modifier_entry(entry, modifier.key), catalogue)
