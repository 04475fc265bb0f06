"""The order of battle, and each turn's arrivals as a checklist."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from scenarios.board_games.hof_gap import phrases
from scenarios.board_games.hof_gap.pack import HofCounter
from scenarios.board_games.hof_gap.play import schedule, territorials
from scenarios.board_games.hof_gap.state import State
from scenarios.core.i18n import _, listed
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Context

FILTERS: dict[str, Callable[[HofCounter], bool]] = {
    "nato": lambda each: each.side == "nato",
    "wp": lambda each: each.side == "wp",
    "doubtful": lambda each: each.doubtful,
}


def order_of_battle(ask: Ask[State]) -> Context:
    state, chosen = ask.state, ask.text("only") if ask.text("only") in FILTERS else ""
    counters = [each for each in state.pack.counters if not chosen or FILTERS[chosen](each)]
    return {
        "formations": _formations(state, counters, ask.viewer, None),
        "only": chosen,
        "total": len(state.pack.counters),
        "counts": {name: sum(map(test, state.pack.counters)) for name, test in FILTERS.items()},
    }


def arrivals(ask: Ask[State]) -> Context | None:
    state, turns = ask.state, range(ask.state.rules.turns + 1)
    choices = {"": [state.turn], "all": list(turns), **{str(turn): [turn] for turn in turns}}
    if ask.item not in choices:
        return None
    return {
        "turns": [(str(turn), phrases.turn_name(turn) if turn else _("Start")) for turn in turns],
        "shown": ask.item or str(state.turn),
        "checklists": [_checklist(state, turn, ask.viewer) for turn in choices[ask.item]],
    }


def _checklist(state: State, turn: int, viewer: Viewer) -> Context:
    undecided = turn > 1 and turn not in state.conditions and schedule.airborne_release(state) is None
    return {"turn": turn, "formations": arriving(state, turn, viewer), "airborne_may_come": undecided}


def arriving(state: State, turn: int, viewer: Viewer) -> list[Context]:
    counters = [each for each in state.pack.counters if _due(state, each, turn) and not _ruled_out(state, each)]
    counters.sort(key=lambda each: (each.side, _held_back(state, each, turn)))
    return _formations(state, counters, viewer, turn)


def _held_back(state: State, counter: HofCounter, turn: int) -> bool:
    return counter.side == "wp" and turn > schedule.pact_turn(state, counter.north_turn or counter.turn or 1)


def _ruled_out(state: State, counter: HofCounter) -> bool:
    """Return whether a counter is openly known never to come. A gap in even the Pact's list would give it away."""
    return state.secrets_are_out and bool(state.thirteenth) and not schedule.comes(state, counter)


def _due(state: State, counter: HofCounter, turn: int) -> bool:
    """Return whether a counter is due: on its own turn, on its second if it has two, or later if it was held back."""
    first = schedule.first_turn(state, counter)
    if first is None or first >= turn:
        return first == turn
    if counter.id in state.placed:
        return state.placed[counter.id].turn == turn
    second = counter.north_turn and schedule.pact_turn(state, counter.north_turn)
    return counter.entry in ("edge", "airborne") and turn in (second, state.turn)


def _formations(state: State, counters: Iterable[HofCounter], viewer: Viewer, turn: int | None) -> list[Context]:
    groups = (list(own) for _name, own in groupby(counters, lambda each: each.formation_id))
    return [
        {
            "id": own[0].formation_id,
            "name": phrases.formation_name(state.pack, own[0].formation_id),
            "side": own[0].side,
            "entry": _pact_entry(state, own[0], turn) if own[0].side == "wp" else "",
            "condition": _condition(state, own[0]),
            "secret": _secret(state, own[0], viewer),
            "rows": [{"counter": each, "where": _where(state, each, turn), "group": each.group} for each in own],
            "notes": _notes(own, doubtful_only=turn is not None),
        }
        for own in groups
    ]


def _pact_entry(state: State, counter: HofCounter, turn: int | None) -> str:
    first = schedule.first_turn(state, counter) or 0
    turns = [first if turn is None else turn]
    if counter.north_turn and turns[0] == first:
        turns.append(schedule.pact_turn(state, counter.north_turn))
    ways = (f"{phrases.turn_name(each)}: {schedule.entry(state, counter, each)[1]}." for each in turns)
    return (_("Held back.") + " " if _held_back(state, counter, turns[0]) else "") + _(" Or ").join(ways)


def _condition(state: State, counter: HofCounter) -> str:
    if not counter.thirteenth or counter.formation_id in state.marches:
        return ""
    if _ruled_out(state, counter):
        return _("It never came (H11).") if state.ended else _("It never comes (H11).")
    if not counter.divisional:
        return "" if schedule.thirteenth_has_entered(state) else _("Only once a 13th Army division enters (H11).")
    if state.thirteenth and state.secrets_are_out:
        return _("It passed its roll (H11).")
    return _("Only if it passes the 13th Army's secret roll (H11).")


def _secret(state: State, counter: HofCounter, viewer: Viewer) -> str:
    undisclosed = counter.formation_id in state.thirteenth and counter.formation_id not in state.marches
    if state.secrets_are_out or not (undisclosed and state.shows("wp", viewer)):
        return ""
    return _("It passed its roll.") if schedule.comes(state, counter) else _("It never comes.")


def _where(state: State, counter: HofCounter, turn: int | None) -> str:
    if place := state.placed.get(counter.id):
        when = f"{phrases.turn_name(place.turn)}, " if place.way != "setup" and place.turn != turn else ""
        return when + (str(place.hex) if place.way in ("setup", "column", "edge") else phrases.placement(place))
    if counter.entry == "setup":
        return phrases.setup_hex(counter)
    if counter.entry == "fixed":
        return _("GT{turn} at {hex}", turn=counter.turn, hex=counter.hex) if turn is None else str(counter.hex)
    if counter.entry == "hidden":
        if counter.id in state.revealed:
            return f"{state.hidden[counter.id]}, {_(phrases.MORALE[state.revealed[counter.id]])}"
        return _("hidden in {city}", city=territorials.own_city(state, counter.id) or _("a city"))
    return {
        "unlisted": _("no hex survives"),
        "hsk": _("a city, before GT{turn}", turn=counter.turn),
        "airborne": _("once released (H18)") if turn is None else _("west edge, drop or helicopter"),
    }.get(counter.entry, _("or off map") if counter.type == "Helo" else "")


def _notes(own: Sequence[HofCounter], *, doubtful_only: bool) -> list[Context]:
    """Return each remark once, with the counters that it is about."""
    about: dict[str, list[HofCounter]] = {}
    for counter in own:
        for remark in filter(None, counter.note.split("; ")):
            about.setdefault(remark[0].upper() + remark[1:], []).append(counter)
    return [
        {
            "units": _("All") if len(found) == len(own) > 1 else listed(each.label for each in found),
            "text": remark,
            "printed": found[0].printed if len(found) == 1 else "",
        }
        for remark, found in about.items()
        if not doubtful_only or all(each.doubtful for each in found)
    ]
