"""What Map Room does for a season with no umpire at hand: closing a bound, and keeping a night's tables filled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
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
    partners_in: Callable[[Event, Any], Sequence[int] | None]
    """Returns the partners whom an event leaves in a seat, or None if it does not name them."""

    @property
    def season(self) -> Season[G]:
        return Season(close=lambda state: CloseBound(bound=state.bound), has_result=has_result, fill_tables=self.fill)

    def fill(self, now: Callable[[], Ask[G]], attendance: Attendance) -> Iterator[Action]:
        """Yield the actions that give everyone who is coming a table. No table is broken up whose players all come."""
        yield from self._without_absentees(now().state, self._expected(now().state, attendance), attendance)
        if not (coming := sorted(self._expected(now().state, attendance))):
            return
        proposal = self.propose(now(), coming, _kept_apart(now(), attendance))
        if not proposal.action["battles"]:
            for username in proposal.sitting_out:
                yield from self._as_partner(now(), username, set(coming), attendance)
        recorded = set(now().state.present)
        if proposal.action["battles"] or recorded not in (set(), set(coming)):
            yield self.book_night.model_validate(proposal.action, context=now().viewer.names)

    def _expected(self, state: G, attendance: Attendance) -> set[int]:
        """Return those who said yes, and those who have not replied but sit where a person seated them."""
        placed = set[int]()
        for battle in _paired(state, attendance):
            placed.update(player for player, seated in self._decided(battle, attendance).items() if seated)
            if next(iter(attendance.events_of(battle.id))).by_hand:
                placed.update(state.leader(battle, role) for role in battle.ROLES)
        return set(filter(state.plays, placed.difference(attendance.declined).union(attendance.coming)))

    def _decided(self, battle: B, attendance: Attendance) -> dict[int, bool]:
        """Return the partners whom a person has seated at a battle or unseated, and whether each has his seat."""
        decided: dict[int, bool] = {}
        seats = {role: set[int]() for role in battle.ROLES}
        for past, role in product(attendance.events_of(battle.id), battle.ROLES):
            if (partners := self.partners_in(past.event, role)) is None:
                continue
            for player in seats[role].symmetric_difference(partners):
                decided.pop(player, None)
                decided |= {player: player in partners} if past.by_hand else {}
            seats[role] = set(partners)
        return decided

    def _has_sat(self, player: int, battle: B, role: Any, attendance: Attendance) -> bool:
        return any(player in (self.partners_in(past.event, role) or ()) for past in attendance.events_of(battle.id))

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
            and player not in self._decided(battle, attendance)
            for role in battle.ROLES
            if (cost := self.misfit(state, battle, role, player)) is not None
            # Someone who has been in the other seat has seen its force list.
            and not self._has_sat(player, battle, battle.opposite(role), attendance)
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
