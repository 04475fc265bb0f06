"""The dice that wait to be thrown at the table, the tables that the umpire can call for, and mistyped dice."""

from scenarios.battles.pages import MOST_LINES
from scenarios.conquest import phrases
from scenarios.conquest.messages.events import THROWN
from scenarios.conquest.pack import Handful
from scenarios.conquest.pages import rulings
from scenarios.conquest.play import rewards, throwing
from scenarios.conquest.state import State
from scenarios.core.i18n import _
from scenarios.core.presentation import Ask, Context

LATEST = 30


def tool_name(state: State) -> str | None:
    if rewards.tables_for(state, "umpire"):
        return _("Roll on a table")
    return _("Enter or correct dice") if state.table_dice else None


def throws(ask: Ask[State]) -> Context | None:
    state, viewer, key = ask.state, ask.viewer, ask.text("key")
    if not tool_name(state):
        return None
    waiting = [(roll, throwing.throwers(state, roll)) for roll in throwing.to_throw(state)]
    waiting.sort(key=lambda each: viewer.player not in each[1])
    most = MOST_LINES if ask.text("all") else LATEST
    lines = ask.history.lines(topic=THROWN, most=most + 1)
    correcting = viewer.umpire and key.isprintable() and ask.text("type") in ("", "amend_roll")
    return {
        "rolls": [
            {
                "key": roll.key,
                "dice": roll.dice,
                "what": phrases.owed(state, roll),
                "whose": phrases.recipients(state, roll.to, viewer.names),
                "totals": Handful.of(roll.dice).totals,
                "own": viewer.umpire or viewer.player in players,
            }
            for roll, players in waiting
        ],
        "tables": rewards.tables_for(state, "umpire") if viewer.umpire and not state.ended else [],
        "owners": rulings.owners(ask),
        "mistyped": ask.history.lines(topic=f"die:{key}", most=1) if key and correcting else [],
        "lines": lines[:most],
        "more_lines": len(lines) > most,
    }
