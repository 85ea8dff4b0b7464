"""A campaign's rules as they apply to a vehicle, a base, a computer or an automaton."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from rules.build import Build, SheetKindKey
from rules.campaign.campaign_rules import CampaignRules, without_characteristic_maxima
from rules.catalogue import Catalogue
from rules.catalogue.sheet_kinds import kind_of
from rules.core.memo import remembered


@dataclass(frozen=True, kw_only=True)
class _KindRules(CampaignRules):
    """It follows from the Build, so it is never stored."""

    sheet_kind: SheetKindKey

    @cached_property
    def ruleset(self) -> Catalogue:
        return self._shared_ruleset().of_kind(self.sheet_kind)


def rules_for(build: Build, rules: CampaignRules) -> CampaignRules:
    """With the catalogue of the Build's kind, and without what concerns only people."""
    kind = kind_of(build)
    return rules if kind.person or isinstance(rules, _KindRules) else _for_kind(rules, kind.key)


@remembered
def _for_kind(rules: CampaignRules, key: SheetKindKey) -> CampaignRules:
    rules = without_characteristic_maxima(rules)
    shared = {each.name: getattr(rules, each.name) for each in fields(CampaignRules)}
    for_people: dict[str, Any] = {"template_maxima": (), "skill_maximum": None, "everyman_skills": ()}
    return _KindRules(**shared | for_people, sheet_kind=key)
