"""A roll made from the sheet, at no one in the tracker. It stays open to cards and contests until it is resolved."""

from dataclasses import dataclass, replace

from rules.core.fields import RefusedError
from rules.core.rolling_high import TARGETS
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage, takes_location
from rules.play.card_effects import KRYPTONITE, card_on_roll, kryptonite
from rules.play.cards import Card
from rules.play.damage import harm_of, hit_location, with_classes
from rules.play.dice import Throw
from rules.play.effect_dice import effect_rolled
from rules.play.fight import LogLine, public_line
from rules.play.success import Check, Side, contest


@dataclass(frozen=True, kw_only=True)
class SheetRoll:
    who: str
    side: Side
    name: str
    check: Check
    attack: Attack | None = None
    extra_dc: int = 0
    copy: str = ""  # the id in the fight of the NPC's copy that made it
    passive: bool = False  # it resists the roll that it was made against
    to_come: tuple[Attack, ...] = ()  # after this damage: the other shots of Autofire, and Linked attacks
    landed: bool = False  # some of its damage has been rolled

    def after_damage(self) -> "SheetRoll":
        if not self.to_come:
            return replace(self, check=replace(self.check, resolved=True))
        attack, *rest = self.to_come
        extra_dc = self.extra_dc if self.attack and attack.id == self.attack.id else 0
        return replace(self, name=attack.name, attack=attack, to_come=tuple(rest), extra_dc=extra_dc, landed=True)

    @property
    def line(self) -> LogLine:
        whole = f"{self.who} rolls {self.name}, {self.check.text}."
        if self.side == "player":
            return public_line(whole)
        if self.attack:
            return LogLine(whole, f"{self.who} makes an Attack Roll.")
        return LogLine(whole, f"{self.who} makes a roll, and {'succeeds' if self.check.success else 'fails'}.")

    @property
    def damage_due(self) -> Damage | None:
        """With no DCV to go by, it may have hit unless the dice or a card say that it missed."""
        missed = self.check.natural < 0 or self.check.forced is False
        return with_classes(self.attack, self.extra_dc) if self.attack and not (missed or self.check.resolved) else None


def contest_line(later: SheetRoll, earlier: SheetRoll) -> LogLine:
    active, passive = (earlier, later) if later.passive else (later, earlier)
    winner = contest(active.check, passive.check, active.side, passive.side)
    if winner == "tie":
        return public_line(f"The contest between {active.who} and {passive.who} is a tie.")
    won, lost = (active, passive) if winner == "active" else (passive, active)
    text = f"{won.who} wins the contest with {lost.who}"
    why = f"{text}{_why(won.check, lost.check)}."
    # The reason would give an NPC's roll away.
    return LogLine(why, why if won.side == lost.side == "player" else f"{text}.")


def _why(won: Check, lost: Check) -> str:
    if won.contest_rank == lost.contest_rank:
        return ", on the tie rule"
    if not won.high:
        return ""
    if won.natural != lost.natural:
        return f", on a natural {won.rolled if won.natural > 0 else lost.rolled}"
    totals = f", {won.contest_total} to {lost.contest_total}"
    if "characteristic" in (won.kind, lost.kind):
        return f"{totals} (in a contest, a Characteristic adds {TARGETS['skill'] - TARGETS['characteristic']} more)"
    return totals


def damage_line(roll: SheetRoll, damage: Damage, thrown: Throw, location_roll: int | None) -> LogLine:
    if roll.attack and damage.kind == "effect":
        result = f" is {effect_rolled(roll.attack, thrown)}"
    else:
        harm = harm_of(damage, thrown, location_roll)
        result = f" is {harm.stun} STUN and {harm.body} BODY of {damage.kind.title()} Damage"
        if damage.armor_piercing:
            result += ", Armor Piercing"
        if damage.penetrating:
            result += f", Penetrating {thrown.count}"
    if location_roll and takes_location(damage):
        result += f", in the {hit_location(location_roll).name} ({location_roll})"
    what = "the effect of" if damage.kind == "effect" else "damage for"
    text = f"{roll.who} rolls {what} {roll.name}: {thrown}{result}."
    return LogLine(text, text if roll.side == "player" else f"{roll.who} rolls damage.")


def card_on_sheet_roll(card: Card, roll: SheetRoll, choice: str = "") -> tuple[SheetRoll, LogLine]:
    if card.rules != "kryptonite":
        check = card_on_roll(card, roll.check)
        result = "succeeds, by the smallest margin" if check.success else "fails after all"
        return replace(roll, check=check), public_line(f"{roll.who}'s roll {result}.")
    if not roll.attack or not roll.damage_due:
        raise RefusedError("This card is played on an attack that has hit, before its damage.")
    attack, extra_dc = kryptonite(roll.attack, choice)
    line = public_line(f"{roll.who}'s attack gains {KRYPTONITE[choice]}.")
    return replace(roll, attack=attack, extra_dc=roll.extra_dc + extra_dc), line
