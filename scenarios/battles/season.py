"""What Map Room does for a season with no umpire at hand: closing a bound, and keeping a night's tables filled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from scenarios.battles.actions import Cancel, CloseBound
from scenarios.battles.matching import Apart
from scenarios.battles.night import ProposedNight
from scenarios.battles.phrases import G
from scenarios.battles.state import B, BattleGame
from scenarios.battles.summaries import summaries
from scenarios.core.club_night import Attendance, Season
from scenarios.core.messages import Action, Event
from scenarios.core.presentation import Ask


def has_result(ask: Ask[G]) -> bool:
    """Return whether a result has come in since the bound opened. A dispute that was carried over is not one."""
    before = ask.history.at(ask.state.bound - 1)
    carried = {battle.id: battle.revision for battle in before.tonight} if before else {}
    return any(battle.status != "booked" and battle.revision != carried.get(battle.id) for battle in ask.state.tonight)


@dataclass(frozen=True)
class Tables(Generic[G, B]):
    """How a ruleset books a night and seats partners."""

    propose: Callable[[Ask[G], Sequence[int], Apart], ProposedNight]
    book_night: type[Action]
    name_partners: Callable[[B, Any, tuple[int, ...]], Action]
    misfit: Callable[[G, B, Any, int], tuple[int, ...] | None]
    """Returns how badly a player would fit as one more partner in a seat, or None if he cannot sit there."""
    partners_in: Callable[[Event, Any], Sequence[int]]
    """Returns the partners whom an event puts in a seat."""

    @property
    def season(self) -> Season[G]:
        return Season(close=lambda state: CloseBound(bound=state.bound), has_result=has_result, fill_tables=self.fill)

    def fill(self, now: Callable[[], Ask[G]], attendance: Attendance) -> Iterator[Action]:
        """Yield the actions that give everyone who is coming a table. No table is broken up whose players all come."""
        coming = sorted(filter(now().state.plays, attendance.coming))
        yield from self._without_absentees(now().state, set(coming), attendance)
        if not coming:
            return
        proposal = self.propose(now(), coming, _kept_apart(now(), attendance))
        if not proposal.action["battles"]:
            for username in proposal.sitting_out:
                yield from self._as_partner(now(), username, set(coming), attendance)
        recorded = set(now().state.present)
        if proposal.action["battles"] or recorded not in (set(), set(coming)):
            yield self.book_night.model_validate(proposal.action, context=now().viewer.names)

    def _without_absentees(self, state: G, coming: set[int], attendance: Attendance) -> Iterator[Action]:
        for battle in _paired(state, attendance):
            seats = {role: state.players_at(battle, role) for role in battle.ROLES}
            leaders = {players[0] for players in seats.values()}
            if leaders <= coming:
                for role, (_leader, *partners) in seats.items():
                    if not coming.issuperset(partners):
                        yield self.name_partners(battle, role, tuple(each for each in partners if each in coming))
            elif leaders & {*coming, *attendance.declined}:
                yield Cancel(battle=battle.id)

    def _as_partner(self, ask: Ask[G], username: str, coming: set[int], attendance: Attendance) -> Iterator[Action]:
        state, player = ask.state, ask.viewer.names.number(username)
        assert player is not None
        seats = [
            (cost, battle, role)
            for battle in _paired(state, attendance)
            if all(state.leader(battle, role) in coming for role in battle.ROLES)
            for role in battle.ROLES
            if (cost := self.misfit(state, battle, role, player)) is not None
            # Someone who has been in the other seat has seen its force list.
            and not any(player in self.partners_in(x, battle.opposite(role)) for x in attendance.events_of(battle.id))
        ]
        if seats:
            _cost, battle, role = min(seats, key=lambda seat: seat[0])
            yield self.name_partners(battle, role, (*state.players_at(battle, role)[1:], player))


def _kept_apart(ask: Ask[G], attendance: Attendance) -> Apart:
    """Return the commanders of each battle that a person has called off, so that his decision stands."""
    cancelled = summaries(ask, topic="status:cancelled") if attendance.called_off else ()
    return {
        frozenset(players[0] for players in battle.seats.values())
        for battle in cancelled
        if battle.number in attendance.called_off
    }


def _paired(state: BattleGame[Any, B], attendance: Attendance) -> list[B]:
    """Return the unfought battles that a pairing made. One that its players booked is theirs, and is left alone."""
    return [battle for battle in state.tonight if battle.status == "booked" and attendance.was_paired(battle.id)]
