"""A Fighter, read from a Sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.build import Build
from rules.build.switching import switched_on
from rules.campaign import standard_ruleset
from rules.catalogue.effects.actions import AttackBonus
from rules.catalogue.effects.figures import EndReserveEffect, LimitedRecoveryEffect, ReserveRecoveryEffect
from rules.catalogue.effects.using import RefillEffect
from rules.catalogue.fresh import with_every_characteristic
from rules.core.time_chart import TURN
from rules.costs.declared import modifier_effects, own_effect
from rules.costs.own_values import own_values
from rules.costs.pricing import Priced
from rules.effects.attacks.rows import attacker_of
from rules.effects.characteristics import values_of
from rules.effects.combat import Defense, combat_of
from rules.effects.combat.charges import charges_of
from rules.effects.combat.size import ocv_to_hit
from rules.effects.equipment.load import load_at
from rules.effects.placed import effects_of, placed
from rules.effects.powers.making import pools_of, powers_of
from rules.effects.powers.power import Power
from rules.effects.powers.rolls import RequiredRolls
from rules.effects.powers.weaknesses import susceptibilities_of, vulnerabilities_of
from rules.effects.rolls import characteristic_roll
from rules.effects.sources import Source, on_the_sheet, owned
from rules.play.changes import guards_of, in_play, with_attacks_summed
from rules.play.companions.sheets import called_sheets, name_in_play
from rules.play.fighter import CHARACTERISTICS, NATURAL_MOVEMENT, Fighter, Guard, Reserve, cost_per_point
from rules.sheet import Sheet
from rules.wording import title


def _not_negative(defense: Defense) -> Defense:
    total = max(0, defense.total)
    return replace(defense, total=total, resistant=max(0, min(defense.resistant, total)))


def _reserves(priced: Sequence[Priced]) -> Iterator[tuple[str, Reserve]]:
    for item in (place.item for place in placed(priced) if place.carried):
        if own_effect(item, EndReserveEffect) and item.ability.levels > 0:
            recoveries = [part for part in item.members if own_effect(part, ReserveRecoveryEffect)]
            refills = [effect for part in recoveries for _, effect in modifier_effects(part, RefillEffect)]
            reserve = Reserve(
                title(item),
                item.ability.levels,
                sum(max(0, part.ability.levels) for part in recoveries),
                every=max([TURN, *(each.seconds for each in refills)]),
                personal=any(each.personal for each in refills),
                limited=any(modifier_effects(part, LimitedRecoveryEffect) for part in recoveries),
            )
            yield item.ability.id, reserve


def _changed_costs(sheet: Sheet) -> Iterator[tuple[str, Fraction]]:
    for key in filter(sheet.has, CHARACTERISTICS):
        cost = cost_per_point(sheet.catalogue.characteristics[key])
        if cost != cost_per_point(standard_ruleset().characteristics[key]):
            yield key, cost


class _Reading:
    def __init__(self, sheet: Sheet, build: Build) -> None:
        self.sheet = sheet
        self.priced = tuple(row.priced for row in sheet.rows() if not row.depth)
        self.bought = own_values(with_every_characteristic(switched_on(build), sheet.catalogue), sheet.catalogue)
        self.powers = powers_of(self.priced, self.bought, sheet.arsenal.built_in, called_sheets(sheet))

    def always_counted(self) -> list[Source]:
        """What is on the sheet, less whatever has to be switched on or rolled for."""
        passive = {each.id for each in self.powers if each.does == "passive" and each.changes}
        apart = {part for each in self.powers if each.does != "passive" for part in each.parts}
        apart |= {defense.id for each in self.powers for defense in each.conditional if defense.roll}
        counted = {source.id for source in on_the_sheet(self.priced)} | passive
        return [source for source in owned(self.priced) if source.id in counted and source.id not in apart]

    def fighter(self, sources: Sequence[Source], at_work: Sequence[Power]) -> Fighter:
        sheet, values = self.sheet, values_of(self.bought, sources)
        combat, stats = combat_of(self.priced, sources, values), values.most
        carried = sheet.load.kg if sheet.kind.creature else Fraction(0)  # cargo encumbers nothing
        protection, load = combat.protection, load_at(carried, stats["str"])
        stowed = frozenset(move.attack.id for move in sheet.arsenal.moves if not move.attack.carried)
        attacker = attacker_of(sheet.arsenal, values, stowed)
        burden = min(-load.dcv, max(0, stats["dcv"]))
        counted = {source.id for source in sources}
        off = {part for each in self.powers if each.does == "switch" for part in each.parts} - counted
        put_away = (source for source in owned(self.priced) if not source.at_hand)
        off |= {source.id for source in put_away if effects_of(source.item).first(AttackBonus)}
        gains = [change for each in at_work for change in each.changes]
        movement = {key: stats[key] for key in NATURAL_MOVEMENT}
        for change in (each for each in gains if each.sort == "movement"):
            movement[change.figure] = movement.get(change.figure, 0) + change.amount
        return Fighter(
            name=name_in_play(sheet),
            sheet_kind=sheet.kind.key,
            spd=len(combat.phases_with_powers),
            initiative=combat.initiative,
            dex_roll=characteristic_roll(stats["dex"]).target + load.dcv,
            con=stats["con"],
            rec=max(0, stats["rec"]),
            stun=stats["stun"],
            end=stats["end"],
            body=stats["body"],
            ocv=attacker.ocv,
            dcv=stats["dcv"] - burden,
            omcv=stats["omcv"],
            dmcv=stats["dmcv"],
            strength=stats["str"],
            dex=stats["dex"],
            intelligence=stats["int"],
            ego=stats["ego"],
            pre=stats["pre"],
            perception=characteristic_roll(stats["int"]).target + values.perception,
            targeting=("sight", *(each.sort for each in gains if each.figure == "targeting")),
            movement=movement,
            costs=dict(_changed_costs(sheet)),
            pd=_not_negative(protection.pd),
            ed=_not_negative(protection.ed),
            mental=_not_negative(protection.exotic["mental"]),
            power=_not_negative(protection.exotic["power"]),
            flash=protection.flash,
            guards=guards_of(
                Guard(place.high, _not_negative(place.pd), _not_negative(place.ed)) for place in combat.locations
            ),
            negation=protection.negation,
            reduction=protection.reduction,
            knockback_resistance=protection.knockback,
            takes_stun=combat.takes_stun,
            can_be_stunned=combat.can_be_stunned,
            has_hit_locations=combat.has_hit_locations,
            ocv_to_hit=ocv_to_hit(sheet.kind, stats.get("size", 0)),
            conditional=tuple(defense for each in at_work for defense in each.conditional),
            vulnerabilities=tuple(vulnerabilities_of(self.priced)),
            susceptibilities=tuple(susceptibilities_of(self.priced)),
            load_kg=load.kg,
            burden=burden,
            load_end=load.end_per_turn,
            arsenal=sheet.arsenal,
            unavailable=tuple(sorted(attacker.unavailable | off)),
            powers=self.powers,
            pools=dict(pools_of(self.priced, RequiredRolls(self.priced, values))),
            charges=charges_of(self.priced),
            reserves=dict(_reserves(self.priced)),
        )


def fighter_of(sheet: Sheet, build: Build) -> Fighter:
    """With nothing switched on. `build` is the one that the Sheet was made from."""
    reading = _Reading(sheet, build)
    passive = [each for each in reading.powers if each.does == "passive"]
    return with_attacks_summed(reading.fighter(reading.always_counted(), passive))


def fighter_at_best(sheet: Sheet, build: Build) -> Fighter:
    """With every Power on that fits, as the sheet's second figures are. It is for the odds, and takes no Condition."""
    reading = _Reading(sheet, build)
    rolled = {defense.id for each in reading.powers for defense in each.conditional if defense.roll}
    fighter = reading.fighter([each for each in on_the_sheet(reading.priced) if each.id not in rolled], reading.powers)
    rows = (replace(each, dcv=each.dcv - fighter.burden) for each in sheet.attacks if each.carried)
    return replace(fighter, attacks=tuple(map(in_play, rows)))
