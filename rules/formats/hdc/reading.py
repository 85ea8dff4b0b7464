"""Reads a whole `.hdc` file: what it is, its budget and switches, and how its abilities nest."""

import base64
from dataclasses import replace
from xml.etree.ElementTree import Element

from rules.build import Ability, Build, Section, walk
from rules.build.edits import each_changed
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.campaign.house_changes import with_entries
from rules.catalogue.sheet_kinds import kind_of, sheet_kinds
from rules.catalogue.validation import Ids, check_depth
from rules.core import safe_xml
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.core.uploads import text_of
from rules.costs.budget import count_points
from rules.costs.pricing import price_build
from rules.formats.carrying.used import with_entries_of, without_unused
from rules.formats.file import CharacterFile, Reading, checked
from rules.formats.guessing import with_guesses
from rules.formats.hdc.addendum import without_addendum
from rules.formats.hdc.attributes import SECTION_TAGS
from rules.formats.hdc.choices import AbilityReader
from rules.formats.hdc.house_costs import without_house_costs
from rules.formats.hdc.kinds import is_fifth_edition, kind_in, root_attributes
from rules.formats.hdc.links import names_by_id
from rules.formats.hdc.profile import read_profile, within_limits
from rules.formats.hdc.source import SourceElement
from rules.formats.hdc.stand_ins import without_stand_ins
from rules.formats.hdc.switches import (
    default_rules,
    read_switches,
    switch_attributes,
    switches_not_applied,
    with_extra_maxima,
)
from rules.formats.hdc.template import built_in
from rules.formats.hdc.template_reading import TemplateRules, in_order, rules_of_template

_READ = {"BASIC_CONFIGURATION", "CHARACTER_INFO", "RULES", "IMAGE", *SECTION_TAGS.values()}
_OTHER_ROOTS = {"PREFAB": "prefab", "PACKAGE": "package deal", "TEMPLATE": "template", "RULES": "campaign rules file"}
_MOST_LEFT = 10


def read_character(root: Element, into: CampaignRules | None = None) -> Reading:
    if root.tag in _OTHER_ROOTS:
        raise RefusedError(f"it is a HERO Designer {_OTHER_ROOTS[root.tag]}, not a character")
    if root.tag != "CHARACTER":
        raise RefusedError(f"it is XML, but not a HERO Designer character: it starts with <{root.tag[:40]}>")
    return _read(root, "character", into)


def read_bundle(data: bytes, into: CampaignRules) -> tuple[bool, Reading]:
    """A prefab or a package deal, which are laid out as characters are, and whether it is a package deal."""
    root = safe_xml.parse(text_of(data))
    if root.tag not in ("PREFAB", "PACKAGE"):
        other = _OTHER_ROOTS.get(root.tag) or ("character" if root.tag == "CHARACTER" else "")
        what = f"a HERO Designer {other}" if other else f"XML that starts with <{root.tag[:40]}>"
        raise RefusedError(f"it is {what}, not a prefab or a package deal")
    return root.tag == "PACKAGE", _read(root, _OTHER_ROOTS[root.tag], into)


def read_template(data: bytes) -> tuple[CampaignRules, list[str]]:
    """The rules of a template, or of the one in a character, and a sentence for each thing that they cannot hold."""
    root = safe_xml.parse(text_of(data))
    layers = list(root.iter("TEMPLATE"))
    if root.tag != "TEMPLATE" and root.tag not in ("CHARACTER", *_OTHER_ROOTS):
        raise RefusedError(f"it is XML, but not a HERO Designer template: it starts with <{root.tag[:40]}>")
    if not layers:
        raise RefusedError(f"it is a HERO Designer {_OTHER_ROOTS.get(root.tag, 'character')} with no custom template")
    extended = layers[-1].get("extends", "").strip()
    lacks_a_layer = bool(extended) and not built_in(root)
    custom = rules_of_template(root, lacks_a_layer=lacks_a_layer)
    # Only a template that extends none lists all its Characteristics.
    listed = Element("TEMPLATE") if root.tag == "TEMPLATE" and (extended or len(layers) > 1) else root
    _check_edition_and_kind(root if built_in(root) else listed, "template")
    left = list(custom.left)
    if lacks_a_layer:
        left.insert(0, f"It extends {extended[:100]}, which is not in this file. Import that one first.")
    return _with_unwritten(custom.rules, custom), left


def _with_unwritten(rules: CampaignRules, custom: TemplateRules) -> CampaignRules:
    return replace(rules, changed_costs=in_order([*rules.changed_costs, *custom.unwritten]))


def _template_notes(custom: TemplateRules) -> list[str]:
    notes = [f"Not taken from its template. {each}" for each in custom.left[:_MOST_LEFT]]
    if len(custom.left) > _MOST_LEFT:
        notes.append(f"{len(custom.left) - _MOST_LEFT:,} more things in its template were not taken.")
    return notes


def _read(root: Element, what: str, into: CampaignRules | None) -> Reading:
    kind = kind_in(root) if root.tag == "CHARACTER" else sheet_kinds()["character"]
    _check_edition_and_kind(root, what)

    budget, switches = SourceElement(_child(root, "BASIC_CONFIGURATION")), SourceElement(_child(root, "RULES"))
    points = CampaignRules(
        total_points=max(0, budget.whole("BASE_POINTS", CampaignRules.total_points)),
        matching_complications=max(0, budget.whole("DISAD_POINTS", CampaignRules.matching_complications)),
    )
    custom = rules_of_template(root, kind=kind.key)
    own = replace(
        with_entries(read_switches(switches, default_rules(built_in(root), points)), custom.rules.house_entries),
        changed_costs=custom.rules.changed_costs,
        extra_characteristics=with_extra_maxima(switches, custom.extras),
    )
    rules = with_entries_of(own, into)
    catalogue = rules.ruleset.of_kind(kind.key)
    reader = AbilityReader(
        catalogue,
        Ids(catalogue),
        custom=custom,
        names=names_by_id(root),
        notes=[*switches_not_applied(switches), *_template_notes(custom)],
    )
    abilities = [
        ability
        for section, tag in SECTION_TAGS.items()
        for ability in _section(reader, [item for holder in root.findall(tag) for item in holder], section)
    ]
    if not rules.multipliers_allowed and any(ability.multiplier != 1 for ability in walk(abilities)):
        reader.notes.append("Some abilities have a cost multiplier. It counts only where the rules allow multipliers.")
    if switches.peek("EQUIPMENTCOSTUNITS") != "sp" and any(ability.price for ability in walk(abilities)):
        reader.notes.append("Its prices were taken to be in silver.")
    profile, profile_rest = read_profile(_child(root, "CHARACTER_INFO"))
    profile = replace(profile, sheet_kind=kind.key)
    build = Build(profile=profile, experience=budget.whole("EXPERIENCE"), abilities=tuple(abilities))
    if custom.rates:
        build = each_changed(build, custom.rated)

    image = _child(root, "IMAGE")
    rest = {
        "CHARACTER": SourceElement(root).rest(
            root_attributes(kind), [child for child in root if child.tag not in _READ]
        ),
        "BASIC_CONFIGURATION": budget.rest({}, list(budget.element)),
        "CHARACTER_INFO": profile_rest,
        "RULES": switches.rest(switch_attributes(rules, profile.notes), list(switches.element)),
        "IMAGE": SourceElement(image).rest({}, []),
    }
    kept = {tag: original for tag, original in rest.items() if original}
    if custom.unwritten:
        build, rules = without_house_costs(build), _with_unwritten(rules, custom)
    build, rules = without_addendum(build, rules, reader.ids)
    build = replace(without_stand_ins(build, rules), profile=within_limits(build.profile))
    build, rules = with_extra_characteristics(build, rules), without_unused(rules, build, own)
    file = CharacterFile(build=build, rules=rules, portrait=_portrait(image, reader.notes), hdc=kept)
    file = checked(file, catalogue)
    file = replace(file, build=replace(file.build, abilities=with_guesses(file.build.abilities, catalogue)))
    if not kind.person:
        file = _with_budget_for_contents(file, reader.notes)
    return Reading(file, tuple(dict.fromkeys(reader.notes)))


def _with_budget_for_contents(file: CharacterFile, notes: list[str]) -> CharacterFile:
    """Such a sheet is paid for by its contents, so few people keep its budget up to date in HERO Designer."""
    build = switched_on(file.build)
    points = count_points(price_build(build, file.rules), file.rules, build.experience)
    if points.left >= 0:
        return file
    total = min(max(points.total, points.spent - points.experience), MAX_LEVELS)
    matching = min(points.matching, max(0, points.complications))
    notes.append(
        f"The {kind_of(build).noun} costs {points.spent} points, which its file's budget did not cover. "
        f"It now has {total} Total Points and {matching} Matching Complications."
    )
    return replace(file, rules=replace(file.rules, total_points=total, matching_complications=matching))


def _child(root: Element, tag: str) -> Element:
    found = root.find(tag)
    return Element(tag) if found is None else found


def _check_edition_and_kind(root: Element, what: str) -> None:
    """Only a character's file can hold another kind of sheet."""
    kind, is_sheet = kind_in(root), what == "character"
    if is_fifth_edition(root):
        named = kind.noun if is_sheet else what
        raise RefusedError(f"it is a 5th Edition {named}; convert it to 6th Edition in HERO Designer first")
    if kind.paid_as == "property" and not is_sheet:
        raise RefusedError(f"it is a {what} for {kind.a_noun}, not for a character")


def _section(reader: AbilityReader, elements: list[Element], section: Section) -> list[Ability]:
    """Members are stored beside their container, and point to it by PARENTID."""
    abilities = [reader.ability(element, section) for element in elements]
    holders: dict[str, list[int]] = {}
    for index, element in enumerate(elements):
        holders.setdefault(element.get("ID", "").strip(), []).append(index)

    can_hold = [bool(reader.catalogue.abilities[ability.key].holds) for ability in abilities]
    members: dict[int | None, list[int]] = {}
    for index, element in enumerate(elements):
        parent_id = element.get("PARENTID", "").strip()
        named = holders.get(parent_id, []) if parent_id else []
        containers = [each for each in named if can_hold[each] and each != index]
        # IDs can repeat, so take the nearest container above.
        parent = max((each for each in containers if each < index), default=containers[0] if containers else None)
        if parent is None and named and named[0] != index:
            holder = abilities[named[0]]
            if reader.catalogue.abilities[holder.key].custom:
                abilities[named[0]] = replace(holder, unpriced="how it prices its members is not known")
        members.setdefault(parent, []).append(index)

    placed: set[int] = set()

    def nest(index: int, depth: int) -> Ability:
        check_depth(depth)
        placed.add(index)
        inside = tuple(nest(member, depth + 1) for member in members.get(index, []))
        return replace(abilities[index], members=abilities[index].members + inside)

    top = [nest(index, 1) for index in members.get(None, [])]
    if len(placed) < len(abilities):
        raise RefusedError("its lists contain each other (a cycle of PARENTIDs)")
    return top


def _portrait(image: Element, notes: list[str]) -> bytes:
    try:
        return base64.b64decode(image.text or "")
    except ValueError:
        notes.append("The portrait is damaged and was left out.")
        return b""
