"""The forms for club nights."""

import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from campaign.club.nights import clock, schedule
from campaign.club.nights.models import Night
from campaign.http.forms import NameField
from campaign.http.stale_forms import MergingForm
from scenarios.core.messages import Objection, Refusal

CONTINENTS = (
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
)


def _zones(chosen: str) -> list[tuple[str, str]]:
    names = {name for name in clock.zone_names() if name.partition("/")[0] in CONTINENTS} | {"UTC", chosen}
    return [("", "—"), *((name, name.replace("_", " ")) for name in sorted(names - {""}))]


def zone_field(chosen: str = "") -> forms.ChoiceField:
    widget = forms.Select({"data-zone": True})
    return forms.ChoiceField(label=_("The club's time zone"), choices=_zones(chosen), initial=chosen, widget=widget)


class ZoneForm(forms.Form):
    def __init__(self, chosen: str, data: Any = None) -> None:
        super().__init__(data)
        self.fields["time_zone"] = zone_field(chosen)
        self.fields["time_zone"].help_text = _("Every night keeps the time on the clock that you gave it.")


class NightForm(forms.Form):
    day = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    time = forms.TimeField(label=_("Starts at"), widget=forms.TimeInput({"type": "time"}, format="%H:%M"))
    minutes = forms.IntegerField(
        label=_("Length, in minutes"),
        min_value=schedule.SHORTEST,
        max_value=schedule.LONGEST,
        initial=schedule.USUAL_MINUTES,
    )
    place = NameField(label=_("Place"), max_length=120, required=False)
    note = NameField(
        label=_("Note"),
        max_length=300,
        required=False,
        help_text=_("Whoever may watch the campaign can read the place and the note."),
    )

    def clean_time(self) -> datetime.time:
        given: datetime.time = self.cleaned_data["time"]
        return given.replace(second=0, microsecond=0)


class ChangeNightForm(MergingForm, NightForm):
    def __init__(self, night: Night) -> None:
        shown = {name: getattr(night, name) for name in NightForm.base_fields}
        super().__init__(initial=shown | {"time": f"{night.time:%H:%M}"})


class NewNightsForm(NightForm):
    """The form for a run of nights. The page shows `past` and `if_listed` only once they need an answer."""

    weeks = forms.IntegerField(label=_("How many nights"), min_value=1, max_value=schedule.MOST_WEEKS, initial=1)
    every = forms.TypedChoiceField(
        label=_("How often"),
        choices=[(1, _("Every week")), (2, _("Every 2 weeks")), (3, _("Every 3 weeks")), (4, _("Every 4 weeks"))],
        coerce=int,
    )
    past = forms.BooleanField(label=_("List the nights that are past, too"), required=False)
    if_listed = forms.ChoiceField(
        label=_("The nights that are listed already"),
        choices=[("keep", _("Leave them as they are")), ("change", _("Give them these details"))],
        widget=forms.RadioSelect,
        required=False,
    )

    def __init__(self, data: Any, *, initial: dict[str, Any], needs_zone: bool) -> None:
        super().__init__(data, initial=initial)
        if needs_zone:
            self.fields["time_zone"] = zone_field()

    def questions(self) -> list[forms.BoundField]:
        return [field for field in (self["past"], self["if_listed"]) if field.errors or field.value()]

    def save(self, campaign_id: int) -> schedule.Added:
        typed = dict(self.cleaned_data)
        days = schedule.days_of(*map(typed.pop, ("day", "weeks", "every")))
        today = timezone.localdate(timezone=ZoneInfo(typed["time_zone"]) if "time_zone" in typed else None)
        if not typed.pop("past") and (gone := sum(day < today for day in days)):
            text = ngettext(
                "%(n)d of these nights is in the past. Check the date, or tick this.",
                "%(n)d of these nights are in the past. Check the date, or tick this.",
                gone,
            )
            raise Refusal(Objection("input", None, text % {"n": gone}, "past"))
        return schedule.add(campaign_id, days, **typed)
