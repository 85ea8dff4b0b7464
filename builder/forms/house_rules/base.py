"""What every form of one house rule has."""

from django import forms

from builder.forms.fields import OptionalText
from rules.campaign import CampaignRules


class HouseRuleForm(forms.Form):
    based_on = OptionalText()  # the stamp of the rule as it was when the page was opened
    shown = OptionalText()  # the stamp of the effects that the GM has been shown

    def subject(self, rules: CampaignRules) -> object:
        """The part of the rules that this form replaces. None for something new."""
        raise NotImplementedError

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        """The same form sent twice must give the same rules."""
        raise NotImplementedError
