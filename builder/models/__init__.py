from builder.models import library, play
from builder.models.accounts import ResetRequest, User
from builder.models.campaigns import Campaign, Invite, Membership
from builder.models.characters import Ability, Character, JournalEntry, Modifier, Portrait
from builder.models.desk import Comment, LedgerEntry, Notice, Waiver
from builder.models.revisions import Revision

__all__ = [
    "Ability",
    "Campaign",
    "Character",
    "Comment",
    "Invite",
    "JournalEntry",
    "LedgerEntry",
    "Membership",
    "Modifier",
    "Notice",
    "Portrait",
    "ResetRequest",
    "Revision",
    "User",
    "Waiver",
    "library",
    "play",
]
