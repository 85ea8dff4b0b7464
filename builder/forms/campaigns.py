from django import forms

from builder.forms.characters import BudgetForm


class CampaignForm(BudgetForm):
    name = forms.CharField(max_length=100)
    field_order = ["name"]
