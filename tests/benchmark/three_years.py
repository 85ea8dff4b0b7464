"""A campaign that has met every week for three years, or a tenth of one. Import this after Django is set up.

The library, the NPCs, the first week and the last are made by the site's own operations. The weeks between are
copies of those rows, so they follow any change in what is stored.
"""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from itertools import cycle, islice
from random import Random
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import DateField, DateTimeField, Max
from django.utils import timezone

from builder.models import Campaign, Character, Comment, JournalEntry, LedgerEntry, Move, Revision, User
from builder.models.play import LogEntry
from builder.operations import approval, ledger
from builder.operations.campaigns import create_campaign, join
from builder.operations.characters import create_character
from builder.operations.editing import Edit, edit
from builder.operations.encounters.preparing import add_npc, create_encounter
from builder.operations.play import fighting, rolling
from builder.operations.play.performing import perform
from builder.operations.play.refs import ref_of
from builder.operations.play.vitals import store_vitals
from builder.operations.treasure import give_parcel
from builder.queries.approval import approval_status
from builder.queries.drift import drift_of, seen_digest
from builder.queries.played import all_played
from rules import play
from rules.build import Build, Profile, Purse, edits
from rules.campaign.presets import NAROSIA
from rules.formats.file import CharacterFile
from rules.library.creatures import creature_from
from rules.library.files import every_starter
from rules.library.items import item_from
from rules.play.condition import Condition, Vitals
from rules.treasure import Parcel
from tests.benchmark.characters import build_of

HEROES = 8
RULES = NAROSIA.rules
GROUPS = ["Curlew Head", "The Drowned City", "Wreckers", "The Salt Road", "Court", ""]
TAGS = ["ally", "foe", "merchant", "undead", "caster", "beast", "noble"]
STORY = "Came down the Salt Road in the year of the two floods, and has owed the ferryman ever since. "


@dataclass(frozen=True)
class Size:
    weeks: int  # each has a revision and an award for every hero, a parcel and an encounter
    edits: int  # for each hero
    npcs: int
    entries: int
    log_lines: int


FULL = Size(weeks=150, edits=20_000, npcs=300, entries=1_500, log_lines=50_000)
TENTH = Size(weeks=15, edits=2_000, npcs=30, entries=150, log_lines=5_000)


@dataclass(frozen=True)
class Filled:
    campaign: Campaign
    gm: User
    heroes: list[Character]  # each has a player of its own
    npcs: list[Character]


def _library(count, seed):
    """The starter's share, a tenth of creatures, and single abilities, evenly mixed."""
    starters = every_starter()[:: FULL.entries // count]
    creatures = (_npc(seed + number, "Beast") for number in range(count // 10))
    items = [*starters, *map(creature_from, creatures)]
    abilities = build_of(count - len(items), seed).abilities
    return [*items, *(replace(item_from(each, RULES), id=f"own-{n}") for n, each in enumerate(abilities))]


def _npc(seed, called):
    """Of 30 to 50 abilities, with its Characteristics."""
    chance = Random(seed)
    profile = Profile(
        name=f"{called} {seed}", group=chance.choice(GROUPS), tags=tuple(chance.sample(TAGS, 2)), description=STORY
    )
    return Build(profile=profile, abilities=build_of(chance.randint(10, 30), seed).abilities)


def _hero(seed, size):
    build = build_of(size, seed)
    return replace(build, profile=replace(build.profile, background=STORY * 12, description=STORY * 3))


def _changed(draft, kind, chance):
    """Mostly figures, with some text, and an ability that is added and later removed."""
    abilities = draft.build.abilities
    if kind == "add":
        new = edits.copied(chance.choice(build_of(10, chance.randrange(10**6)).abilities))
        return Edit(draft.with_changes(abilities=(*abilities, new)), f"Added {new.name}")
    if kind == "story":
        profile = replace(draft.build.profile, quote=f"{STORY}That makes {chance.randrange(10**6)}.")
        return Edit(draft.with_changes(profile=profile), "Quote", draft.build.profile.quote[:60], profile.quote[:60])
    if kind == "characteristic":
        old = chance.choice([each for each in abilities if each.key in ("str", "dex", "con", "ego", "pre", "stun")])
    else:
        old = chance.choice([each for each in abilities if each.section == "powers" and each.levels])
    if kind == "remove":
        old = [each for each in abilities if each.section == "powers"][-1]
        return Edit(draft.with_changes(abilities=edits.swapped(abilities, old.id)), f"Removed {old.name}")
    if kind == "name":
        new = replace(old, name=f"Working {chance.randrange(10**6)}")
        words = f"{old.name}, Name", old.name, new.name
    else:
        new = replace(old, levels=old.levels + (1 if old.levels < 3 else -1))
        words = f"{old.name or old.key.upper()}, Levels", str(old.levels), str(new.levels)
    visit = f"{old.id} {f'value.{old.id}' if kind == 'characteristic' else kind} {uuid4().hex[:13]}"
    return Edit(draft.with_changes(abilities=edits.swapped(abilities, old.id, new)), *words, visit)


def _advance(hero, gm, chance):
    for number, kind in enumerate(["characteristic", "levels", "add", "name", "story", "remove", "levels"]):
        edit(hero, hero.owner, partial(_changed, kind=kind, chance=chance), f"{uuid4().hex[:12]}.{number}")
    approval.submit(hero)
    status = approval_status(hero)
    findings = status.waivers_for(status.waiting).split(status.waiting.sheet.findings).open
    seen = seen_digest(findings, drift_of(status))
    approval.approve(hero, status.waiting.number, gm, note="Well spent.", reason="Earned in play", seen=seen)


def _play(filled):
    """Rolls from the sheet and the dice box, and a short fight."""
    sheets = all_played([*filled.heroes, *filled.npcs[:2]])

    def press(user, action, **given):
        perform(filled.campaign, user, uuid4().hex, partial(action, **given))

    for hero in filled.heroes[:4]:
        sheet = sheets[hero.pk]
        roll = {"character": hero, "fighter": sheet.fighter, "rollable": next(iter(sheet.rollables.values()))}
        press(hero.owner, rolling.roll_check, options=rolling.RollOptions(), **roll)
    press(filled.gm, rolling.roll_dice, dice=play.THREE_DICE, options=rolling.RollOptions(secret=True))
    sides = [*((each, "player") for each in filled.heroes[:2]), *((each, "foe") for each in filled.npcs[:2])]
    press(
        filled.gm, fighting.add, entrants=[fighting.Entrant(who, sheets[who.pk].fighter, side) for who, side in sides]
    )
    for action in (fighting.begin, fighting.advance, fighting.advance, fighting.end):
        press(filled.gm, action)


def _real_week(filled, week, chance):
    """The keys of the rows that it made, by model."""
    models = (JournalEntry, Revision, LedgerEntry, Comment, Move, LogEntry)
    before = {model: model.objects.aggregate(last=Max("pk"))["last"] or 0 for model in models}
    ledger.award(filled.heroes, filled.gm, 3, f"The road to Curlew Head, part {week + 1}", token=uuid4().hex)
    give_parcel(filled.campaign, filled.gm, Parcel(coins=Purse(silver=83)), filled.heroes, "The wreck", uuid4().hex)
    for hero in filled.heroes:
        _advance(hero, filled.gm, chance)
    approval.comment(chance.choice(filled.heroes), filled.gm, f"Week {week + 1}: is this what we spoke of?")
    _play(filled)
    return {
        model: list(model.objects.filter(pk__gt=before[model]).order_by("pk").values_list("pk", flat=True))
        for model in models
    }


def _copy(model, keys, day, **changed):
    """One INSERT, as the ORM would take a minute over them all. `changed` gives SQL for a column."""
    quoted = connection.ops.quote_name
    columns, values, parameters = [], [], []
    for field in (each for each in model._meta.concrete_fields if not each.primary_key):
        columns.append(quoted(field.column))
        if isinstance(field, DateField):
            values.append("%s")
            parameters.append(
                field.get_db_prep_value(day if isinstance(field, DateTimeField) else day.date(), connection)
            )
        else:
            values.append(changed.get(field.name, quoted(field.column)))
    table, among = model._meta.db_table, ", ".join(map(str, keys))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(values)} FROM {table} "
            f"WHERE id IN ({among}) ORDER BY id",
            parameters,
        )


def _top_up(rows, wanted, keys, day, **changed):
    """Copies until there are that many, each with tokens of its own."""
    model, missing = rows.model, wanted - rows.count()
    for start in range(0, missing, len(keys)):
        unique = f"'{uuid4().hex[:16]}' || id"
        _copy(
            model,
            Random(start + wanted).sample(keys, min(len(keys), missing - start)),
            day,
            token=unique,
            key=unique,
            **changed,
        )


def _weeks(filled, size, real_every, chance):
    journal = JournalEntry.objects.filter(character__in=filled.heroes)
    log = LogEntry.objects.filter(table__campaign=filled.campaign)
    for week in range(size.weeks):
        day = timezone.now() - timedelta(weeks=size.weeks - week)
        if week % real_every == 0 or week == size.weeks - 1:
            made, real = _real_week(filled, week, chance), week
        else:
            _copy(Revision, made[Revision], day, number=f"number + {week - real}")
            for model in (LedgerEntry, Comment, Move):
                _copy(model, made[model], day)
        # The last week has only its own rows, so that Undo and the table's last steps are real.
        if week < size.weeks - 1:
            share = (week + 1) / (size.weeks - 1)
            _top_up(journal, int(HEROES * size.edits * share), made[JournalEntry], day)
            _top_up(log, int(size.log_lines * share), made[LogEntry], day, undoable="false")


@transaction.atomic
def fill(size=FULL, name="full", *, real_every=FULL.weeks):
    """Its GM's username is `name`. Copied revisions are alike: to weigh them, pass `real_every=1`."""
    chance = Random(name)
    seed = chance.randrange(100, 1000) * 1000
    gm = User.objects.create_user(name)
    campaign = create_campaign(gm, f"The Salt Road ({name})", RULES, _library(size.entries, seed + 500))
    campaign.library.filter(removed=True).delete()
    heroes = []
    for number in range(HEROES):
        player = User.objects.create_user(f"{name}-player-{number + 1}")
        join(campaign, player)
        heroes.append(create_character(player, CharacterFile(build=_hero(seed + number, 60 + 3 * number)), campaign))
    files = (CharacterFile(build=_npc(seed + 100 + number, "Stranger"), rules=RULES) for number in range(size.npcs))
    npcs = [create_character(gm, file, campaign, kind=Character.Kind.NPC) for file in files]
    store_vitals({ref_of(each): Vitals(Condition(body_lost=chance.randint(1, 9))) for each in npcs[::5]}, {})
    foes = cycle(npcs)
    for week in range(size.weeks):
        encounter = create_encounter(campaign, f"Trouble in week {week + 1}")
        for npc in islice(foes, 2):
            add_npc(encounter, gm, npc, chance.randint(1, 3))
    filled = Filled(campaign, gm, heroes, npcs)
    _weeks(filled, size, real_every, chance)
    return filled
