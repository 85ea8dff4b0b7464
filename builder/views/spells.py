"""The editor's changes that follow from a campaign's magic systems."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from builder.forms.fields import cleaned
from builder.forms.spells import NewSpellForm, spell_powers
from builder.operations.editing import Edit
from builder.queries.access import Request, character_to_build
from builder.storage.rows import Draft
from builder.views.editor import EditorAddress
from builder.views.edits import apply
from rules.build.edits import new_id
from rules.campaign.magic import system_with_key
from rules.catalogue import nesting
from rules.catalogue.fresh import new_ability
from rules.checks.magic.spells import as_spell
from rules.core.fields import RefusedError
from rules.costs.pricing import price_alone


@require_POST
def new_spell(request: Request, pk: int) -> HttpResponse:
    character, made = character_to_build(request, pk), new_id()
    posted = cleaned(NewSpellForm(request.POST))

    def add_it(draft: Draft) -> Edit:
        rules = draft.rules
        if (system := system_with_key(rules.magic_systems, posted["field"])) is None:
            raise RefusedError("The GM has removed that magic system.")
        if posted["value"] not in dict(spell_powers(rules)):
            raise RefusedError("First choose the Power that the spell is built on, such as Blast or Flight.")
        entry = rules.ruleset.abilities[posted["value"]]
        power = new_ability(entry.key, rules.ruleset, "powers", made)
        spell = as_spell(power, price_alone(power, rules), system, rules)
        abilities = nesting.added(draft.build.abilities, spell, rules.ruleset, "")
        return Edit(draft.with_changes(abilities=abilities), f"Added {entry.name}, as a spell of {system.name}")

    return apply(request, character, add_it, EditorAddress("powers", made))
