"""A waiver now names the one attack that it was given for, and knows the cap or budget that it was given under."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.db import migrations

from builder.storage.formats import BUILD, FIGURES, FINDING, RULES
from rules.build import Build
from rules.campaign import CampaignRules, Cap, standard_ruleset
from rules.checks.findings import Finding
from rules.formats.guessing import with_guesses_in_build
from rules.sheet import make_sheet

# These caps used to report only the best attack, under one key.
BY_ATTACK = {"cap:dc", "cap:ocv", "cap:dcv", "cap:omcv", "cap:dmcv"}
# Under these, every attack is a finding.
NOTHING_ALLOWED = CampaignRules(cap_dc=Cap(0), cap_ocv=Cap(0), cap_dcv=Cap(0), cap_mental_cv=Cap(0))


def limit_of(finding: Finding) -> int:
    """It was kept only in the wording."""
    if finding.key == "budget":
        total = re.match(r"\d+", finding.working)
        experience = re.search(r"([+-]) (\d+) experience", finding.working)
        return (int(total[0]) if total else 0) + (int(experience[1] + experience[2]) if experience else 0)
    cap = re.search(r"over the cap of (\d+)-?$", finding.what) if finding.key.startswith("cap:") else None
    return int(cap[1]) if cap else 0


def builds_of(character: Any) -> Iterator[Build]:
    """Its revisions, newest first, and then its draft."""
    for revision in character.revisions.order_by("-number").only("stored_build", "character").iterator(10):
        yield BUILD.load(revision.stored_build)
    held: dict[str, list[Any]] = defaultdict(list)
    for row in character.abilities.order_by("position").prefetch_related("modifiers"):
        modifiers = sorted(row.modifiers.all(), key=lambda each: each.position)
        fields = {"id": row.ref, "section": row.section, "key": row.key, "levels": row.levels, "members": held[row.ref]}
        fields["modifiers"] = [each.details | {"key": each.key, "levels": each.levels} for each in modifiers]
        held[row.container].append(row.details | fields)
    yield BUILD.load({"abilities": held[""]})


def successors(old: Finding, character: Any) -> list[Finding]:
    """The old finding, under the key of each finding of today that it stood for."""
    for build in builds_of(character):
        findings = make_sheet(with_guesses_in_build(build, standard_ruleset()), NOTHING_ALLOWED).findings
        if found := same_thing(old, [each for each in findings if f"{each.key}:".startswith(f"{old.key}:")]):
            return [replace(old, key=new.key, abilities=(*old.abilities, *new.abilities)) for new in found]
    return []


def same_thing(old: Finding, findings: list[Finding]) -> list[Finding]:
    if old.key not in ("cap:dc", "cap:ocv"):
        # These named no attack, only the levels and the maneuver.
        return [each for each in findings if set(each.abilities) <= set(old.abilities)]
    same_sum = [each for each in findings if set(each.abilities) == set(old.abilities)]
    if len(same_sum) == 1:
        return same_sum
    # Levels with Swords make the same sum for each sword, and the GM was shown one.
    return [each for each in same_sum or findings if attack_in(each) == attack_in(old)][:1]


def attack_in(finding: Finding) -> str:
    named = re.match(r"OCV can reach \d+ \((.*)\), over|(.*) can reach \d+ DC", finding.what)
    return (named[1] or named[2] or "").partition(" with ")[0] if named else ""


def name_the_thing(apps: Any, editor: Any) -> None:
    for waiver in list(apps.get_model("builder", "Waiver").objects.order_by("pk")):
        old = FINDING.load(waiver.stored_finding)
        old = replace(old, limit=limit_of(old))
        findings = successors(old, waiver.character) if old.key in BY_ATTACK else [old]
        given_at, waivers = waiver.at, type(waiver).objects
        waiver.delete()
        for finding in findings:
            waiver.pk, waiver.key, waiver.stored_finding = None, finding.key, FINDING.dump(finding)
            waiver.save()
            waivers.filter(pk=waiver.pk).update(at=given_at)


def list_every_breach(apps: Any, editor: Any) -> None:
    """An approved revision keeps the findings that its GM saw. Any other gets today's, for waivers to match."""
    revisions = apps.get_model("builder", "Revision").objects.exclude(state="approved")
    for pk in list(revisions.values_list("pk", flat=True)):
        revision = revisions.get(pk=pk)
        figures = FIGURES.load(revision.stored_figures)
        if figures.findings:
            build = with_guesses_in_build(BUILD.load(revision.stored_build), standard_ruleset())
            sheet = make_sheet(build, RULES.load(revision.stored_rules))
            revision.stored_figures = FIGURES.dump(replace(figures, findings=sheet.findings))
            revision.save(update_fields=["stored_figures"])


class Migration(migrations.Migration):
    dependencies = [("builder", "0004_frozen_figures")]

    operations = [migrations.RunPython(name_the_thing), migrations.RunPython(list_every_breach)]
