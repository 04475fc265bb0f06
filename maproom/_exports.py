"""Reading an exported campaign into a game in memory."""

from os import PathLike
from pathlib import Path
from typing import Any

from campaign.transfer.exports import envelope, folding, reader
from maproom._dice import SeededDice
from maproom._errors import ExportError
from maproom._game import Game
from scenarios.core.i18n import _  # noqa: PLC2701
from scenarios.engine import play
from scenarios.engine.in_memory import MemoryLedger
from scenarios.registry import SCENARIOS


def read_export(path: str | PathLike[str], *, seed: int | None = None) -> Game:
    """Return the game in a file from `maproom export`. Playing on changes no file, and rolls by `seed`.

    Raises `ExportError`, or `OSError` if the file cannot be read.
    """
    try:
        with Path(path).open("rb") as file:
            return Game(_ledger(reader.read(file, lambda photo, position: None), seed))
    except envelope.ExportError as error:
        raise ExportError(str(error)) from None


def _ledger(records: dict[str, Any], seed: int | None) -> MemoryLedger[Any]:
    [campaign] = records["campaign"]
    scenario, dice = SCENARIOS[campaign.scenario], SeededDice(seed, at_table=campaign.dice == "table")
    dice.rolled = {roll.key: roll.value for roll in records["roll"]}
    dice.sides = {roll.key: roll.sides for roll in records["roll"]}
    try:
        ledger = MemoryLedger(scenario, folding.starting_state(campaign, folding.parse_pack(campaign)), dice)
        ledger.entries = tuple(folding.Timeline(scenario, records["entry"]))
        ledger.state = play.fold(scenario, ledger.start, ledger.events)
    except reader.NONSENSE:
        raise envelope.damaged(_("its entries do not add up to a game")) from None
    ledger.names = folding.names(records["player"])
    ledger.umpires = frozenset(player.number for player in records["player"] if player.umpire)
    return ledger
