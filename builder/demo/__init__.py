"""A sample campaign, made by the same operations that its GM and its player would use."""

import secrets
import tomllib
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import count
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from builder.demo.bestiary import show_creatures
from builder.demo.companions import give_sheet
from builder.demo.encounters import prepare_encounters
from builder.demo.house_rules import demo_rules
from builder.models import Campaign, Character, Notice, User
from builder.operations import approval, ledger
from builder.operations.campaigns import create_campaign, join
from builder.operations.characters import create_character
from builder.operations.editing import Edit, edit
from builder.operations.party_property import add_share, begin_property
from builder.operations.treasure import give_parcel
from builder.queries.approval import approval_status
from builder.queries.libraries import library_for
from builder.queries.previews import read_pasted, with_pasted
from builder.storage.formats import PROFILE
from builder.storage.rows import Draft
from rules.build import Build, Purse
from rules.build.edits import copied
from rules.campaign.fresh_builds import fresh_build
from rules.checks.findings import digest
from rules.effects.equipment.money import funded
from rules.formats.file import CharacterFile
from rules.library import buy
from rules.library.quick_start import with_everyman
from rules.treasure import Lot, Parcel

ROLES = ("gm", "player", "newcomer")
Data = dict[str, Any]
_AWARDS = (
    (21, 4, "The crossing at Curlew Head"),
    (14, 6, "The bell under the water"),
    (14, -1, "Correction: the bell was worth 5"),
    (7, 5, "A night at the last inn"),
)
_HOARD = Parcel(
    coins=Purse(silver=121, copper=1),
    lots=(
        Lot(item="rapier", name="Rapier"),
        Lot(item="spyglass", name="Spyglass"),
        Lot(item="torch", name="Torch", count=6),
    ),
)


@dataclass(frozen=True)
class Demo:
    accounts: dict[str, dict[str, str]]  # by role: the username and the password
    campaign: Campaign
    characters: list[Character]  # the player's
    draft: Character


def _accounts() -> dict[str, dict[str, str]]:
    """Under names that nobody has, so that no account is ever taken over."""
    taken = {name.lower() for name in User.objects.values_list("username", flat=True)}
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    ending = next(each for each in endings if not any(f"demo-{role}{each}" in taken for role in ROLES))
    return {role: {"username": f"demo-{role}{ending}", "password": secrets.token_hex(8)} for role in ROLES}


def _buy(character: Character, text: str) -> None:
    def paste(draft: Draft) -> Edit:
        # Line by line, so that each roll is read against the Characteristics bought above it.
        for line in text.strip().splitlines():
            draft = with_pasted(draft, [copied(each.ability) for each in read_pasted(line, draft)])
        return Edit(draft, "Pasted write-ups")

    edit(character, character.owner, paste)


def _equip(character: Character, items: list[str]) -> None:
    library = library_for(character)

    def shop(draft: Draft) -> Edit:
        build = funded(draft.build, draft.rules)
        for item in items:
            build = buy(build, library[item], draft.rules)
        return Edit(Draft(build, draft.rules), "Bought equipment")

    edit(character, character.owner, shop)


def _with_everyman(draft: Draft) -> Edit:
    return Edit(Draft(with_everyman(draft.build, draft.rules), draft.rules), "Added the Everyman Skills")


def _built(data: Data, owner: User, campaign: Campaign, kind: str = Character.Kind.PLAYER) -> Character:
    profile = PROFILE.load(data["profile"] | {"player": owner.username})
    file = CharacterFile(build=Build(profile=profile, experience=data.get("experience", 0)))
    how = "Brought from an earlier game" if file.build.experience else "Created"
    character = create_character(owner, file, campaign, kind=kind, how=how)
    _buy(character, data["abilities"])
    edit(character, owner, _with_everyman)
    _equip(character, data["equipment"])
    return character


def _id_of(character: Character, name: str) -> str:
    return next(row.id for row in approval_status(character).sheet.rows() if row.name == name)


def _add_companions(character: Character, companions: list[Data], gm: User) -> None:
    """One that has a reason is the GM's gift."""
    for data in companions:
        if "reason" in data:
            ledger.grant(character, gm, data["bought_as"], data["reason"])
        else:
            _buy(character, data["bought_as"])
        companion = give_sheet(character, _id_of(character, data["bought_as"].partition(":")[0]), data)
        if "abilities" in data:
            _buy(companion, data["abilities"])


def _add_ship(data: Data, campaign: Campaign, gm: User, shareholder: Character) -> None:
    build = replace(fresh_build("vehicle", campaign.rules), profile=PROFILE.load(data["profile"]))
    ship = begin_property(campaign, gm, CharacterFile(build=build, rules=campaign.rules), data["from_gm"])
    add_share(ship.party_property, shareholder, shareholder.owner, data["share"], "")
    _buy(ship, data["abilities"])


def _approved(data: Data, gm: User, player: User, campaign: Campaign) -> Character:
    """Returned once, then approved with a waiver."""
    character = _built(data, player, campaign)
    approval.submit(character)
    approval.send_back(character, 1, gm, "I like her. Take the sight we spoke of, and tell me why she travels.")
    ledger.grant(character, gm, data["gifts"], "She looked into the light beneath the bay")
    approval.comment(character, player, "The road passes over the drowned city, and she cannot cross it alone.")
    approval.submit(character)
    seen = digest(approval_status(character).findings.open)
    approval.approve(character, 2, gm, note="Welcome aboard.", reason="Shaping is her whole trade", seen=seen)
    return character


def _award_experience(party: list[Character], gm: User) -> None:
    for days_ago, points, reason in _AWARDS:
        ledger.award(party, gm, points, reason, timezone.localdate() - timedelta(days_ago))


def _advance(character: Character, text: str) -> None:
    """Spends its experience, and breaks a cap in doing so."""
    _buy(character, text)
    approval.submit(character)


def _discuss_the_breach(character: Character, gm: User) -> None:
    talent = _id_of(character, "Melee Master +3")
    approval.comment(character, gm, "With the greatsword this is over the cap. Would +2 do for now?", talent)
    approval.comment(character, character.owner, "It would, but he has no bow and no magic. May he keep it?", talent)


@transaction.atomic
def make_demo() -> Demo:
    cast = tomllib.loads(Path(__file__).with_name("cast.toml").read_text(encoding="utf-8"))
    accounts = _accounts()
    gm, player, _ = (
        User.objects.create_user(each["username"], password=each["password"]) for each in accounts.values()
    )
    table = cast["campaign"]
    campaign = create_campaign(gm, table["name"], demo_rules(table))
    join(campaign, player)

    approved = _approved(cast["approved"], gm, player, campaign)
    waiting = _built(cast["waiting"], player, campaign)
    approval.submit(waiting)
    approval.approve(waiting, 1, gm)
    _award_experience([approved, waiting], gm)
    _add_companions(approved, cast["approved"]["companions"], gm)
    _add_ship(cast["ship"], campaign, gm, approved)
    approval.submit(approved)
    approval.approve(approved, 3, gm, note="Mind the gulls.")
    _add_companions(waiting, cast["waiting"]["companions"], gm)
    approval.submit(waiting)
    approval.approve(waiting, 2, gm)
    _advance(waiting, cast["waiting"]["advancement"])
    draft = _built(cast["draft"], player, campaign)
    _add_companions(draft, cast["draft"]["companions"], gm)
    give_parcel(campaign, gm, _HOARD, [approved, waiting], "The wreck off Curlew Head")
    give_parcel(campaign, gm, Parcel(coins=Purse(gold=6, silver=14)), [], "The ferryman’s reward")
    show_creatures(campaign)
    prepare_encounters(campaign, gm, _built(cast["npc"], gm, campaign, Character.Kind.NPC))
    # All of that happened at once, so only the comments that follow are news.
    Notice.objects.filter(user__in=[gm, player]).delete()
    _discuss_the_breach(waiting, gm)
    return Demo(accounts, campaign, [draft, waiting, approved], draft)
