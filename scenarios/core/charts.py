"""A line chart for templates/campaign/chart.html, laid out in hundredths of its width and height."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from scenarios.core.maps import Side

MOST_TICKS = 6
MOST_MARKED = 25


@dataclass(frozen=True)
class Series:
    name: str
    side: Side
    """The side whose colour and shape the line takes."""
    values: Sequence[int | None]
    """One value for each label, as far as they are known. None leaves a label without a point."""

    @property
    def known(self) -> dict[int, int]:
        return {at: value for at, value in enumerate(self.values) if value is not None}


def _step(span: int) -> int:
    steps = (base * power for power in (1, 10, 100, 1000, 10_000, 100_000) for base in (1, 2, 5))
    return next((step for step in steps if step * MOST_TICKS >= span), span)


def _share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.2f}"


def chart(heading: str, labels: Sequence[str], lines: Sequence[Series]) -> dict[str, Any]:
    known = [line.known for line in lines]
    values = [value for each in known for value in each.values()]
    last, lowest, highest = max(len(labels) - 1, 1), min([0, *values]), max([1, *values])
    step = _step(highest - lowest)
    top, bottom = -(-highest // step) * step, lowest // step * step
    courses = [[(_share(at, last), _share(top - value, top - bottom)) for at, value in each.items()] for each in known]
    return {
        "heading": heading,
        # Each line with its course, and the points that are marked with its shape.
        "lines": [
            (line, " ".join(map(",".join, points)), points if last <= MOST_MARKED else points[-1:])
            for line, points in zip(lines, courses, strict=True)
        ],
        "levels": [(level, _share(top - level, top - bottom)) for level in range(bottom, top + 1, step)],
        "labels": [(labels[at], _share(at, last)) for at in range(0, len(labels), _step(last))],
        "table": [(label, [each.get(at, "") for each in known]) for at, label in enumerate(labels)],
    }
