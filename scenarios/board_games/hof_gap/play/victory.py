"""Both victory tables, and the ending (H19, H20)."""

from collections.abc import Iterable, Iterator

from scenarios.board_games.hof_gap import hexes
from scenarios.board_games.hof_gap.actions import EndHofGap, ReportHofFront
from scenarios.board_games.hof_gap.events import FrontReported, GameEnded
from scenarios.board_games.hof_gap.pack import HofGapPack
from scenarios.board_games.hof_gap.play import guards
from scenarios.board_games.hof_gap.state import HofFront, State
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.messages import Event, Objection
from scenarios.core.people import Viewer

GRADES = {
    "marginal": gettext_noop("Marginal"),
    "substantive": gettext_noop("Substantive"),
    "strategic": gettext_noop("Strategic"),
}
DRAW, UNDECIDED = "Draw", "Undecided"


def _best(reached: Iterable[str]) -> str | None:
    return max(reached, key=list(GRADES).index, default=None)


def _pact_grade(pack: HofGapPack, turn: int, lead: str | None) -> str | None:
    if lead is None:
        return None
    column = 0 if lead == hexes.EXITED else hexes.column(lead)
    return _best(grade for grade, needed in pack.pact_victory[turn].items() if needed is not None and column <= needed)


def level(pack: HofGapPack, turn: int, lead: str | None, cities: int | None) -> str:
    if grade := _pact_grade(pack, turn, lead):
        return f"WP {GRADES[grade]}"
    if cities is None:
        guards.wrong("H20", _("The Pact has no victory, so count NATO's city hexes."), "nato_cities")
    grade = _best(grade for grade, least in pack.nato_victory.items() if cities >= least)
    return f"NATO {GRADES[grade]}" if grade else DRAW


def level_on_row(pack: HofGapPack, turn: int, front: HofFront) -> str:
    figures = pack, turn, front.lead_hex
    decided = front.nato_cities is not None or _pact_grade(*figures)
    return level(*figures, front.nato_cities) if decided else UNDECIDED


def _judged(state: State, front: HofFront) -> HofFront:
    return front.but(level=level_on_row(state.pack, state.rules.turns, front))


def fronts(state: State) -> dict[int, HofFront]:
    """Return each turn's report, read on the row for the game's length as it is now. A declared verdict stands."""
    return state.fronts if state.ended else {turn: _judged(state, front) for turn, front in state.fronts.items()}


def rejudged(state: State) -> dict[int, HofFront]:
    """Return the reports that a change in the game's length has given another level."""
    return {turn: front for turn, front in fronts(state).items() if front != state.fronts[turn]}


def in_words(level: str) -> str:
    if level == UNDECIDED:
        return _("Undecided until NATO's cities are counted")
    side, _space, grade = level.partition(" ")
    if not grade:
        return _("A draw")
    return _("{grade} {side} victory", grade=_(grade), side=_("Warsaw Pact") if side == "WP" else _("NATO"))


def target(column: int | None) -> str:
    return _("None") if column is None else f"{column:02}" if column else _("Exit")


def working(pack: HofGapPack, turn: int, lead: str | None, cities: int | None) -> Iterator[str]:
    row = ", ".join(f"{_(name)} {target(pack.pact_victory[turn][grade])}" for grade, name in GRADES.items())
    yield _("Ending on GT{turn}, the Pact must reach these columns: {row} (H19).", turn=turn, row=row)
    if lead == hexes.EXITED:
        yield _("An exit meets every level that can be won.")
    else:
        yield _("{hex} is in column {n:02}.", hex=lead, n=hexes.column(lead)) if lead else _("No regiment qualifies.")
    if _pact_grade(pack, turn, lead):
        yield _("The Pact is tested first, so NATO's cities do not count.")
    elif cities is None:
        yield _("That wins nothing, so city hexes decide. Report the front again with NATO's count (H20).")
    else:
        needs = ", ".join(f"{_(name)} {pack.nato_victory[grade]}" for grade, name in GRADES.items())
        yield _(
            "That wins nothing, so city hexes decide. NATO has {n}, and needs: {needs} (H20).", n=cities, needs=needs
        )


def _front(state: State, action: ReportHofFront) -> HofFront:
    found = level(state.pack, state.rules.turns, action.lead_hex, action.nato_cities)
    return HofFront(lead_hex=action.lead_hex, nato_cities=action.nato_cities, level=found)


def check_report(state: State, action: ReportHofFront, actor: Viewer) -> Iterable[Objection]:
    guards.require(state, action, actor, "H19", (*guards.TURN, "reckoning"))
    _front(state, action)
    return ()


def report(state: State, action: ReportHofFront, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield FrontReported(turn=state.turn, front=_front(state, action), final=state.phase == "reckoning")


def check_end(state: State, action: EndHofGap, actor: Viewer) -> Iterable[Objection]:
    guards.require(state, action, actor, "H19", ("reckoning",))
    if state.turn not in state.fronts:
        guards.too_late("H19", _("Say how the front stands first."))
    if action.level not in (None, fronts(state)[state.turn].level):
        guards.too_late("H19", _("The figures have changed since. See what the verdict is now."))
    return ()


def end(state: State, action: EndHofGap, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield GameEnded(level=fronts(state)[state.turn].level, fronts=rejudged(state))
