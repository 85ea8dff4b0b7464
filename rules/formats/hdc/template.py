"""The template that a character is built on: one of HERO Designer's own, or a custom one kept in the file."""

from xml.etree.ElementTree import Element

Kinds = dict[tuple[bool, str, str], Element]  # by whether it is a modifier, its XMLID, and its option's if any


def built_in(root: Element) -> str:
    """The name of the built-in template that the character's own comes down to, if the file says."""
    extended = [each.get("extends", "") for each in root.iter("TEMPLATE")]
    named = [each.get("TEMPLATE", "") for each in (root, *root.findall("BASIC_CONFIGURATION"))]
    return next((name for name in (*extended, *named) if name.lower().startswith("builtin.")), "")


def custom_kinds(root: Element) -> Kinds:
    """The abilities and modifiers that a custom template defines. Its own stand over those of one that it extends."""
    kinds: Kinds = {}
    for template in root.iter("TEMPLATE"):
        defined = [kind for section in template if section.tag != "TEMPLATE" for kind in section]
        for kind in (*defined, *(own for each in defined for own in each.findall("MODIFIER"))):
            rated = {each.get("XMLID", ""): each for each in kind.findall("OPTION[@LVLCOST]")}
            for option, element in (rated | {"": kind}).items():
                kinds.setdefault((kind.tag == "MODIFIER", kind.get("XMLID", kind.tag), option), element)
    return kinds
