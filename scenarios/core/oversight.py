"""Whose secrets an umpire may see."""

from collections.abc import Collection

from scenarios.core.model import Model
from scenarios.core.people import Viewer


class OpenLook(Model):
    umpire: int
    player: int | None
    """The player whose secrets are open, or None for everybody's."""


class PastHandOver(Model):
    """A hand-over's numbers, which are those of the action `HandOn`, and the first bound that had yet to close."""

    place: int
    giver: int
    taker: int | None
    bound: int


class Oversight(Model):
    """The public record of who has played, which umpires are looking at secrets, and any hand-overs."""

    played: tuple[int, ...] = ()
    """Everyone who has ever had a side. Leaving does not make an umpire neutral again."""
    looks: tuple[OpenLook, ...] = ()
    hand_overs: tuple[PastHandOver, ...] = ()
    reopened: bool = False

    def neutral(self, viewer: Viewer) -> bool:
        return viewer.umpire and viewer.player not in self.played

    def looks_of(self, viewer: Viewer) -> list[OpenLook]:
        return [look for look in self.looks if viewer.umpire and look.umpire == viewer.player]

    def looks_at(self, owners: Collection[int], viewer: Viewer) -> bool:
        """Return whether the viewer, as umpire, has asked to see a secret that these players share."""
        return any(look.player is None or look.player in owners for look in self.looks_of(viewer))

    def with_players(self, *players: int) -> "Oversight":
        return self.but(played=tuple(sorted({*self.played, *players})))

    def without_looks(self, *umpires: int | None) -> "Oversight":
        return self.but(looks=tuple(look for look in self.looks if look.umpire not in umpires))
