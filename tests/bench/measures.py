"""A figure with its goal, and how requests are compared."""

from dataclasses import dataclass
from statistics import median


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    goal: float | None = None
    beside: str = ""

    @property
    def missed(self):
        return self.goal is not None and self.value > self.goal

    def __str__(self):
        value = (
            f"{self.value:.2f}"
            if self.unit == "×"
            else f"{self.value:.{1 if 0 < self.value % 1 < self.value < 20 else 0}f}"
        )
        return f"{value} {self.unit}".strip() + (f" ({self.beside})" if self.beside else "") + " MISS" * self.missed


def medians(rounds, **requests):
    """In milliseconds. The requests take turns, so that whatever else the machine does falls on all alike."""
    taken = [[request(*given) for request in requests.values()] for given in rounds]
    return {name: 1000 * median(each) for name, each in zip(requests, zip(*taken, strict=True), strict=True)}


def ratio(name, one, other, goal=None):
    return Figure(name, one / other, "×", goal, f"{one:.1f} ms")
