"""The chart of pins over the bounds, laid out in hundredths of its width and height."""

from typing import Any

from scenarios.pin_campaign import ranking
from scenarios.pin_campaign.state import State, start

MOST_TICKS = 6
MOST_MARKED_BOUNDS = 25


def _step(highest: int) -> int:
    steps = (base * power for power in (1, 10, 100, 1000, 10_000) for base in (1, 2, 5))
    return next(step for step in steps if step * MOST_TICKS >= highest)


def _share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.2f}"


def chart(state: State) -> dict[str, Any] | None:
    if not state.pin_counts:
        return None
    counts = (ranking.pin_counts(start(state.pack, state.rules)), *state.pin_counts)
    last, highest = len(counts) - 1, max(1, *(max(each.values()) for each in counts))
    step = _step(highest)
    top = -(-highest // step) * step
    return {
        "lines": [
            (side, [(_share(bound, last), _share(top - each[side.id], top)) for bound, each in enumerate(counts)])
            for side in state.pack.side.values()
        ],
        "marked": last <= MOST_MARKED_BOUNDS,
        "pins": [(pins, _share(top - pins, top)) for pins in range(0, top + 1, step)],
        "bounds": [(bound, _share(bound, last)) for bound in range(0, last + 1, _step(last))],
        "table": [(bound, [each[side] for side in state.pack.side]) for bound, each in enumerate(counts)],
    }
