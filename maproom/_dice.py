"""Dice for a game in memory."""

from collections.abc import Mapping
from random import Random, SystemRandom

from scenarios.core.contract import is_lot
from scenarios.core.i18n import _  # noqa: PLC2701
from scenarios.core.messages import Objection, Refusal


class SeededDice:
    """Dice whose rolls depend on the seed and the key alone, so that a refused action shifts no later roll."""

    def __init__(self, seed: int | None, *, at_table: bool = False) -> None:
        self.seed = SystemRandom().getrandbits(128) if seed is None else seed
        self.at_table = at_table
        self.rolled: dict[str, int] = {}
        self.sides: dict[str, int] = {}

    def ready(self, key: str) -> bool:
        return not self.at_table or is_lot(key) or key in self.rolled

    def roll(self, key: str, sides: int, thrown: int | None = None, *, secret: bool = False) -> int:
        if key not in self.rolled:
            # Of its methods, Python promises only that `random` gives the same numbers in every version.
            self.rolled = self.rolled | {key: thrown or 1 + int(sides * Random(f"{self.seed}/{key}").random())}
            self.sides[key] = sides
        return self.rolled[key]

    def retype(self, faces: Mapping[str, int]) -> None:
        changed = {key: face for key, face in faces.items() if self.rolled.get(key, face) != face}
        for key, face in changed.items():
            if not self.at_table or is_lot(key):
                raise Refusal(Objection("state", None, _("Map Room rolled that die, so it cannot be changed.")))
            if not 1 <= face <= self.sides[key]:
                text = _("A d{sides} cannot show {value}.", sides=self.sides[key], value=face)
                raise Refusal(Objection("input", None, text))
        self.rolled = self.rolled | changed
