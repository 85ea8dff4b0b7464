"""From what a character has bought to their Arsenal: each attack, with all that applies to it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.build import SheetKindKey
from rules.campaign import CampaignRules
from rules.catalogue.effects.actions import (
    AddedDcEffect,
    AttackBonus,
    CombatLevelsEffect,
    EndEffect,
    ExtraDcEffect,
    NakedAdvantageEffect,
)
from rules.catalogue.effects.attacking import HeldEffect, KnackEffect, RangeLevelsEffect
from rules.core.fields import MAX_LEVELS
from rules.core.memo import remembered
from rules.costs.chosen_effects import Effects
from rules.costs.modifiers import advantages_of
from rules.costs.own_values import start_bonuses_of
from rules.costs.pricing import Priced
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.bought import attacks_of, damage_advantages, links_of
from rules.effects.attacks.changes import Changes, changes_of
from rules.effects.attacks.moves import Arsenal, AttackBonuses, AttackSkill, EasyStrength, ExtraAdvantage, Move
from rules.effects.attacks.targets import AttackTargets
from rules.effects.attacks.weapons import familiarities, weapon_elements
from rules.effects.placed import Placed, effects_of
from rules.effects.scope import Addend, Coverage, Group, Indexes
from rules.wording import title

# The fields of AttackBonuses that hold Groups.
_COVERED = (
    "levels",
    "talents",
    "occasional",
    "extra_dc",
    "accuracy",
    "range_levels",
    "advantages",
    "partners",
    "linked",
    "advantage_points",
    "advantage_percent",
)


def added_dc(item: Priced) -> int:
    """The Damage Classes that a Talent adds."""
    ability, effect = item.ability, effects_of(item).first(AddedDcEffect)
    if not effect:
        return 0
    if effect.per_level:
        return effect.per_level * ability.levels
    return ability.amounts.get("dc", 0) or ability.added_dc


def _strengths(strength: Placed, start_bonus: int, others: list[Placed]) -> Iterator[tuple[Placed, int]]:
    """Each purchase of STR, with the points that its modifiers cover."""
    own = strength.item.entry.start + start_bonus + strength.item.ability.levels
    for place in (strength, *others):
        ability = place.item.ability
        if place.item.entry is strength.item.entry:
            whole = own if place is strength else own + ability.levels
            yield place, whole if ability.covers_base else ability.levels


def _easy_strength(strengths: list[tuple[Placed, int]]) -> Iterator[EasyStrength]:
    for place, covered in strengths:
        if not place.item.entry.uses_end:
            yield EasyStrength(place.item.ability.id, MAX_LEVELS, free=True)
        for change in effects_of(place.item).all(EndEffect):
            if change.change == "reduced" and covered > 0:
                yield EasyStrength(place.item.ability.id, covered, free=change.none)


def _attack_skills(others: list[Placed]) -> Iterator[AttackSkill]:
    for place in others:
        item = place.item
        if item.entry.kind != "skill" or item.entry.roll or not place.carried:
            continue
        knacks = effects_of(item).all(KnackEffect)
        only = next((each.only for each in knacks if each.only), "")
        yield from (AttackSkill(item.ability.id, each.knack, only) for each in knacks if each.knack)


def _extra_advantages(
    targets: AttackTargets, strengths: list[tuple[Placed, int]], others: list[Placed]
) -> Iterator[tuple[ExtraAdvantage, Indexes, bool]]:
    """Advantages on STR and naked ones, each with its attacks and whether those are only assumed."""
    naked = [(each, each.item.ability.levels) for each in others if each.item.entry.effect(NakedAdvantageEffect)]
    for place, covered in (*strengths, *naked):
        item, on_strength = place.item, not place.item.entry.effect(NakedAdvantageEffect)
        modifiers = [each for each in item.modifiers if on_strength or not (each.inherited or each.modifier.private)]
        effects = Effects(item.entry, item.ability, [(each.entry, each.modifier) for each in modifiers])
        value, changes = damage_advantages(modifiers), changes_of(effects)
        if on_strength:
            attacks, assumed = targets.of_classes("strength"), False
        else:
            attacks, assumed = targets.partners(place, item.ability.applies_to)
        meant_for_these = not (on_strength or assumed)
        if covered > 0 and (value or changes != Changes() or meant_for_these):
            end_advantages = advantages_of(each for each in modifiers if not each.entry.effect(EndEffect))
            advantage = ExtraAdvantage(
                id=item.ability.id,
                name=f"{title(item)} with its Advantages" if on_strength else title(item),
                covers=covered,
                value=value,
                changes=changes,
                on_strength=on_strength,
                strength_value=end_advantages if on_strength else Fraction(0),
                end=0 if on_strength else item.end,
            )
            yield advantage, attacks, assumed


def _link(targets: AttackTargets, attacks: Sequence[Attack], others: list[Placed], to: dict[str, Coverage]) -> set[str]:
    """Gives each attack those that can land with it, and returns the ids of those that cannot be made alone.

    Of a framework's slots, only the strongest is counted toward the cap.
    """
    links = {place.item.ability.id: (place, found[0]) for place in others if (found := links_of(place.item))}
    free = frozenset(at for at, attack in enumerate(attacks) if attack.id not in links)
    blows = {blow: frozenset(indexes) for blow, indexes in targets.by_blow.items() if len(indexes) > 1}
    followers, strongest = set(), {}
    for attack in sorted(attacks, key=lambda each: each.dc):
        if attack.blow in blows:
            to["partners"].add(Addend(1, attack.name, attack.id), blows[attack.blow])
        if attack.id not in links or attack.thrown:
            continue
        place, link = links[attack.id]
        partners, assumed = targets.partners(place, link.applies_to)
        if not assumed and partners & free:
            followers.add(attack.id)
        partners = partners - targets.of_ability(attack.id) - targets.by_blow[attack.blow]
        to["partners"].add(Addend(1, attack.name, attack.id), partners, assumed=assumed)
        if attack.harms:
            strongest[(place.framework or place.item).ability.id, partners, assumed] = attack
    for (_, partners, assumed), attack in strongest.items():
        to["linked"].add(Addend(attack.dc, f"{attack.name}, Linked", attack.id), partners, assumed=assumed)
    return followers


def _cover(coverage: Coverage, targets: AttackTargets, place: Placed, bonus: AttackBonus, amount: int) -> None:
    addend = Addend(amount, title(place.item), place.item.ability.id)
    ocv_only = isinstance(bonus, CombatLevelsEffect) and bonus.ocv_only
    any_range = not bonus.picked and "hth" not in bonus.within
    named, assumed = targets.covered(place, bonus)
    coverage.add(addend, named, ocv_only=ocv_only, any_range=any_range)
    coverage.add(addend, assumed, assumed=True, ocv_only=ocv_only, any_range=any_range)


@remembered
def _move(
    attack: Attack, covering: tuple[tuple[Group, ...], ...], unfamiliar: bool, martial: bool, follows: bool
) -> Move:
    """The same object while other attacks change, so that its sums are remembered."""
    groups = dict(zip(_COVERED, covering, strict=True))
    return Move(attack, AttackBonuses(**groups, unfamiliar=unfamiliar, martial=martial, follows=follows))


def arsenal_of(everything: Sequence[Placed], rules: CampaignRules) -> Arsenal:
    own = (each for each in everything if each.item.ability.section == "characteristics")
    attacking = (each for each in own if each.item.entry.is_attack and not each.above)
    strength = next((each for each in attacking if each.item.entry.key in rules.ruleset.characteristics), None)
    start_bonuses = start_bonuses_of((each.item.ability for each in everything if not each.above), rules.ruleset)
    # STR is the only Characteristic passed on, so that the answer is remembered through a change to another.
    others = [each for each in everything if each.item.ability.section != "characteristics"]
    ends = rules.str_per_end, rules.active_points_per_end
    return _arsenal(strength or everything[0], strength, start_bonuses["str"], others, *ends, rules.ruleset.kind.key)


@remembered
def _arsenal(
    kept_on: Placed,
    strength: Placed | None,
    start_bonus: int,
    others: list[Placed],
    str_per_end: int,
    points_per_end: int,
    sheet_kind: SheetKindKey,
) -> Arsenal:
    """`kept_on` is only the object on which the answer is remembered."""
    attacks = attacks_of(others, strength.item if strength else None)
    targets = AttackTargets(attacks)
    mental = targets.of_classes("mental")
    to = {name: Coverage() for name in _COVERED}
    built_in, idle, shields = [], [], []
    for place in others:
        item, ability, effects = place.item, place.item.ability, effects_of(place.item)
        if level := effects.first(CombatLevelsEffect):
            _cover(to["levels"], targets, place, level, level.per_level * ability.levels)
            if level.raises_dmcv and not mental:
                idle.append(Addend(ability.levels, title(item), ability.id))
        elif talent := effects.first(AddedDcEffect):
            _cover(to["occasional" if talent.occasional else "talents"], targets, place, talent, added_dc(item))
        elif offset := effects.first(RangeLevelsEffect):
            _cover(to["range_levels"], targets, place, offset, ability.levels)
        elif classes := effects.first(ExtraDcEffect):
            maneuvers = targets.of_classes("maneuvers", "ranged" if classes.ranged else "hth")
            to["extra_dc"].add(Addend(ability.levels, title(item), ability.id), maneuvers)
        elif ability.key == "ocv" and (weapon := targets.siblings(place) - mental):
            built_in.append(ability.id)
            to["accuracy"].add(Addend(ability.levels, "the weapon's own OCV", ability.id), weapon)
        elif ability.key == "dcv" and ability.section == "equipment" and effects.all(HeldEffect):
            shields.append(Addend(ability.levels, place.name, ability.id))

    strengths = list(_strengths(strength, start_bonus, others)) if strength else []
    advantages = {}
    for advantage, served, assumed in _extra_advantages(targets, strengths, others):
        advantages[advantage.id] = advantage
        to["advantages"].add(Addend(1, advantage.name, advantage.id), served, assumed=assumed)
        to["advantage_points"].add(Addend(advantage.points, advantage.name, advantage.id), served, assumed=assumed)
        to["advantage_percent"].add(Addend(advantage.percent, ""), served)
    followers = _link(targets, attacks, others, to)

    items = [place.item for place in others]
    known, elements = familiarities(items), weapon_elements(items)
    equipment = {item.ability.id for item in items if item.ability.section == "equipment"}
    groups = zip(*(coverage.by_target(len(attacks)) for coverage in to.values()), strict=True)

    def move(attack: Attack, covering: tuple[tuple[Group, ...], ...]) -> Move:
        # A weapon that is bought with points needs no Weapon Familiarity.
        unfamiliar = attack.source == "weapon" and attack.id in equipment and known.missing(attack.weapon_group)
        return _move(attack, covering, unfamiliar, elements.cover(attack), attack.id in followers)

    return Arsenal(
        moves=tuple(map(move, attacks, groups)),
        advantages=advantages,
        shields=tuple(each for each in shields if each.amount > 0),
        easy_strength=tuple(_easy_strength(strengths)),
        skills=tuple(_attack_skills(others)),
        built_in=tuple(built_in),
        idle_mental_levels=tuple(idle),
        str_per_end=str_per_end,
        points_per_end=points_per_end,
        sheet_kind=sheet_kind,
    )
