"""What the random player is told of each scenario. One with no profile is played with the defaults."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tests.rules import pin_invariants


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


@dataclass(frozen=True)
class Profile:
    runs: Sequence[Run] = tuple(Run(seed, players=2 + seed, table_dice=seed % 2 == 1) for seed in range(6))
    eagerness: Mapping[str, float] = field(default_factory=dict)
    """The chance that he takes an offer of this type once he has picked it."""
    endings: Sequence[str] = ()
    never_offered: frozenset[str] = frozenset()
    never_reached: frozenset[str] = frozenset()
    """The events that only an action which is never offered can cause."""
    check_step: Callable = lambda step: None
    check_preview: Callable = lambda before, username, sent, after, steps: None


SPIES = {100: (76, 76, 76, 81, 86), 6: (1,)}
CONQUEST = {"leaning": {"conceded": "pole"}, "shuns": ("negate", "dispute", "cancel"), "reaches": {"fallen": True}}

PROFILES = {
    "poland-1939": Profile(
        runs=(
            Run(1, players=2),
            Run(2, players=3, table_dice=True, house_rules={"points": 1}),
            Run(3, players=5, moves=250, faces=SPIES, house_rules={"map": "club"}),
            Run(4, players=6, moves=250, table_dice=True, leaning={"conceded": None}),
            Run(5, players=7, moves=250, faces=SPIES, house_rules={"map": "full", "points": 90}),
            Run(6, players=4, moves=400, house_rules={"last_bound": 3}, reaches={"bound": 3}),
            Run(7, players=16, moves=80, house_rules={"map": "full"}),
            Run(8, players=6, moves=380, house_rules={"map": "club"}, **CONQUEST),
            Run(9, players=5, moves=250, table_dice=True, faces=SPIES),
            Run(10, players=4, moves=250, faces=SPIES, leaning={"conceded": None}),
        ),
        eagerness={"close_bound": 0.2, "cancel": 0.15, "dispute": 0.3, "negate": 0.6},
        endings=("end_campaign",),
        never_offered=frozenset({"already_played", "name_partners", "amend", "void"}),
        never_reached=frozenset({"partners_named", "result_corrected"}),
        check_step=pin_invariants.check_step,
        check_preview=pin_invariants.check_preview,
    ),
}
