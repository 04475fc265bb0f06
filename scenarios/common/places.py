"""The public trace of a change to the roster. The server has checked it against the roster itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scenarios.common import actions as a
from scenarios.common import events as e
from scenarios.core.contract import Dice, Game
from scenarios.core.messages import Event
from scenarios.core.oversight import PastHandOver
from scenarios.core.people import Names, Viewer


def set_umpire(state: Game, action: a.SetUmpire, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.UmpireSet(player=action.player, umpire=action.umpire, neutral=action.player not in state.oversight.played)


def hand_on(state: Game, action: a.HandOn, actor: Viewer, dice: Dice) -> Iterator[Event]:
    could_see = action.umpire and action.taker not in state.oversight.played
    yield e.HandedOn(place=action.place, giver=action.giver, taker=action.taker, could_see=could_see)


def claim(state: Game, action: a.ClaimPlace, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.PlaceClaimed(place=action.place)


def take_out(state: Game, action: a.TakeOut, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.TakenOut(place=action.place, by_himself=actor.player == action.place)


def viewer_before(viewer: Viewer, hand_overs: Sequence[PastHandOver]) -> Viewer:
    """Return the viewer with each place named as before these hand-overs, so that the past names who made it."""
    if not hand_overs:
        return viewer
    names = viewer.names
    for event in reversed(hand_overs):
        place, people = names[event.place], dict(names.people)
        people[event.place] = replace(names[event.giver], titles=place.titles)
        names = Names(people if event.taker is None else people | {event.taker: place})
    return replace(viewer, names=names)


def viewer_at_close(viewer: Viewer, closed: Game) -> Viewer:
    """Return the viewer with each place named after whoever held it when the bound of this state closed."""
    return viewer_before(viewer, [each for each in closed.oversight.hand_overs if each.bound > closed.bound])


def first_number(player: int, hand_overs: Sequence[PastHandOver]) -> int:
    """Return a number that stays with a person through hand-overs. It is negative for one who came in by one."""
    for each in reversed(hand_overs):
        player = {each.giver: each.place, each.place: each.taker or -each.giver}.get(player, player)
    return player


def number_now(player: int, hand_overs: Sequence[PastHandOver]) -> int:
    """Return the present number of the person who had this one before these hand-overs."""
    for each in hand_overs:
        player = {each.place: each.giver, each.taker: each.place}.get(player, player)
    return player
