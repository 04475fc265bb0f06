"""Q1 and Q2: joining, leaving and changing sides, and the deal to a side that enters."""

from collections.abc import Iterator

from scenarios.battles.seats import acting_for
from scenarios.conquest import phrases
from scenarios.conquest.apply import after
from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import MOST_SIDES
from scenarios.conquest.play import ground, naming, rewards
from scenarios.conquest.state import Recipients, State, own_side
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, ngettext
from scenarios.core.messages import ChangeSide, Event, Join, Leave, Objection, Refusal
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Enlistment


def sides(state: State) -> list[Enlistment]:
    """Return the sides. One that is a player has only his number for a name, since the rules are lent no names here."""
    offered, words = [], state.pack.words
    for side in state.sides:
        held = len(state.held_by(side))
        about = ngettext("Holds {n} {place}.", "Holds {n} {places}.", held, place=words.place, places=words.places)
        left = tuple(player for player, each in state.people.items() if each.side == side and each.left)
        look = phrases.side_look(state, side, Names())
        offered.append(Enlistment(look, about if held else "", state.members(side), {}, left, not state.pack.solo))
    return offered


def _side_for(state: State, action: Join) -> str:
    if not state.pack.solo:
        if not action.side:
            raise Refusal(Objection("input", "Q1", _("Choose your {side}.", side=state.pack.words.side), "side"))
        return naming.side(state, action.side, "Q1")
    if action.side not in ("", own_side(action.player)):
        raise Refusal(Objection("input", "Q1", _("Every player is a side of his own here. Leave it out."), "side"))
    return own_side(action.player)


def check_join(state: State, action: Join, actor: Viewer) -> Iterator[Objection]:
    acting_for(state, action.player, actor, "Q1")
    side, name, was = _side_for(state, action), actor.names[action.player].name, state.people.get(action.player)
    if was and not was.left:
        yield Objection("state", "Q1", _("{name} is already playing.", name=name))
    elif was and was.side != side and not actor.umpire:
        words = {"name": name, "own": phrases.side(state, was.side, actor.names), "side": state.pack.words.side}
        text = _("{name} comes back to {own}. Only the umpire can move a player to another {side}.", **words)
        yield Objection("who", "Q1", text, "side")
    elif not was and state.pack.solo and state.pack.map != "none" and len(state.entered) >= MOST_SIDES:
        text = _("A map has room for {most} players who each fight for themselves.", most=MOST_SIDES)
        yield Objection("state", "Q1", text)


def join(state: State, action: Join, actor: Viewer, dice: Dice) -> Iterator[Event]:
    side, player = _side_for(state, action), action.player
    known = player in state.people
    arrival = (e.PlayerReturned if known else e.PlayerJoined)(player=player, side=side)
    yield arrival
    yield from rewards.opening(state, Recipients(sides=(), players=() if known else (player,)))
    yield from _entering(state, side, dice)


def _entering(state: State, side: str, dice: Dice) -> Iterator[Event]:
    """Deal a side that has never had a player its places by lot, while they last.

    The pack's sides all get their counters with the first player, since a stand-in can fight for one that has none.
    """
    if side in state.entered:
        return
    pack = state.pack
    if pack.solo or not state.entered:
        yield from rewards.opening(state, Recipients(sides=(side,) if pack.solo else state.sides, players=()))
    while pack.more_decks and len(_undealt(state)) < pack.deal:
        yield (added := e.DeckAdded(decks=state.decks + 1))
        state = after(state, [added])
    left, dealt, lots = _undealt(state), [], {}
    for n in range(1, min(pack.deal, len(left)) + 1):
        key = f"lot.{side}.{n}"
        lots[key] = dice.roll(key, len(left))
        dealt.append(left.pop(lots[key] - 1))
    if dealt:
        yield e.PlacesDealt(side=side, places=dealt, lots=lots)


def _undealt(state: State) -> list[str]:
    """Return the places that nobody holds, has just won or is fighting for."""
    busy = state.holders.keys() | state.provisional.keys() | ground.staked(state).keys()
    return [place for place in ground.in_play(state) if place not in busy]


def check_leave(state: State, action: Leave, actor: Viewer) -> tuple[()]:
    naming.playing(state, acting_for(state, action.player, actor, "Q1"), actor, "player")
    return ()


def leave(state: State, action: Leave, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.PlayerLeft(player=action.player, side=state.people[action.player].side)


def check_change(state: State, action: ChangeSide, actor: Viewer) -> Iterator[Objection]:
    word = state.pack.words.side
    if not actor.umpire:
        raise Refusal(Objection("who", "Q1", _("Only the umpire can move a player to another {side}.", side=word)))
    if state.pack.solo:
        raise Refusal(Objection("state", "Q1", _("Every player is a side of his own here.")))
    if naming.playing(state, action.player, actor, "player").side == naming.side(state, action.side, "Q1"):
        text = _("{name} is on that {side}.", name=actor.names[action.player].name, side=word)
        yield Objection("state", "Q1", text, "side")


def change(state: State, action: ChangeSide, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.SideChanged(player=action.player, side=action.side)
    yield from _entering(state, action.side, dice)
