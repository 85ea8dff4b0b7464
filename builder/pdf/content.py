"""Puts together what one character's pages say. The layouts only place it."""

from builder.pdf.build_pages import characteristics_part, combat_working, points_part, section_part
from builder.pdf.cells import LABEL, TITLE, Data, paragraphs, shortened
from builder.pdf.play_page import play_page
from builder.pdf.printed import Edition, Printed
from builder.pdf.reference import reference
from builder.pdf.spell_cards import spell_cards_of
from builder.pdf.widths import sized_table
from rules.build import Profile
from rules.core.numbers import decimal
from rules.library.pictures.choosing import emblem_of
from rules.sheet import Sheet

_MOST_TRAITS = 12


def reference_tables() -> Data:
    tables = reference()
    return {**tables, "maneuvers": sized_table(tables["maneuvers"])}


def _findings(page: Printed) -> list[Data]:
    """The open ones first."""
    return [
        {"what": each.what, "working": each.working, "mend": each.mend, "waived": page.waived.get(each.key)}
        for each in sorted(page.sheet.findings, key=lambda each: each.key in page.waived)
    ]


def character(page: Printed, edition: Edition, *, spell_cards: bool) -> Data:
    sheet = page.sheet
    parts = [part for part in sheet.parts if part.rows and part.section != "characteristics"]
    looks = _looks(page)
    brief = sum(len(text) for _, text in looks) <= 32
    return {
        "name": shortened(page.name, TITLE),
        "short_name": shortened(page.name, LABEL),
        "emblem": emblem_of(sheet.profile),
        "status": page.status,
        "byline": _byline(page),
        "traits": _traits(sheet),
        "play": play_page(sheet, edition),
        "characteristics": characteristics_part(sheet, edition),
        "points": points_part(sheet),
        "parts": [section_part(part, edition) for part in parts],
        "findings": _findings(page) if edition == "gm" else [],
        "working": sized_table(combat_working(sheet)) if edition == "gm" else None,
        # A few words on looks fit beside the name, which can spare a page when there is no story.
        "glance": looks if brief else [],
        "looks": [] if brief else looks,
        "story": _story(sheet.profile),
        "cards": spell_cards_of(sheet) if spell_cards else None,
    }


def _byline(page: Printed) -> list[str]:
    profile = page.sheet.profile
    lines = (page.belongs, profile.other_names, profile.player.strip() and f"Played by {profile.player}", page.campaign)
    return [shortened(line, TITLE + len("Played by ")) for line in lines if line.strip()]


def _traits(sheet: Sheet) -> list[list[str]]:
    traits = sheet.traits[:_MOST_TRAITS]
    pairs = [
        [shortened(each.name, LABEL), shortened(each.value, LABEL) + ("*" if each.unofficial else "")]
        for each in traits
    ]
    if any(each.unofficial for each in traits):
        pairs.append(["* Unofficial", ""])
    return pairs


def _looks(page: Printed) -> list[list[str]]:
    profile = page.sheet.profile
    names = {"Name": page.name, "Other names": profile.other_names, "Player": profile.player, "Campaign": page.campaign}
    abridged = {label: name for label, name in names.items() if len(name) > TITLE}
    if not page.sheet.kind.person:
        return [["Kind", page.sheet.kind.name], *map(list, abridged.items())]
    looks = abridged | {
        "Height": f"{decimal(profile.height_cm / 100, 2) or 0} m",
        "Weight": f"{decimal(profile.weight_kg, 1) or 0} kg",
        "Hair": profile.hair.strip(),
        "Eyes": profile.eyes.strip(),
    }
    return [[name, text] for name, text in looks.items() if text]


def _story(profile: Profile) -> list[Data]:
    chapters = {
        "Quote": profile.quote,
        "Description": profile.description,
        "Background": profile.background,
        "Personality": profile.personality,
        "Tactics": profile.tactics,
        "Place in the campaign": profile.campaign_use,
        "Notes": "\n".join(profile.notes),
    }
    return [{"name": name, "paragraphs": paragraphs(text)} for name, text in chapters.items() if text.strip()]
