"""Importing a HERO Designer template as house rules: choosing the file, and then saving what it holds."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core import signing

from builder.forms.fields import Text, Upload
from builder.forms.house_rules.base import HouseRuleForm
from builder.storage.formats import RULES
from rules.campaign import CampaignRules
from rules.formats.carrying.adopting import adopted
from rules.formats.hdc.reading import read_template

_SALT = "template import"
_MOST_LEFT = 300


@dataclass(frozen=True)
class ReadTemplate:
    filename: str
    rules: CampaignRules
    left: list[str]  # a sentence for each thing in the file that the rules do not take in

    def sealed(self) -> str:
        """The report's page sends it back, since a browser does not send a file twice."""
        return signing.dumps([self.filename, RULES.dump(self.rules), self.left], salt=_SALT, compress=True)


def _read(filename: str, data: bytes) -> ReadTemplate:
    rules, left = read_template(data)
    more = [f"And {len(left) - _MOST_LEFT:,} more."] if len(left) > _MOST_LEFT else []
    return ReadTemplate(filename, rules, [*left[:_MOST_LEFT], *more])


class TemplateFileForm(forms.Form):
    upload = Upload(
        _read, label="File", help_text="A template (.hdt), or a character (.hdc) that was built on one. 10 MB at most."
    )


class _Signed(Text):
    def clean(self, value: Any) -> ReadTemplate:
        try:
            filename, rules, left = signing.loads(super().clean(value), salt=_SALT)
        except signing.BadSignature:
            raise forms.ValidationError("This page is out of date.") from None
        return ReadTemplate(filename, RULES.load(rules), left)


class SaveTemplateForm(HouseRuleForm):
    template = _Signed()

    def subject(self, rules: CampaignRules) -> object:
        return rules

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        return adopted(rules, self.cleaned_data["template"].rules).rules
