"""A knight, a wizard and a priest, a troll and a goblin, from write-ups and the starter library."""

from builder.models import Character
from builder.operations.characters import create_character
from builder.operations.editing import Edit, edit
from builder.queries.libraries import library_for
from builder.queries.previews import read_pasted, with_pasted
from builder.storage.rows import Draft
from rules.build import Build, Profile
from rules.build.edits import copied
from rules.formats.file import CharacterFile
from rules.library.buying import add_free
from rules.library.quick_start import add


def written(owner, campaign, name, text, *items, kind=Character.Kind.PLAYER, tactics=""):
    file = CharacterFile(build=Build(profile=Profile(name=name, tactics=tactics)))
    character = create_character(owner, file, campaign, kind=kind)
    library = library_for(character)

    def fill(draft):
        for line in text.split(" | "):
            draft = with_pasted(draft, [copied(each.ability) for each in read_pasted(line, draft)])
        for item in map(library.__getitem__, items):
            take = add_free if item.kind == "equipment" else add
            draft = Draft(take(draft.build, item, draft.rules), draft.rules)
        return Edit(draft, "Built")

    edit(character, owner, fill)
    return character


def knight(owner, campaign):
    text = (
        "+8 STR | +8 DEX | +8 CON | +3 OCV | +2 DCV | +1 SPD | +4 PD | +4 REC | +20 END | +20 STUN | +5 BODY"
        " | WF: Common Melee Weapons | +2 with HTH Combat"
    )
    return written(owner, campaign, "Knight", text, "longsword", "studded-leather")


def wizard(owner, campaign):
    text = (
        "+10 DEX | +8 INT | +2 OCV | +2 DCV | +1 SPD | +4 REC | +30 END | +10 STUN | Power: Essence Shaping 16-"
        " | Fireball: Blast 6d6 (vs. ED), Area Of Effect (8m Radius; +1/2); Requires An Essence Shaping Roll (-1/2)"
        ", Spell (-1/2), Gestures (-1/4), Incantations (-1/4)"
    )
    return written(owner, campaign, "Wizard", text, "glass-skin", "gull-s-wings", "leaden-limbs", "wisp")


def priest(owner, campaign):
    text = "+6 DEX | +8 PRE | +2 OCV | +1 DCV | +1 SPD | +4 REC | +30 END | +10 STUN | Power: Channeling 16-"
    return written(
        owner, campaign, "Priest", text, "mend-wounds", "borrowed-might", "mantle-of-grace", "searing-rebuke"
    )


def troll(gm, campaign):
    text = (
        "+15 STR | +10 CON | +2 OCV | +6 PD | +4 ED | +10 BODY | +30 STUN | +20 END"
        " | Knitting flesh: Regeneration (2 BODY per Turn) | Vulnerability: 2 x STUN Fire (Common)"
    )
    return written(gm, campaign, "Troll", text, kind=Character.Kind.NPC, tactics="Goes for whoever burned it last.")


def goblin(gm, campaign):
    text = "+2 DEX | +1 OCV | WF: Common Melee Weapons"
    return written(gm, campaign, "Goblin", text, "dagger", kind=Character.Kind.NPC, tactics="Gang up, then run.")
