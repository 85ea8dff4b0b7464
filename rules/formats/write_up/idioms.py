"""Turns of phrase in the books and in HERO Designer, rewritten as the catalogue would put them."""

import re
from collections.abc import Callable
from functools import partial

from rules.catalogue import Entry
from rules.catalogue.effects.figures import CharacteristicEffect
from rules.core.rounding import doublings
from rules.wording.words import COUNT, GAP, count_of, find, key, split
from rules.wording.write_ups import COVERS_BASE

Rewrite = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]

_SAFE_ANYWHERE = "Vacuum; High Pressure; High Radiation; Intense Cold; Intense Heat"
_TOTAL_LIFE_SUPPORT = (
    f"Self-Contained Breathing; does not eat; does not sleep; {_SAFE_ANYWHERE}; all diseases; all poisons"
)
_COUNT = f"({COUNT})"
_ROLLED = "STR|DEX|CON|INT|EGO|PRE"


def _rules(*pairs: tuple[str, str | Callable[[re.Match[str]], str]]) -> tuple[Rewrite, ...]:
    return tuple((re.compile(pattern, re.I), result) for pattern, result in pairs)


def _reduction(match: re.Match[str]) -> str:
    words = key(match[0])
    against = next((word.title() for word in words if word in ("physical", "energy")), "")
    kind = "Mental, " if "mental" in words else "Resistant, " if "resistant" in words else ""
    return f"{against} Damage Reduction, {kind}{next((word for word in words if word.isdigit()), '')}%".strip()


def _classes(match: re.Match[str]) -> str:
    first, *more = re.findall(r"\b(?!and\b)\w+", match[1], re.I)
    return f"({first}{''.join(f'; Additional Class of Minds: {each}' for each in more)})"


def _beings(form: str, unsaid: str = "$^") -> tuple[Rewrite, ...]:
    """`four 50-point guards`, `guards (x4, 50 points each)` and the like, as the entry's own `form` puts them."""

    def rewritten(whole: re.Match[str]) -> str:
        text = whole[0]
        points = find(_BUILT_ON, text)
        if not points or text[points.end() :].lower().startswith(" in the most"):
            return text
        text = re.sub(rf"\b(?:{unsaid})(?=[ )])", "", text[: points.start()] + text[points.end() :], flags=re.I)
        number = find(_HOW_MANY, text)
        count = count_of(number[1] or number[2]) if number else 1
        text = text[: number.start()] + text[number.end() :] if number else text
        said = re.sub(r"\((?:x1|1 beings|1 forms)\)", "", form.format(number=count, points=points[1]))
        return f"{text}{GAP}{said}"

    return _rules((r".+", rewritten))


def _growth(entry: Entry, match: re.Match[str]) -> str:
    sizes = {effect.gives["str"]: each.name for each in entry.options if (effect := each.effect(CharacteristicEffect))}
    return f"({sizes[int(match[1])]})" if int(match[1]) in sizes else match[0]


def _shots(match: re.Match[str]) -> str:
    shots = count_of(match[1])
    return f"{shots} Shots" if shots < 4 else "5 Shots" + (f"; x{2 ** doublings(shots, 5)} Shots" * (shots > 5))


def _required_roll(match: re.Match[str]) -> str:
    what, words = match[1], key(match[1])
    if len(words) == 1 and words[0].isdigit():
        return f"Requires A Roll ({what} roll)"
    kinds = {"per": "PER", "perception": "PER", "attack": "Attack", "ks": "KS", "ps": "PS", "ss": "SS"}
    kinds |= dict.fromkeys([*_ROLLED.lower().split("|"), "characteristic"], "Characteristic")
    kind = kinds.get(words[0] if words else "", "Skill")
    return f"Requires A Roll ({kind} roll{match[2] or ''}{f'; {what}' * (what.lower() != kind.lower())})"


_BUILT_ON = re.compile(
    r"(?:built on (?:up to )?)?\b(?<![+-])(\d{1,6})[ -](?:Base |Total |Character )?Points?\b(?: each)?", re.I
)
_HOW_MANY = re.compile(rf"\bx(\d{{1,5}})\b(?! \w)|(?<=[{GAP}:(]) *(?:up to )?({COUNT})(?= )(?! beings| forms)", re.I)
_DEFENSE = r"(?:physical|energy|mental|resistant|normal|\d\d ?%)"
_BOTH_DEFENSES = (r"\b(\d{1,4}) r?PD/r?ED\b", r"\1 PD/\1 ED")
_ANY_ABILITY = _rules(
    # What follows from the rest is no part of the cost.
    (r"\((?:up to )?[^()]{0,30}(?:w/ ?|with )STR\)|\((?:[a-z]{1,9} )?\d{1,6}m total\)", ""),
    (r"\((?:\d{1,6}m forward|\d{1,6} (?:PD|ED|STR) total)[^()]{0,40}\)|\(x\d{1,4} Noncombat total\)", ""),
    (r"(?<=[\d)]) \(\d{1,6} points? total\)|(?<=in Time) within [\w ,]{1,24} Years(?:, future or past)?", ""),
    (r"^(?:\w{1,12} )?\((\d{1,3})m\) Reach\b", r"Reach +\1m"),
    (r"^([^,;]{1,40}?)((?:[,;].*)?) \(Modifiers affect Base Characteristic\)", rf"\1 ({COVERS_BASE})\2"),
    (r"^([^:]{1,200}\)) applied to (\w{2,8})$", rf"+0 \2 ({COVERS_BASE}), \1"),
    (r"^Gliding (\d{1,6}m)\b", r"Flight \1, Gliding"),
    (r"^\+(\d{1,4}) rPD(?:/\+?(\d{1,4}) rED)?(?=$|[,;])", lambda m: f"Resistant Protection ({m[1]} PD/{m[2] or 0} ED)"),
    (r"^\+(\d{1,4}) rED(?=$|[,;])", r"Resistant Protection (\1 ED)"),
    (r" ?\(see [^()]{1,40}\)", ""),
    (r"^Entangle (\d{1,4}) BODY\b", r"Entangle \1d6"),
    (r"\((standard effect[^()]{0,60})\)", r"(“\1”)"),
    (r"(?<![\w/])1d3\b(?<!\+1d3)", "1/2d6"),
    (r", ?(\w{1,20} class(?:es)? of minds)\b(?<!additional class of minds)(?<!limited class of minds)", r" (\1)"),
    (
        rf"^(?=[^;]{{0,80}}%)(?:{_DEFENSE},? ){{0,4}}Damage Reduction"
        rf"(?:[,:]? {_DEFENSE}| \((?:{_DEFENSE}[,; ]{{0,2}}){{1,4}}\)){{0,4}}(?! \([+-])",
        _reduction,
    ),
    (r"^(Familiarity|Proficiency) (?:with|in) ([^,;(]{1,80})", r"\2 (\1)"),
    (r"^Use Art with ([^,;]{1,80})", r"Weapon Element: \1"),
    (r"^Enraged(?:/Berserk)?: Berserk ", "Berserk: "),
    (r"^(Magic|Faith|Spellcasting)(?= \d\d?-)", r"Power: \1"),
    (r"^Rapid Attack \((HTH|Ranged)\)", r"Rapid Attack; \1 Only"),
    (r"^(?:Life Support|LS)(?::| -)? \(?Total\b\)?", f"Life Support ({_TOTAL_LIFE_SUPPORT})"),
    (
        r"(?<=\d )(?:vs\.?|versus) (?:the )?Range(?: Mod(?:ifiers?|\.)?)? with (?![\w/]+ Group|Normal )",
        "to offset the Range Modifier with ",
    ),
    (r"(?<=Class)\(es\)|(?<=\)) +Reserve:|(?<=Range) \([\d,]{1,12} ?k?m\)", ""),
    (r"\(((?:\w{1,20},? (?:and )?){2,6})classes of minds\)", _classes),
    (r"^(Enraged|Berserk) (when|if|in|at|by|while)\b", r"\1: \2"),
    (r"^(Well Off|Wealthy|Filthy Rich)$", r"Money: \1"),
    (r"^((?:Secret|Public) Identity)\b", r"Social Complication: \1"),
    (
        r"^(?!Language)([^:(\d]{1,40}\((?:basic(?: conv|[;,)])|fluent|completely fluent|idiomatic|imitate dia))",
        r"Language: \1",
    ),
)
_GROWTH = r"\((?:[^()]{0,40}[;,] ?)?\+(\d{1,3}) STR[^()]{0,400}\)"
_ABILITIES = {
    "density-increase": _rules((r"\([^()]{0,60}\+(\d{1,4}) STR[^()]{0,80}\)", lambda m: f"({int(m[1]) // 5} levels)")),
    "shrinking": _rules((r"\([^()]{0,160}\+(\d{1,4}) DCV[^()]{0,80}\)", lambda m: f"({int(m[1]) // 2} levels)")),
    "clinging": _rules(
        (r"\(normal STR\)", ""),
        (r"\((\d{1,4}) STR\)", lambda m: f"(normal STR + {max(0, int(m[1]) - 10)})"),
    ),
    "summon": _beings("({number} beings) ({points} points)"),
    "duplication": _beings("(creates {number} {points}-point Duplicates)", "creates?|forms?|Duplicates?"),
    "multiform": _beings("({points} points) ({number} forms)", "assume|change(?: shape)? into|become"),
    "follower": _beings("(x{number}) (built on {points} points)"),
    "vehicles-and-bases": _beings("(x{number}) (built on {points} points)"),
    "favor": _rules((r"\(?\bx(\d\d?)\b\)?", r"(cost \1)")),
    "analyze": _rules((rf"(?<={GAP}) (?=\w+ \d\d?-)", ": ")),
    "regeneration": _rules((r"BODY ?/ ?", "BODY per ")),
    "dependence": _rules(
        (
            r"(?:once )?(?:per|every|each) (\d\d? )?([a-z]{3,7}?)s? or (?=take|suffer)",
            lambda m: f"({m[1] or '1 '}{m[2]}) ",
        ),
        (r"(Weakness|Incompetence): -\d [a-z ]{1,50} per time increment", r"(\1)"),
    ),
    "susceptibility": _rules((r"(?<=d6) ?/ ?(?=\w)", " per ")),
    "vulnerability": _rules((r"\bx ?(2|1 1/2|1\.5)(?= \w)", r"\1x")),
    **dict.fromkeys(
        ("blast", "killing-attack-hth", "killing-attack-ranged"), _rules((r"\((PD|ED|physical|energy)\)", r"(vs. \1)"))
    ),
    "detect": _rules((r"\((?:INT|PER) Roll\)", ""), (r"\((?:INT|PER) Roll ?(\+\d{1,3})\)", r"(\1)")),
    "danger-sense": _rules((r"\b(?:self only|in combat)\b|\((?:INT|PER) Roll\)", "")),
    "mind-link": _rules((r"group of (?:up to )?(?:any )?(\d{1,5}) minds", r"group of minds, \1 minds")),
    "damage-negation": _rules(
        (r"-(\d{1,4}) DCs (Physical),? (?:and |/)?(Energy)\b", r"-\1 DCs \2, -\1 DCs \3"),
        (r"-(\d{1,4}) DCs (Energy),? and (Mental)\b", r"-\1 DCs \2, -\1 DCs \3"),
    ),
    "change-environment": _rules(
        (
            r"-(\d{1,4}) to (\w{1,14}) Rolls? and (?:all )?(?:Skill Rolls based on \w{1,14}|\w{3}-based Skill Rolls)",
            r"-\1 to a Characteristic Roll and its Skills: \2",
        ),
        (
            rf"-(\d{{1,4}}) to ({_ROLLED}|(?!Breakout|PER)\w{{1,14}}) Rolls?\b(?! (?:or|and))([^,;()]{{0,60}})",
            r"-\1 to Roll: \2\3",
        ),
    ),
    "language": _rules((r"(?<!\) )\((?=native(?: tongue| language)?(?:[;,] literate)?\))", "(idiomatic, ")),
    "life-support": _rules(
        (r"\bLongevity:? \(?(\d{3,4})[ -]years?(?: lifespan)?", r"Longevity: \1 Years"),
        (r"(all (?:terrestrial )?)(diseases|poisons) and (?:all )?(diseases|poisons)", r"\1\2; \1\3"),
        (r"Intense (Heat|Cold) and (Heat|Cold)", r"Intense \1; Intense \2"),
        (r"(?:all Safe Environments|Safe Environments?:? \(?all\b)", _SAFE_ANYWHERE),
        (r"\bincluding\b", ""),
        (r"(?<!Character )only (?:needs|has) to", "Character only has to"),
    ),
    "resistant-protection": _rules(_BOTH_DEFENSES, (r"\+(?=\d{1,4} r?[PE]D)", "")),
    "barrier": _rules(
        _BOTH_DEFENSES,
        (r"(?<=\dm )high\b", "tall"),
        (r"([\d /]{1,9}m) x ([\d /]{1,9}m) x ([\d /]{1,9}m)", r"\1 long, \2 tall, \3 thick"),
    ),
    "combat-luck": _rules(
        _BOTH_DEFENSES, (r"\bx(\d\d?)\b|\b(\d\d?) levels?", lambda m: f"({3 * int(m[1] or m[2])} PD)")
    ),
    "tunneling": _rules((r"(?<=\d )DEF\b", "PD")),
    "mental-defense": _rules((r"points total", "points")),
    "variable-power-pool": _rules((r"\b(\d{1,5})(?: base|-point (?:base|pool))\b", r"\1 Pool")),
    "multipower": _rules((r"\b(\d{1,5})[ -](?:points?|pts?\.?)(?: reserve| powers| pool)?", r"\1-point reserve")),
    "extra-limbs": _rules((rf"\b{_COUNT}\b", lambda m: str(count_of(m[1]))), (r"^\D*$", r"\g<0> (1)")),
    "resistance": _rules((r"\+(\d{1,3}) to EGO Rolls?", r"+\1")),
    "striking-appearance": _rules((r"^([^(]{0,40})$", r"\1 (vs. all characters)")),
    "lightning-reflexes": _rules((r"\+(\d{1,3}) DEX(?! to act)", r"+\1 DEX to act first")),
    "enraged": _rules((r"\bgo (\d\d?)-? ?/", r"go \1-, ")),
}
_MODIFIERS = _rules(
    (
        r"^Requires (?:an? )?(?!(?:an? )?Roll\b)([^(;]{1,60}?) Roll\b(?: \((?=-1 per))?("
        r"(?<=\()-1 per \d\d? Active Points)?",
        lambda m: m[0] if m[2] else _required_roll(m),
    ),
    (
        r"^Requires (?:an? )?([^(;]{1,60}?) Roll \((-1 per \d\d? Active Points)(?: modifier)?[;,]?",
        r"Requires A Roll (Skill roll, \2 modifier; \1;",
    ),
    (r"^(?:Activation(?: Roll)?|Act\.?) \(?(\d\d?)-?\)?", r"Requires A Roll (\1- roll)"),
    (r"^(Requires A Roll \(\d\d?-)(?! roll)", r"\1 roll"),
    (r"(?<=^Autofire)(?: ?[(-]| )x?(\d{1,5})(?![\d/]| shots)", r" (\1 shots"),
    (rf"\b(?<!x){_COUNT} shots\b", _shots),
    (rf"^{_COUNT}(?= [a-z ]{{0,40}}(?:Charges?|clips)\b)", lambda m: str(count_of(m[1]))),
    (r"(?:points return|(?:points )?fades?)? ?at the rate of (?=5 )|(?<=\()(?=5 per)", ""),
    (r"\b5 (?:Character Points )?per (?=\w)(?<!-1 5 per )", "5 Points per "),
    (
        rf"\b(?<!x){_COUNT} ([a-z /]{{1,40}} (?:simultaneously|at once))(?<!people at once)",
        lambda m: f"x{count_of(m[1])}; {m[0]}",
    ),
    (r"^(Linked|Unified Power) to ", r"\1 "),
    (r"^(\d{1,2})x END\b", r"x\1 END"),
    (r"(?<=Charge)(s?)(?:/| per )day\b", r"\1"),
)
_VALUE = r"[+-](?:\d )?\d(?:/\d)?"
_COMMAS = _rules(
    (rf"(?<=[\w-]) [(\[]([^()]{{0,200}}[a-z])[,;]? \(?({_VALUE})\)?[)\]]", r", \1 (\2)"),
    (rf"(\dd6(?:[+-]1)?|\dm|\d-|\))(?:\.| -| with)? (?=[a-z][^,;()\d]{{0,80}} \([^()]*{_VALUE}\))", r"\1, "),
)


def _rewritten(text: str, rules: tuple[Rewrite, ...]) -> str:
    for pattern, result in rules:
        text = pattern.sub(result, text)
    return text


def ability_idioms(text: str) -> str:
    """For the text in which the ability is still to be found."""
    return _rewritten(text, _ANY_ABILITY)


def with_commas(text: str) -> str:
    """A first modifier set apart from what it modifies: `Blast 8d6 OAF (-1)`, `+10 PRE (only to defend; -1)`."""
    first = next(split(text, re.compile(r"[,;]")))[1]
    return _rewritten(first, _COMMAS) + text[len(first) :]


def entry_idioms(entry: Entry, text: str) -> str:
    if entry.key == "growth":
        return _rewritten(text, _rules((_GROWTH, partial(_growth, entry))))
    return _rewritten(text, _ABILITIES.get(entry.key, ()))


def modifier_idioms(text: str) -> str:
    return _rewritten(text, _MODIFIERS)
