from builder.models import encounters, library, play
from builder.models.abilities import Ability, Characteristic, Complication, Modifier, Perk, Power, Skill, Talent
from builder.models.accounts import ResetRequest, User
from builder.models.campaigns import Campaign, Invite, Membership
from builder.models.characters import Character, JournalEntry, Portrait
from builder.models.companions import Companion
from builder.models.ledger import LedgerEntry
from builder.models.notices import Notice
from builder.models.party_property import PartyProperty
from builder.models.review import Comment, Waiver
from builder.models.revisions import Revision
from builder.models.treasure import Move, Stash
from builder.models.workbenches import ItemWorkbench, PasteWorkbench

__all__ = [
    "Ability",
    "Campaign",
    "Character",
    "Characteristic",
    "Comment",
    "Companion",
    "Complication",
    "Invite",
    "ItemWorkbench",
    "JournalEntry",
    "LedgerEntry",
    "Membership",
    "Modifier",
    "Move",
    "Notice",
    "PartyProperty",
    "PasteWorkbench",
    "Perk",
    "Portrait",
    "Power",
    "ResetRequest",
    "Revision",
    "Skill",
    "Stash",
    "Talent",
    "User",
    "Waiver",
    "encounters",
    "library",
    "play",
]
