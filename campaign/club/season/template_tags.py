"""The season's dates, for a front page and the desk."""

from datetime import datetime
from typing import Any

from django import template
from django.template import Context

from campaign.club.nights import deadline_times
from campaign.club.season import duties, pairing, views
from campaign.game.reading import Reading

register = template.Library()


@register.inclusion_tag("club/season/dates.html", takes_context=True)
def season_dates(context: Context) -> dict[str, Any]:
    """Show the buttons to reply to the next night, and when the bound closes."""
    reading: Reading = context["reading"]
    dated = pairing.coming_night(reading.campaign) if reading.viewer.player else None
    shared = {name: context[name] for name in ("reading", "campaign", "root", "viewer")}
    return shared | {"deadline": deadline_times.of(reading.campaign)} | (views.about(reading, dated) if dated else {})


@register.inclusion_tag("club/season/alerts.html", takes_context=True)
def season_alerts(context: Context) -> dict[str, Any]:
    reading: Reading = context["reading"]
    deadline = deadline_times.of(reading.campaign) if reading.season else None
    dated = pairing.coming_night(reading.campaign) if reading.season and not reading.campaign.ended else None
    shown = {"news": list(duties.news(reading)), "deadline": deadline, "reading": reading, "root": context["root"]}
    return shown | (views.about(reading, dated) if dated else {})


@register.filter
def on_the_clock(at: datetime, reading: Reading) -> str:
    return duties.when(reading, at)


register.filter("moves", duties.moves)
