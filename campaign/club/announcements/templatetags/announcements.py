"""Announcements, for a front page and a gazette."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from campaign.club.announcements import posting
from campaign.club.stories import markup
from campaign.models import Campaign

register = template.Library()

WHOLE_UP_TO = 300
"""A longer announcement is cut short on the front page."""


@register.filter
def prose(text: str, headings_above: int) -> SafeString:
    return markup.as_html(text, headings_above)


@register.inclusion_tag("club/announcements/front.html")
def from_the_umpire(campaign: Campaign) -> dict[str, Any]:
    current, has_any, has_page = posting.for_front_page(campaign)
    shown = [(each, " ".join(markup.as_lines(each.text)) if len(each.text) > WHOLE_UP_TO else "") for each in current]
    return {"shown": shown, "has_any": has_any, "has_page": has_page, "root": campaign.get_absolute_url()}


@register.inclusion_tag("club/announcements/gazette.html")
def announced_in(campaign: Campaign, bound: int) -> dict[str, Any]:
    return {"listed": campaign.announcements.filter(bound=bound)}
