"""The rules at the table. Dice are passed in, so nothing here is random. `docs/play-rules.md` has examples."""

from rules.effects.attacks.damage import takes_location
from rules.effects.combat import phases
from rules.play.aborting import defend, dive_for_cover, raise_defense
from rules.play.actions import act, hold, recover_from_stunned, take_recovery
from rules.play.adjusting import adjustable
from rules.play.attacking import cover, overrule
from rules.play.card_effects import KRYPTONITE, card_in_fight, card_on_roll
from rules.play.cards import (
    RULES_EFFECTS,
    STORY_EFFECTS,
    Card,
    Hand,
    Night,
    card_of,
    discard,
    draw_hand,
    effects,
    give_back,
    join_night,
    leave_night,
    new_deck,
    pick_hand,
    play_card,
    start_night,
)
from rules.play.choosing import last_choice
from rules.play.combatant import Combatant, Use
from rules.play.condition import Condition
from rules.play.corrections import change_fighter, correct, correctable, with_fighter
from rules.play.damage import (
    KNOCKBACK_DICE,
    Harm,
    damage_against,
    dice_of,
    harm_of,
    killing_damage,
    knockback,
    knockback_dice,
    normal_damage,
    through_defenses,
)
from rules.play.damage_roll import roll_damage
from rules.play.defending import conditions_to_judge
from rules.play.dice import THREE_DICE, Dice, Roller, Throw, read_dice, read_throw, throw, thrown
from rules.play.escaping import break_out, locate, roll_breakout, stand_up
from rules.play.expectation import Odds, odds
from rules.play.fight import Fight, FightStep, LogLine, add, gathering, remove
from rules.play.fighter import Fighter
from rules.play.figures import figures_in_play
from rules.play.from_sheet import fighter_at_best, fighter_of
from rules.play.health import bleed, hurt, recover, restored, set_current, spend_end, status
from rules.play.high import conversion_table, rolled_high
from rules.play.hits import apply_maneuver, damage_due, drop_attack
from rules.play.imposing import correct_effect, end_effect, expose, impose, knock_down
from rules.play.preparing import forget_list, prepare, prepared_pools, save_list
from rules.play.presence import presence_attack, presence_dice
from rules.play.rollables import Rollable, rollables
from rules.play.stopping import set_off_side_effects, switch_off
from rules.play.striking import attack, take_aim
from rules.play.success import (
    Check,
    chance,
    characteristic_bonus,
    contest,
    dcv_hit,
    skill_bonus,
)
from rules.play.supplies import set_refilling, use_charge
from rules.play.time_passing import pass_time
from rules.play.tracker import TrackerRow, tracker_rows
from rules.play.turn import advance, begin, go_to
from rules.play.underway import give_up, reload
from rules.play.usable import why_not_usable
from rules.play.using import dice_for, finish_use, roll_to_hit, use_power
from rules.play.wrestling import escape_grab, let_go, pick_up

__all__ = [
    "KNOCKBACK_DICE",
    "KRYPTONITE",
    "RULES_EFFECTS",
    "STORY_EFFECTS",
    "THREE_DICE",
    "Card",
    "Check",
    "Combatant",
    "Condition",
    "Dice",
    "Fight",
    "FightStep",
    "Fighter",
    "Hand",
    "Harm",
    "LogLine",
    "Night",
    "Odds",
    "Rollable",
    "Roller",
    "Throw",
    "TrackerRow",
    "Use",
    "act",
    "add",
    "adjustable",
    "advance",
    "apply_maneuver",
    "attack",
    "begin",
    "bleed",
    "break_out",
    "card_in_fight",
    "card_of",
    "card_on_roll",
    "chance",
    "change_fighter",
    "characteristic_bonus",
    "conditions_to_judge",
    "contest",
    "conversion_table",
    "correct",
    "correct_effect",
    "correctable",
    "cover",
    "damage_against",
    "damage_due",
    "dcv_hit",
    "defend",
    "dice_for",
    "dice_of",
    "discard",
    "dive_for_cover",
    "draw_hand",
    "drop_attack",
    "effects",
    "end_effect",
    "escape_grab",
    "expose",
    "fighter_at_best",
    "fighter_of",
    "figures_in_play",
    "finish_use",
    "forget_list",
    "gathering",
    "give_back",
    "give_up",
    "go_to",
    "harm_of",
    "hold",
    "hurt",
    "impose",
    "join_night",
    "killing_damage",
    "knock_down",
    "knockback",
    "knockback_dice",
    "last_choice",
    "leave_night",
    "let_go",
    "locate",
    "new_deck",
    "normal_damage",
    "odds",
    "overrule",
    "pass_time",
    "phases",
    "pick_hand",
    "pick_up",
    "play_card",
    "prepare",
    "prepared_pools",
    "presence_attack",
    "presence_dice",
    "raise_defense",
    "read_dice",
    "read_throw",
    "recover",
    "recover_from_stunned",
    "reload",
    "remove",
    "restored",
    "roll_breakout",
    "roll_damage",
    "roll_to_hit",
    "rollables",
    "rolled_high",
    "save_list",
    "set_current",
    "set_off_side_effects",
    "set_refilling",
    "skill_bonus",
    "spend_end",
    "stand_up",
    "start_night",
    "status",
    "switch_off",
    "take_aim",
    "take_recovery",
    "takes_location",
    "through_defenses",
    "throw",
    "thrown",
    "tracker_rows",
    "use_charge",
    "use_power",
    "why_not_usable",
    "with_fighter",
]
