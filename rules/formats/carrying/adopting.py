"""A campaign takes up the rules of a HERO Designer template. Whatever the template does not state stays as it is."""

from dataclasses import dataclass, field, replace

from rules.campaign import CampaignRules, ExtraCharacteristic
from rules.campaign.extra_characteristics import MAX_EXTRAS, counterparts, with_extra_keys, with_extras
from rules.campaign.house_changes import house_entry, namesake, with_house_entry
from rules.campaign.house_entries import HouseEntry, HouseModifier, HouseOption, HouseSkill, HouseTalent
from rules.catalogue import Entry
from rules.core.fields import RefusedError
from rules.costs.changeable import changed_figures, with_figures
from rules.formats.guessing.house_entries import counterpart
from rules.wording.house_rules import changed_costs_text, entry_text, extra_text


@dataclass
class Adoption:
    rules: CampaignRules
    taken: list[str] = field(default_factory=list)  # a sentence for each change
    left: list[str] = field(default_factory=list)
    already: int = 0  # how many of the template's rules the campaign had

    def note(self, changed: CampaignRules, what: str) -> None:
        if changed == self.rules:
            self.already += 1
        else:
            self.rules = changed
            self.taken.append(what)


def _in_place_of(was: str) -> str:
    return f" It replaces yours: {was}" if was else ""


def _adopt_costs(adoption: Adoption, entry: Entry, text: str, template: CampaignRules) -> None:
    own, new = (changed_figures(entry, each.changed_costs) for each in (adoption.rules, template))
    stated = {(figure.part, figure.name) for figure in new}
    kept = {figure: number for figure, number in own.items() if (figure.part, figure.name) not in stated}
    replaced = {figure: number for figure, number in own.items() if figure not in kept and new.get(figure) != number}
    was = "".join(each for _, each in changed_costs_text(with_figures(CampaignRules(), entry, replaced)))
    changed = adoption.rules if own == kept | new else with_figures(adoption.rules, entry, kept | new)
    adoption.note(changed, f"{entry.name}: {text}{_in_place_of(was)}")


def _adopt_extra(adoption: Adoption, extra: ExtraCharacteristic, own: ExtraCharacteristic | None) -> None:
    rules, extras = adoption.rules, adoption.rules.extra_characteristics
    if own:
        new = replace(own, start=extra.start, cost=extra.cost, step=extra.step, has_roll=own.has_roll or extra.has_roll)
        changed = replace(rules, extra_characteristics=tuple(new if each == own else each for each in extras))
        adoption.note(changed, f"The Characteristic {extra_text(new)}.{_in_place_of(extra_text(own))}.")
    elif (other := namesake(extra.name, rules)) and other.house:
        adoption.left.append(f"{extra.name}: this campaign has a house rule called {other.name} already.")
    elif len(extras) >= MAX_EXTRAS:
        adoption.left.append(f"{extra.name}: a campaign adds at most {MAX_EXTRAS} Characteristics.")
    else:
        adoption.note(with_extras(rules, extras, (extra,)), f"The Characteristic {extra_text(extra)}.")


def _option_over(new: HouseOption, own: HouseModifier) -> HouseOption:
    old = counterpart(new.key, new.name, own.options)
    return replace(old, value=new.value) if old else new


def _over(new: HouseEntry, rules: CampaignRules) -> HouseEntry:
    """The campaign's own entry at the template's figures, or else the template's."""
    if isinstance(new, HouseSkill) and (skill := counterpart(new.key, new.name, rules.house_skills)):
        return replace(skill, characteristic=new.characteristic, base=new.base, per_level=new.per_level)
    if isinstance(new, HouseTalent) and (talent := counterpart(new.key, new.name, rules.house_talents)):
        return replace(talent, base=new.base, per_level=new.per_level)
    if isinstance(new, HouseModifier) and (modifier := counterpart(new.key, new.name, rules.house_modifiers)):
        stated = (_option_over(each, modifier) for each in new.options)
        options = {each.key: each for each in (*modifier.options, *stated)}
        return replace(modifier, value=new.value, options=tuple(options.values()))
    # Two templates can use one id for different things, and an export must tell them apart.
    is_taken = any(each.hdc.upper() == new.hdc.upper() for each in rules.own_entries())
    return replace(new, hdc="") if is_taken else new


def _with_own_skills(talent: HouseTalent, template: CampaignRules, rules: CampaignRules) -> HouseTalent:
    """Its bonus goes to the campaign's Skills that stand for the template's."""
    if talent.effect is None:
        return talent
    found = {each.key: counterpart(each.key, each.name, rules.house_skills) for each in template.house_skills}
    skills = tuple(own.key if (own := found.get(key)) else key for key in talent.effect.skills)
    return replace(talent, effect=replace(talent.effect, skills=skills))


def _adopt_entry(adoption: Adoption, stated: HouseEntry) -> None:
    rules = adoption.rules
    new = _over(stated, rules)
    own = house_entry(rules, new.key)
    if new.retired:
        adoption.left.append(f"{new.name}: it is a house rule that has been removed.")
        return
    changed = rules if new == own else with_house_entry(rules, new)
    was = entry_text(own, rules.ruleset) if own else ""
    adoption.note(changed, f"{new.name}. {entry_text(new, changed.ruleset)}{_in_place_of(was)}")


def adopted(rules: CampaignRules, template: CampaignRules) -> Adoption:
    """`template` holds changed costs, Extra Characteristics, house entries and bans."""
    adoption = Adoption(rules)
    for entry, text in changed_costs_text(template):
        try:
            _adopt_costs(adoption, entry, text, template)
        except RefusedError as cause:
            adoption.left.append(f"{entry.name}: {cause}")
    found = counterparts(template.extra_characteristics, rules.extra_characteristics)
    for extra in template.extra_characteristics:
        _adopt_extra(adoption, extra, found.get(extra))
    found = counterparts(template.extra_characteristics, adoption.rules.extra_characteristics)
    for house in with_extra_keys(template, {theirs.key: ours.key for theirs, ours in found.items()}).house_entries:
        if isinstance(house, HouseTalent):
            house = _with_own_skills(house, template, adoption.rules)
        try:
            _adopt_entry(adoption, house)
        except RefusedError as cause:
            adoption.left.append(f"{house.name}: {cause}")
    catalogue = template.ruleset
    for key in template.banned:
        name = (catalogue.abilities.get(key) or catalogue.modifiers[key]).name
        banned = tuple(dict.fromkeys((*adoption.rules.banned, key)))
        adoption.note(replace(adoption.rules, banned=banned), f"{name} is banned, as the template removes it.")
    return adoption
