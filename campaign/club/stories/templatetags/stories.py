"""Write-ups and photos, for a scenario's own templates."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context

from campaign.club.stories import careers, contributions

register = template.Library()


@register.simple_tag(takes_context=True)
def stories_of(context: Context, battles: Iterable[Any]) -> dict[int, contributions.Story]:
    """Return each battle's story by its id, in two queries."""
    return contributions.stories(context["reading"], [battle.id for battle in battles])


@register.simple_tag(takes_context=True)
def story_of(context: Context, battle: Any) -> contributions.Story:
    return contributions.stories(context["reading"], [battle.id])[battle.id]


@register.simple_tag(takes_context=True)
def career_of(context: Context, number: int) -> careers.Career:
    return careers.career_of(context["reading"], number)
