"""What is written on the review page."""

from django import forms

from builder.forms.fields import Note


class ReturnForm(forms.Form):
    note = Note()


class ApprovalForm(ReturnForm):
    reason = Note()
    seen = Note()  # the findings that the page showed


class WaiverForm(forms.Form):
    finding = Note()
    why = Note()


class CommentForm(forms.Form):
    text = Note()
    ability = Note()
