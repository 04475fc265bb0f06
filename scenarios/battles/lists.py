"""What every ruleset's form for a force list needs."""

from typing import Any

from scenarios.core.i18n import _

MOST_EARLIER = 20
MOST_REMEMBERED = 300


def unpriced(name: str) -> str:
    return _("Give the points for {name}. Type 0 if it costs nothing.", name=name)


def bar(spent: int, least: int, most: int | None) -> dict[str, Any] | None:
    """Return the context of templates/battles/parts/bar.html, or None if there is no limit to draw."""
    if most is None:
        return None
    full = max(most, spent, 1)
    widths = {"width": 100 * spent // full, "mark": 100 * least // full}
    return {**widths, "over": max(spent - most, 0), "left": max(most - spent, 0), "short": max(least - spent, 0)}
