"""Forms for what is not a game action: setting up a campaign, and its roster."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.atlas import symbol
from scenarios.maps import Side
from scenarios.messages import Refusal
from scenarios.model import Model
from scenarios.showing import Enlistment


class NameField(forms.CharField):
    """One line of a person's own text."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def add_refusal(form: forms.Form, refusal: Refusal) -> None:
    for objection in refusal.objections:
        form.add_error(objection.field if objection.field in form.fields else None, objection.text)


class SettingsForm(forms.Form):
    name = NameField(label=_("Name of the campaign"), max_length=80)
    public = forms.BooleanField(
        label=_("Anyone may watch"),
        required=False,
        help_text=_("The map and the history can be seen without logging in. Playing always takes an invitation."),
    )


class CampaignForm(SettingsForm):
    dice = forms.ChoiceField(
        label=_("Dice for awards"),
        choices=[("server", _("Map Room rolls them")), ("table", _("We throw them at the table"))],
        initial="server",
        widget=forms.RadioSelect,
        help_text=_("Anyone can check Map Room's dice afterwards. Table dice are typed in, and marked in the log."),
    )
    field_order = ["name", "dice", "public"]


class HouseRulesForm(forms.Form):
    """Made from a scenario's own description of its settings."""

    def __init__(self, rules: type[Model], data: Any = None) -> None:
        super().__init__(data, prefix="rules")
        for name, about in rules.model_json_schema()["properties"].items():
            self.fields[name] = _setting(about)


def _setting(about: Mapping[str, Any]) -> forms.Field:
    shared = {
        "label": gettext(about["title"]),
        "help_text": f"{gettext(about['description'])} ({about['rule']})",
        "initial": about["default"],
    }
    if about["choices"]:
        choices = [(value, gettext(label)) for value, label in about["choices"].items()]
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **shared)
    if about.get("type") == "boolean":
        return forms.BooleanField(required=False, **shared)
    number = about.get("anyOf", [about])[0]
    limits = {"min_value": number.get("minimum"), "max_value": number.get("maximum")}
    return forms.IntegerField(required=about["default"] is not None, **limits, **shared)


class SideForm(forms.Form):
    side = forms.ChoiceField(label=_("Side"), widget=forms.RadioSelect)
    title = NameField(
        label=_("Name of the command"),
        max_length=40,
        required=False,
        help_text=_("Leave it empty to be given the name of a real army."),
    )

    def __init__(self, sides: Iterable[Enlistment], data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["side"].choices = [(each.side.id, _side_label(each)) for each in sides]  # type: ignore[attr-defined]


def _side_label(offer: Enlistment) -> str:
    count = ngettext("%(n)d player", "%(n)d players", len(offer.players)) % {"n": len(offer.players)}
    return format_html(
        '{} <b>{}</b> <span class="muted">{}</span><br><small>{}</small>',
        *(symbol(offer.side), offer.side.adjective, count, offer.about),
    )


class AddPlayerForm(SideForm):
    name = NameField(
        label=_("Name"),
        max_length=40,
        help_text=_("A member's username adds him at once. Any other name keeps a place for someone to claim."),
    )
    field_order = ["name"]


class TitlesForm(forms.Form):
    def __init__(self, sides: Mapping[str, Side], titles: Mapping[str, str], data: Any = None) -> None:
        super().__init__(data, initial=dict(titles))
        for side in sides.values():
            if side.id in titles:
                label = format_lazy(_("{side} command"), side=side.adjective)
                self.fields[side.id] = NameField(label=label, max_length=40)
