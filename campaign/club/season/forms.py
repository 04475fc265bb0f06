"""The umpire's forms for the deadline, and for what happens before each night."""

import datetime
from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from campaign.club.nights.forms import zone_field
from campaign.club.nights.models import Deadline
from campaign.club.season import settings
from campaign.models import Campaign


class WhenForm(forms.Form):
    day = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    time = forms.TimeField(label=_("Time"), widget=forms.TimeInput({"type": "time"}, format="%H:%M"))

    @property
    def at(self) -> datetime.datetime:
        return datetime.datetime.combine(self.cleaned_data["day"], self.cleaned_data["time"])


def shown(deadline: Deadline | None) -> dict[str, Any]:
    """Return the date and time of the next close, as a form's initial values."""
    local = timezone.localtime(deadline.at) if deadline and deadline.at else None
    return {"day": local.date(), "time": local.time()} if local else {"time": settings.MORNING}


class DeadlineForm(WhenForm):
    rule = forms.ChoiceField(
        label=_("When it closes"),
        choices=[
            ("nights", _("The morning after each club night")),
            ("every", _("Every so many days")),
            ("once", _("Once, at a set time")),
        ],
        widget=forms.RadioSelect,
    )
    every_days = forms.IntegerField(
        label=_("Days apart"), min_value=1, max_value=settings.MOST_DAYS_APART, required=False
    )

    def __init__(self, data: Any, campaign: Campaign, deadline: Deadline | None, *, has_nights: bool) -> None:
        initial = shown(deadline) | {"rule": "nights" if has_nights else "every", "every_days": 7}
        if deadline:
            rule = "nights" if deadline.after_nights else "every" if deadline.every_days else "once"
            initial |= {"rule": rule, "time": deadline.time, "every_days": deadline.every_days or 7}
        super().__init__(data, initial=initial)
        self.fields["day"].required, self.fields["day"].label = False, _("Next on")
        if not campaign.time_zone:
            self.fields["time_zone"] = zone_field()

    def clean(self) -> None:
        needed = {"every": ("day", "every_days"), "once": ("day",)}.get(self.cleaned_data.get("rule", ""), ())
        for name in ("day", "every_days"):
            if name not in needed:
                self.errors.pop(name, None)
            elif name not in self.errors and self.cleaned_data[name] is None:
                self.add_error(name, _("This is needed."))

    def save(self, campaign_id: int) -> None:
        typed = self.cleaned_data
        settings.set_deadline(
            campaign_id,
            typed["time"] if typed["rule"] == "nights" else self.at,
            every_days=typed["every_days"] if typed["rule"] == "every" else None,
            time_zone=typed.get("time_zone", ""),
        )


class BeforeNightsForm(forms.Form):
    ask = forms.BooleanField(label=_("Remind those who have not said whether they are coming"), required=False)
    pair_days = forms.TypedChoiceField(
        label=_("Book battles for those who are coming"),
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("Players then know which army to bring. If one drops out, only his table is paired again."),
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        season = settings.season_of(campaign)
        super().__init__(data, initial={"ask": season.ask, "pair_days": season.pair_days})
        days = range(1, settings.MOST_DAYS_AHEAD + 1)
        ahead = [(n, ngettext("%d day before each night", "%d days before each night", n) % n) for n in days]
        cast("forms.ChoiceField", self.fields["pair_days"]).choices = [("", _("No, I pair them myself")), *ahead]
