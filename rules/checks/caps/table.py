"""Every cap, and what it adds up. A new cap is a field of CampaignRules and a row of `CAPS`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from rules.build import Build
from rules.campaign import PRIMARIES, CampaignRules, Cap
from rules.campaign.extra_characteristics import extra_characteristic
from rules.checks.caps.fighting import CombatValue, Strength, damage_tallies, dcv_tallies, mental_tallies, ocv_tallies
from rules.checks.caps.measure import Tally
from rules.checks.caps.purchases import active_points, complications, skill_rolls
from rules.core.quantity import Unit
from rules.costs.own_values import own_values
from rules.effects.attacks.moves import Arsenal
from rules.effects.bonuses import Bonus, together
from rules.effects.characteristics import Values, utmost_values
from rules.effects.combat.resistance import PHYSICAL, Resistance
from rules.effects.placed import Placed
from rules.effects.scope import Addend
from rules.effects.sources import owned


class Totals:
    """The sums of one character that caps apply to. They count everything owned, even what is left at home."""

    def __init__(self, build: Build, everything: Sequence[Placed], arsenal: Arsenal, rules: CampaignRules) -> None:
        self.build, self.everything, self.arsenal, self.rules = build, everything, arsenal, rules
        self.sources = owned(place.item for place in everything if not place.above)
        self.values = utmost_values(own_values(build, rules.ruleset), self.sources)
        in_use = self.values.while_using(self.sources)
        self._slot_values = {key: in_use[key] for key, _ in arsenal.by_id if key in in_use}
        self.strength = Strength(
            self.values.most["str"], {attack: values.most["str"] for attack, values in self._slot_values.items()}
        )
        self.complications, self.complication_categories = complications(everything)
        self._places = {place.item.ability.id: place for place in everything}
        self._ids = {ability.key: ability.id for ability in build.abilities if ability.section == "characteristics"}

    @cached_property
    def active_points(self) -> dict[str, list[Tally]]:
        return active_points(self.everything, armour_counts=self.rules.armour_counts)

    def _own(self, key: str) -> Addend:
        return Addend(self.values.own[key], self.rules.ruleset.characteristics[key].name, self._ids.get(key, ""))

    def _added(self, bonuses: Iterable[Bonus]) -> list[Addend]:
        return [
            Addend(each.amount, each.explained(self._places[each.giver.id].name), each.giver.id) for each in bonuses
        ]

    def _addends(self, key: str, values: Values) -> list[Addend]:
        """A Characteristic, and what adds to it."""
        return [self._own(key), *self._added(self.arsenal.general(values, key))]

    def combat_value(self, key: str) -> CombatValue:
        by_attack = {attack: self._addends(key, values) for attack, values in self._slot_values.items()}
        return CombatValue(self._addends(key, self.values), by_attack)

    def damage(self) -> list[Tally]:
        """A vehicle rams with the STR that its Size gave it, which is no attack that it bought."""
        tallies, bare = damage_tallies(self.arsenal, self.strength), self.arsenal.bare_hands.attack.id
        return tallies if self.rules.ruleset.kind.creature else [each for each in tallies if each.key != bare]

    def characteristic(self, key: str) -> list[Tally]:
        return [Tally(self._addends(key, self.values))]

    def extra_characteristic(self, key: str) -> list[Tally]:
        """One that the campaign adds, with what is bought of it as a Power."""
        extra = next(each for each in self.rules.extra_characteristics if each.key == key)
        addends = [Addend(extra.start, "to start")]
        for place in self.everything:
            ability = place.item.ability
            counts = ability.levels > 0 or ability.section == "characteristics"
            if counts and extra_characteristic(ability, self.rules) == extra:
                addends.append(Addend(ability.levels, place.name, ability.id))
        from_talents = (each for each in self.values.stacked(key) if each.giver.item.entry.house)
        addends += (Addend(each.amount, each.giver.name, each.source.id) for each in from_talents)
        return [Tally(addends)]

    @cached_property
    def _defenses(self) -> dict[str, list[Bonus]]:
        counts = self.rules.armour_counts
        return {
            key: [bonus for bonus in self.values.offered(key) if counts or bonus.source.section != "equipment"]
            for key in PHYSICAL
        }

    @cached_property
    def _resistant(self) -> dict[str, list[Bonus]]:
        return Resistance(self.sources, self.values.own).at_best(self._defenses)[1]

    def defense(self, key: str) -> list[Tally]:
        """`pd`, `ed`, `mental` or `power`."""
        if key not in PHYSICAL:
            return [Tally(self._added(self.values.stacked(key)))]
        return [Tally([self._own(key), *self._added(together(self._defenses[key]))])]

    def resistant(self, key: str) -> list[Tally]:
        return [Tally(self._added(self._resistant[key]))]


@dataclass(frozen=True)
class CapRow:
    key: str  # findings and waivers are stored under it
    name: str
    field: str  # of CampaignRules
    tallies: Callable[[Totals], Sequence[Tally]]
    says: str = "{name} can reach {value} ({subject})"  # of a tally that has a subject
    mend: str = "Lower it by {by}"
    unit: Unit = "points"

    def cap_in(self, rules: CampaignRules) -> Cap:
        cap = getattr(rules, self.field)
        return cap if isinstance(cap, Cap) else Cap(cap)


_ACTIVE = "{subject} has {value} Active Points"

CAPS = (
    *(CapRow(key, key.upper(), "cap_primary", partial(Totals.characteristic, key=key)) for key in PRIMARIES),
    CapRow("spd", "SPD", "cap_spd", lambda of: of.characteristic("spd")),
    CapRow("ocv", "OCV", "cap_ocv", lambda of: ocv_tallies(of.arsenal, of.combat_value("ocv"), of.strength)),
    CapRow("dcv", "DCV", "cap_dcv", lambda of: dcv_tallies(of.arsenal, of.combat_value("dcv"))),
    CapRow("omcv", "OMCV", "cap_mental_cv", lambda of: mental_tallies(of.arsenal, of.combat_value("omcv"))),
    CapRow("dmcv", "DMCV", "cap_mental_cv", lambda of: mental_tallies(of.arsenal, of.combat_value("dmcv"))),
    CapRow(
        "dc",
        "Damage Classes",
        "cap_dc",
        lambda of: of.damage(),
        says="{subject} can reach {value} DC",
        mend="Take {by} DC off the sum",
    ),
    CapRow("pd", "PD", "cap_defense", lambda of: of.defense("pd")),
    CapRow("resistant-pd", "Resistant PD", "cap_resistant", lambda of: of.resistant("pd")),
    CapRow("ed", "ED", "cap_defense", lambda of: of.defense("ed")),
    CapRow("resistant-ed", "Resistant ED", "cap_resistant", lambda of: of.resistant("ed")),
    CapRow(
        "attack-points", "Active Points (attack)", "cap_attack_points", lambda of: of.active_points["attack"], _ACTIVE
    ),
    CapRow(
        "defense-points",
        "Active Points (defense)",
        "cap_defense_points",
        lambda of: of.active_points["defense"],
        _ACTIVE,
    ),
    CapRow("other-points", "Active Points (other)", "cap_other_points", lambda of: of.active_points["other"], _ACTIVE),
    CapRow(
        "skill-roll",
        "Best Skill roll",
        "cap_skill_roll",
        lambda of: list(skill_rolls(of.everything, of.values.had(of.values.most))),
        says="{subject} can reach {value}",
        unit="skill",
    ),
    CapRow(
        "complication",
        "Largest Complication",
        "most_per_complication",
        lambda of: of.complications,
        says="{subject} is worth {value} points",
    ),
    CapRow(
        "category",
        "Largest Complication category",
        "most_per_category",
        lambda of: of.complication_categories,
        says="{value} points come from {subject}",
        mend="Move {by} points to Complications of another kind",
    ),
)
