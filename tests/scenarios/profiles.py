"""What the random player is told of each scenario."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module


@dataclass(frozen=True)
class Run:
    seed: int
    players: int = 4
    moves: int = 120
    """After so many he ends the campaign as soon as he can."""
    table_dice: bool = False
    house_rules: Mapping = field(default_factory=dict)
    """Whatever is left out is drawn at random."""
    faces: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """Faces that come up half of the time, by the die's sides, so that rare results are met."""
    leaning: Mapping = field(default_factory=dict)
    """The option to take, by field, whenever it is offered."""
    shuns: Sequence[str] = ()
    reaches: Mapping = field(default_factory=dict)
    """What the last view must show."""
    pack: Callable[[], object] | None = None
    """Returns the pack to play, if not the scenario's first."""
    unoffered: float = 0
    """The share of his moves that come from the profile's `draw_unoffered`."""


@dataclass(frozen=True)
class Profile:
    runs: Sequence[Run] = tuple(Run(seed, players=2 + seed, table_dice=seed % 2 == 1) for seed in range(6))
    eagerness: Mapping[str, float] = field(default_factory=dict)
    """The chance that he takes an offer of this type once he has picked it."""
    house_rules: Mapping = field(default_factory=dict)
    """Those that are not drawn at random, unless a run sets them."""
    endings: Sequence[str] = ()
    never_offered: frozenset[str] = frozenset()
    never_reached: frozenset[str] = frozenset()
    """The events that only an action which is never offered can cause."""
    page_items: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What to put for the `*` in a page's address, by the address's first part."""
    draw_unoffered: Callable = lambda table, chance, ending: None
    """Returns who sends what, of the actions that are never offered. The rules may refuse it."""
    check_step: Callable = lambda step: None
    check_preview: Callable = lambda before, username, sent, after, steps: None


def profile_of(name):
    """Return the `PROFILE` in the folder of this scenario's tests."""
    board_game = f"board_games.{name.rpartition('-')[0].replace('-', '_')}"
    folder = {"poland-1939": "pin_campaign", "conquest": "conquest"}.get(name, board_game)
    return import_module(f"tests.scenarios.{folder}.profile").PROFILE
