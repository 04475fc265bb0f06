"""Words and links about a battle that every ruleset uses."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from scenarios.battles.state import B, BattleGame, Booking, CalledOffBy, Status
from scenarios.common.places import viewer_before
from scenarios.core.i18n import _
from scenarios.core.people import Names, Viewer

G = TypeVar("G", bound=BattleGame[Any, Any])


@dataclass(frozen=True)
class Wording(Generic[G, B]):
    """How a ruleset speaks of its battles on the desk and among a player's to-dos."""

    title: Callable[[G, B, Names], str]
    result: Callable[[G, B, Names], str]
    """Returns the reported result, with no full stop."""
    seat: Callable[[G, B, Any, Names], str]
    """Returns who fights in a seat."""
    terms: Callable[[G, B, Any, Names], str]
    """Returns what a seat needs to know to fight."""


def status(which: Status) -> str:
    return {
        "booked": _("To be fought"),
        "reported": _("To be confirmed"),
        "disputed": _("Disputed"),
        "confirmed": _("Being resolved"),
        "resolved": _("Fought"),
        "cancelled": _("Cancelled"),
    }[which]


def why_called_off(by: CalledOffBy) -> str:
    return {
        "players": _("Both players agreed."),
        "umpire": _("By the umpire."),
        "left": _("One of its players has left."),
        "absent": _("One of its players is not coming."),
        "end": _("The campaign ended before it was settled."),
    }[by]


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def names_at(state: G, battle: B, viewer: Viewer) -> Names:
    """Return the names of those who fought a battle, even if they have handed their places on since the report."""
    return viewer_before(viewer, state.hand_overs_since(battle)).names


def link(which: Booking[Any], page: str = "") -> str:
    return f"battles/{which.id}/{page}"


def one_tap(type: str, battle: Booking[Any]) -> dict[str, Any]:
    """Return a whole action on a battle, held to the revision that is shown."""
    return {"type": type, "battle": battle.id, "revision": battle.revision}
