"""Adding, changing, removing and bringing back a house entry. `?entry=` names the one meant."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from builder.forms.house_rules.entries import EntryForm, RetireForm, SkillForm
from builder.forms.house_rules.modifiers import ModifierForm
from builder.forms.house_rules.talents import TalentForm
from builder.queries.access import Request, campaign_to_run
from builder.queries.house_entries import holders_of
from builder.views.house_rules.saving import house_rule_page
from rules.campaign.house_changes import house_entry
from rules.campaign.house_entries import HouseModifier, HouseSkill, HouseTalent


def _unknown(request: Request, pk: int) -> HttpResponse:
    messages.info(request, "This campaign has no such house rule.")
    return redirect("house-rules", pk)


def _entry_page(request: Request, pk: int, kind: type, form_class: type[EntryForm], template: str) -> HttpResponse:
    campaign, key = campaign_to_run(request, pk), request.GET.get("entry", "")
    entry = house_entry(campaign.rules, key)
    if key and not isinstance(entry, kind):
        return _unknown(request, pk)
    form = form_class(request.POST or None, campaign.rules, entry)
    return house_rule_page(request, campaign, form, template, "The house rule is saved.", entry=entry)


def skill(request: Request, pk: int) -> HttpResponse:
    return _entry_page(request, pk, HouseSkill, SkillForm, "house_rules/skill.html")


def modifier(request: Request, pk: int) -> HttpResponse:
    return _entry_page(request, pk, HouseModifier, ModifierForm, "house_rules/modifier.html")


def talent(request: Request, pk: int) -> HttpResponse:
    return _entry_page(request, pk, HouseTalent, TalentForm, "house_rules/talent.html")


def retire(request: Request, pk: int, *, retired: bool) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    entry = house_entry(campaign.rules, request.GET.get("entry", ""))
    if entry is None:
        return _unknown(request, pk)
    form = RetireForm(request.POST or None, initial={"key": entry.key, "retired": retired})
    saved = f"{entry.name} is {'removed' if retired else 'back'}."
    context = {"entry": entry, "retired": retired, "holders": holders_of(campaign, entry.key) if retired else []}
    return house_rule_page(request, campaign, form, "house_rules/retire.html", saved, **context)
