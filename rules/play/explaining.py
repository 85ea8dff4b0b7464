"""A character's figures in play, each with what has moved it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.campaign import standard_ruleset
from rules.play.combatant import Combatant
from rules.play.fighter import Fighter
from rules.play.figures import figures_in_play

_SHOWN = ("str", "dex", "con", "int", "ego", "pre", "ocv", "dcv", "omcv", "dmcv", "spd", "rec")


@dataclass(frozen=True)
class FigureNow:
    name: str
    value: int
    unit: str
    unchanged: int  # with nothing on, and under no effect
    causes: tuple[tuple[str, int], ...]  # each with what it adds
    resistant: "FigureNow | None" = None  # the Resistant part of a PD or ED

    @property
    def moved(self) -> bool:
        return bool(self.causes or (self.resistant and self.resistant.causes))

    @property
    def working(self) -> str:
        if not self.causes:
            return ""
        terms = "".join(f" {'+' if amount > 0 else '-'} {abs(amount)} ({name})" for name, amount in self.causes)
        return f"{self.unchanged}{terms} = {self.value}"


def _numbers(figures: Fighter) -> dict[tuple[str, str], int]:
    """By name and unit. The full STUN, END and BODY are on their gauges."""
    found = {(key.upper(), ""): figures.characteristic(key) for key in _SHOWN if figures.has(key)}
    if figures.has("pd"):
        for name, defense in (("PD", figures.pd), ("ED", figures.ed)):
            found[name, ""] = defense.total
            found[f"Resistant {name}", ""] = defense.resistant
    rarer = {
        ("OCV to hit it", ""): figures.ocv_to_hit,
        ("Mental Defense", ""): figures.mental.total,
        ("Power Defense", ""): figures.power.total,
        ("Knockback Resistance", "m"): figures.knockback_resistance,
        **{(f"{group.title()} Flash Defense", ""): points for group, points in figures.flash.items()},
        **{(f"{sort.title()} Damage Negation", " DC"): classes for sort, classes in figures.negation.items()},
        **{(f"{each.against.title()} Damage Reduction".strip(), "%"): each.percent for each in figures.reduction},
        **{(_movement_name(key, figures), "m"): metres for key, metres in figures.movement.items()},
    }
    return found | {name: value for name, value in rarer.items() if value}


def _movement_name(key: str, figures: Fighter) -> str:
    entry = standard_ruleset().of_kind(figures.sheet_kind).abilities.get(key)
    return entry.name if entry else key.title()


def _one_by_one(who: Combatant) -> Iterator[tuple[str, Fighter]]:
    """The figures as each cause is added to those before it, so that what they add sums to the whole."""
    condition = who.condition
    effects = list(condition.lasting)
    so_far = replace(condition, on=(), lasting=condition.lasting.mapped(lambda each: None))
    if condition.lapsed:
        yield "Powers stopped", figures_in_play(who.fighter, so_far)
    for running, power in who.running:
        so_far = replace(so_far, on=(*so_far.on, running))
        yield power.name, figures_in_play(who.fighter, so_far)
    for effect in effects:
        so_far = replace(so_far, lasting=so_far.lasting.added(effect))
        yield effect.label, figures_in_play(who.fighter, so_far)


def figures_now(who: Combatant) -> list[FigureNow]:
    unchanged = before = _numbers(who.fighter)
    causes: dict[tuple[str, str], list[tuple[str, int]]] = {}
    for cause, figures in _one_by_one(who):
        after = _numbers(figures)
        for figure in before | after:
            if moved := after.get(figure, 0) - before.get(figure, 0):
                causes.setdefault(figure, []).append((cause, moved))
        before = after
    found = {}
    for figure in unchanged | before:
        name, unit = figure
        moved_by = tuple(causes.get(figure, ()))
        found[figure] = FigureNow(name, before.get(figure, 0), unit, unchanged.get(figure, 0), moved_by)
    for name in ("PD", "ED"):
        if resistant := found.pop((f"Resistant {name}", ""), None):
            found[name, ""] = replace(found[name, ""], resistant=resistant)
    return list(found.values())
