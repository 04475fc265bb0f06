"""The forms that start a pack, upload one, and edit its name and description."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.http.forms import NameField
from campaign.http.stale_forms import MergingForm
from campaign.workshop import sources
from campaign.workshop.outlines import outline_of
from scenarios.core.authoring import Document


class NewPackForm(forms.Form):
    name = NameField(label=_("Name"), max_length=80, required=False, help_text=_("Such as Normandy 1944."))
    source = forms.ChoiceField(label=_("Start from"), required=False)

    def __init__(self, offered: Iterable[tuple[str, str]], data: Any = None, **more: Any) -> None:
        super().__init__(data, **more)
        self.fields["source"].choices = list(offered)  # type: ignore[attr-defined]


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("The pack's file"), allow_empty_file=True, help_text=_("Its name ends in .pack.json. Up to 32 MB.")
    )


def _paragraph(label: Any, about: Any) -> NameField:
    widget = forms.Textarea({"rows": 4})
    return NameField(label=label, max_length=500, required=False, widget=widget, help_text=about)


class AboutForm(MergingForm):
    name = NameField(label=_("Name"), max_length=80)
    summary = _paragraph(_("Summary"), _("Players read it when they are invited."))
    credit = _paragraph(_("Credit"), _("Who made it, and from what. It stands at the foot of the rules."))
    points = forms.IntegerField(
        label=_("Points for a battle"),
        min_value=1,
        max_value=100_000,
        help_text=_("The usual size of the stronger force. Each campaign can choose another."),
    )

    def __init__(self, document: Document) -> None:
        super().__init__(initial={**document, **document["words"]})
        self.wording = outline_of(document).words.model_fields
        self.fields = {name: field for name, field in self.fields.items() if name in document}
        for name, about in self.wording.items():
            longest = min(limit.max_length for limit in about.metadata if hasattr(limit, "max_length"))
            hint = gettext(about.description) if about.description else ""
            self.fields[name] = NameField(label=gettext(about.title or name), max_length=longest, help_text=hint)

    def words(self) -> list[forms.BoundField]:
        return [self[name] for name in self.wording]

    def particulars(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.wording]

    def write(self, document: Document) -> None:
        sources.rename(document, self.changes.get("name"))
        for name, value in self.changes.items():
            (document["words"] if name in self.wording else document)[name] = value
