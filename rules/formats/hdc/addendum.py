"""A last note, in words that a player can read, for what an `.hdc` has no field for. An import reads it back."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.build import MAX_COINS, Ability, Build, Pick, Profile, kind_name
from rules.campaign import CampaignRules
from rules.campaign.kind_rules import rules_for
from rules.campaign.magic import MAX_SYSTEMS, with_system
from rules.campaign.npcs import for_npc
from rules.catalogue.validation import Ids
from rules.core.fields import MAX_ABILITIES, RefusedError
from rules.core.numbers import plain, read_number
from rules.formats.hdc.magic import system_in, system_lines
from rules.formats.hdc.template_reading import costs_in, costs_line
from rules.formats.hdc.template_writing import unwritten_costs
from rules.formats.vetting import vetted
from rules.formats.write_up import read_write_ups

_HEADING = "From the Narosia character builder"
_NPC = "An NPC, with no budget"
_SWITCHED_OFF = "\n\nSwitched off\n\n"  # version 0.2.0 wrote their write-ups after this
_MOST_LINES = MAX_ABILITIES + MAX_SYSTEMS + 10  # one for each template or system, and a few
_COINS = r"(\d[\d,]{0,12}) (gold|silver|copper|bit)s?"
_LINE = re.compile(
    r"Patron: (?P<patron>.+)"
    rf"|Purse: (?P<purse>(?:{_COINS}(?:, )?)+)"
    r"|Starting silver received: (?P<advanced>-?\d{0,9}(?:\.\d{1,3}|[¼½¾⅓⅔])|-?\d{1,9})"
    r"|Spell costs are divided by (?P<divisor>[1-9]\d{0,4})"
    rf"|(?P<npc>{_NPC})"
    r"|(?P<kind>.{1,100}?) template: (?P<name>.*?)(?P<unofficial> \(unofficial\))?"
)


def with_addendum(build: Build, rules: CampaignRules) -> Profile:
    profile = build.profile
    lines = [" ".join(line.split()) for line in _lines(profile, rules)]
    lines += system_lines(build, rules)
    if unwritten := unwritten_costs(build, rules):
        lines.append(costs_line(unwritten))
    return replace(profile, notes=(*profile.notes, "\n".join([_HEADING, *lines]))) if lines else profile


def _lines(profile: Profile, rules: CampaignRules) -> Iterator[str]:
    for pick in profile.picks:
        if pick.template:
            yield f"{kind_name(pick.kind)} template: {pick.name}" + (" (unofficial)" if pick.unofficial else "")
    if profile.patron.strip():
        yield f"Patron: {profile.patron}"
    if coins := str(profile.purse):
        yield f"Purse: {coins}"
    if profile.purse.advanced:
        yield f"Starting silver received: {plain(profile.purse.advanced)}"
    if rules.npc:
        yield _NPC
    if rules.spell_divisor > 1:
        yield f"Spell costs are divided by {rules.spell_divisor}"


def without_addendum(build: Build, rules: CampaignRules, ids: Ids) -> tuple[Build, CampaignRules]:
    """Whatever in it is not understood, such as a line that the player has added, stays in the notes."""
    profile, notes = build.profile, build.profile.notes
    at = next((index for index in reversed(range(len(notes))) if _HEADING in notes[index]), None)
    if at is None:
        return build, rules
    before, _, addendum = notes[at].rpartition(_HEADING)
    lines, _, off = addendum.partition(_SWITCHED_OFF)
    left = [before]
    for line in lines.split("\n", _MOST_LINES):
        if costs_in(line):  # they are read with the template
            continue
        if len(rules.magic_systems) < MAX_SYSTEMS and (system := system_in(line.strip())):
            rules = replace(rules, magic_systems=with_system(rules.magic_systems, system))
        elif not (said := _LINE.fullmatch(line.strip())):
            left.append(line)
        elif said["npc"]:
            rules = for_npc(rules)
        elif said["divisor"]:
            rules = replace(rules, spell_divisor=int(said["divisor"]))
        else:
            profile = _with_line(profile, said)
    pasted: tuple[Ability, ...] = ()
    if off:
        try:
            pasted = tuple(replace(each.ability, off=True) for each in read_write_ups(off, rules_for(build, rules)))
        except RefusedError:
            left.append(_SWITCHED_OFF + off)
    kept = [*notes[:at], "\n".join(left).strip(), *notes[at + 1 :]]
    while kept and not kept[-1]:
        kept.pop()
    profile = replace(profile, notes=tuple(kept))
    return replace(build, profile=profile, abilities=(*build.abilities, *vetted(pasted, ids, rules.ruleset))), rules


def _with_line(profile: Profile, said: re.Match[str]) -> Profile:
    if said["patron"]:
        return replace(profile, patron=said["patron"])
    if said["advanced"]:
        return replace(profile, purse=replace(profile.purse, advanced=read_number(said["advanced"])))
    if said["purse"]:
        had = {coin: min(MAX_COINS, int(count.replace(",", ""))) for count, coin in re.findall(_COINS, said["purse"])}
        gold, silver, copper, bits = (had.get(coin, 0) for coin in ("gold", "silver", "copper", "bit"))
        return replace(profile, purse=replace(profile.purse, gold=gold, silver=silver, copper=copper, bits=bits))
    # It names no library item, since nothing tells which of the abilities came from one.
    kind = said["kind"].lower().replace(" ", "-")
    pick = Pick(id=str(len(profile.picks)), item="", kind=kind, name=said["name"], unofficial=bool(said["unofficial"]))
    return replace(profile, picks=(*profile.picks, pick))
