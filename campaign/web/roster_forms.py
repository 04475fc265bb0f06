"""The forms that put people on a campaign's roster, and change their places."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import Member
from campaign.http.forms import NameField
from campaign.maps import symbol
from campaign.models import Player
from scenarios.core.maps import Side
from scenarios.core.presentation import Enlistment


class SideForm(forms.Form):
    """A form for a side and a title. It has only those that the campaign uses, which may be neither."""

    side = forms.ChoiceField(label=_("Side"), widget=forms.RadioSelect)
    title = NameField(
        label=_("Name of the command"),
        max_length=40,
        required=False,
        help_text=_("Leave it empty to be given the name of a real army."),
    )

    def __init__(self, data: Any, sides: Sequence[Enlistment]) -> None:
        super().__init__(data)
        if not any(each.commands for each in sides):
            del self.fields["title"]
        elif not all(each.commands.get(each.side) for each in sides):
            self.fields["title"].help_text = _("Leave it empty to be given one.")
        if choices := [(each.side.id, _side_label(each)) for each in sides if each.open]:
            self.fields["side"].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields["side"]


def _side_label(offer: Enlistment) -> str:
    count = ngettext("%(n)d player", "%(n)d players", len(offer.players)) % {"n": len(offer.players)}
    count = count if offer.players else gettext("nobody yet")
    return format_html(
        '{} <b>{}</b> <span class="muted">· {}</span><br><small>{}</small>',
        *(symbol(offer.side), offer.side.adjective, count, offer.about),
    )


class PersonForm(forms.Form):
    """A form that takes a `name`, and gives a member or a guest's name as `who`.

    If a member outside the campaign has that name, it asks whether he is meant. Each answer carries his id, so that
    it cannot stand for another name that is typed afterwards.
    """

    field_order = ["name"]

    def __init__(self, data: Any, roster: Iterable[Player], **options: Any) -> None:
        super().__init__(data, **options)
        self.member = Member.objects.named(data.get("name", "").strip()).first() if data else None
        if self.member and all(each.member_id != self.member.pk for each in roster):
            self.fields["meant"] = _whether_meant(self.member)
            self.order_fields(["name", "meant"])

    def clean(self) -> None:
        name, answer = self.cleaned_data.pop("name", ""), self.cleaned_data.pop("meant", "")
        self.cleaned_data["who"] = name if answer.startswith("not-") else self.member or name


def _whether_meant(member: Member) -> forms.Field:
    name, asking = {"name": member.username}, gettext("Say who is meant. Nothing has been done yet.")
    return forms.ChoiceField(
        label=gettext("A member of this site is called %(name)s. Do you mean him?") % name,
        choices=[
            (f"member-{member.pk}", gettext("Yes. Let that member in, and show him this place's secrets")),
            (f"not-{member.pk}", gettext("No. Keep the place for someone else of that name")),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": asking, "invalid_choice": asking},
    )


class AddPlayerForm(PersonForm, SideForm):
    name = NameField(
        label=_("Name"), max_length=40, help_text=_("A member's username, or any name to keep a place for.")
    )


class MoveForm(SideForm):
    """A form that chooses a side for someone who is on the roster already."""

    def __init__(self, data: Any, sides: Sequence[Enlistment]) -> None:
        super().__init__(data, sides)
        self.fields.pop("title", None)


class HandOnForm(PersonForm):
    name = NameField(
        label=_("Who takes over"), max_length=40, help_text=_("A member's username, or any name for someone new.")
    )


class GuestNameForm(forms.Form):
    guest = NameField(
        label=_("His name"),
        max_length=40,
        help_text=_("Old dispatches take the new name too. For another person, hand the place on."),
    )


class TakeOutForm(forms.Form):
    leave = forms.BooleanField(
        label=_("The place stops playing too"),
        required=False,
        initial=True,
        help_text=_("Otherwise it plays on, and the umpire acts for it."),
    )

    def __init__(self, data: Any, *, playing: bool) -> None:
        super().__init__(data)
        if not playing:
            del self.fields["leave"]


class UmpireForm(forms.Form):
    username = NameField(
        label=_("Username"), max_length=40, help_text=_("Any member of this site, whether or not he plays here.")
    )

    def clean_username(self) -> Member:
        name = self.cleaned_data["username"]
        if member := Member.objects.named(name).first():
            return member
        raise forms.ValidationError(_("No member is called %(name)s.") % {"name": name})


class TitlesForm(forms.Form):
    def __init__(self, sides: Mapping[str, Side], titles: Mapping[str, str], data: Any = None) -> None:
        super().__init__(data, initial=dict(titles))
        for side in sides.values():
            if side.id in titles:
                label = format_lazy(_("{side} command"), side=side.adjective)
                self.fields[side.id] = NameField(label=label, max_length=40)
