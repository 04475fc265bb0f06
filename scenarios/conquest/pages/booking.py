"""Booking a battle, and entering one that has been played. The stake is chosen first, and then the opponent."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlencode

from scenarios.conquest import board, phrases
from scenarios.conquest.messages.actions import ConquestPairing
from scenarios.conquest.pages import battles, overview
from scenarios.conquest.play import booking, ground
from scenarios.conquest.state import ROLES, State
from scenarios.core.i18n import _, plain
from scenarios.core.messages import Objection
from scenarios.core.presentation import Ask, Context


def book(ask: Ask[State]) -> Context:
    return _context(ask, "book")


def played(ask: Ask[State]) -> Context:
    return _context(ask, "played") | {"played": True, **battles.result_fields(ask, None)}


def _context(ask: Ask[State], page: str) -> dict[str, Any]:
    state, viewer = ask.state, ask.viewer
    playing = sorted(filter(state.plays, state.people), key=lambda player: plain(viewer.names[player].name))
    named = viewer.names.number(ask.text("attacker")) if ask.text("attacker") else viewer.player
    context: dict[str, Any] = {"page": page, "words": state.pack.words, "pack": state.pack}
    if state.ended or not (viewer.umpire or viewer.player in playing):
        return context
    rivals = [each for each in playing if viewer.umpire or _side(state, each) != _side(state, viewer.player)]
    context |= {"may_book": True, "attackers": [_person(ask, each) for each in rivals if each != named]}
    if named is None or named not in (*rivals, viewer.player) or named not in playing:
        return context
    side = ask.text("attacker_side") if viewer.umpire and ask.text("attacker_side") in state.sides else None
    carried = {"attacker": viewer.names[named].username} | ({"attacker_side": side} if side else {})
    side = side or _side(state, named)
    context |= {
        "attacker": _person(ask, named) | {"look": phrases.side_look(state, side, viewer.names)},
        "attacks": named == viewer.player,
        "carried": carried,
        "query": urlencode(carried),
        "other_sides": [phrases.side_look(state, each, viewer.names) for each in state.sides if each != side],
    }
    place = ask.text("place")
    if not (ask.posted or place) and (stakes := _stakes(ask, named, side, page, urlencode(carried))):
        return context | stakes
    return context | _opponents(ask, named, side, place if place in state.place else None, playing)


def _side(state: State, player: int | None) -> str:
    return state.people[player].side if player in state.people else ""


def _person(ask: Ask[State], player: int) -> dict[str, Any]:
    person, look = ask.viewer.names[player], phrases.side_look(ask.state, _side(ask.state, player), ask.viewer.names)
    return {"username": person.username, "name": person.name, "look": look}


def _stakes(ask: Ask[State], attacker: int, side: str, page: str, query: str) -> dict[str, Any]:
    """Return the stakes to choose from, or nothing if there are none."""
    state, viewer = ask.state, ask.viewer
    targets = ground.targets(state, side)
    if not viewer.acts_for(attacker):
        targets = [id for id in targets if state.holders.get(id) in (None, _side(state, viewer.player))]
    further = [id for id in ground.targets(state, side, anywhere=True) if id not in targets] if viewer.umpire else []
    if not (targets or further):
        return {}
    drawn = board.situation(state, viewer) if state.pack.board else None
    return {
        "choosing": True,
        "targets": sorted(overview.place_rows(state, targets, viewer), key=lambda row: -row["kind"].value),
        "further": overview.place_rows(state, further, viewer),
        "situation": drawn and drawn.but(targets=tuple(targets), target_page=f"{page}/?{query}&place="),
        "focus": targets,
    }


def _opponents(ask: Ask[State], attacker: int, side: str, place: str | None, playing: list[int]) -> dict[str, Any]:
    state, viewer = ask.state, ask.viewer
    options, hindrances = list[dict[str, Any]](), list[Objection]()
    for defender, for_side in _defenders(ask, attacker, side, place, playing):
        pairing = ConquestPairing(
            attacker=attacker, defender=defender, place=place, attacker_side=side, defender_side=for_side
        )
        # What is wrong with the stake is the same whoever defends it.
        hindrances = hindrances if options else booking.objections_to(state, pairing, viewer)
        seats = booking.drawn_up(state, pairing).seats
        stands_in = phrases.side(state, for_side, viewer.names) if for_side != _side(state, defender) else None
        option = {"value": f"{for_side}:{viewer.names[defender].username}", "stands_in": stands_in}
        options.append(_person(ask, defender) | option | {"points": [seats[role].allowance for role in ROLES]})
    waivable = bool(hindrances) and viewer.umpire and all(each.waivable for each in hindrances)
    own = [each for each in options if not each["stands_in"]]
    return {
        "stake": place and overview.place_rows(state, [place], viewer)[0],
        "hindrances": () if ask.posted else hindrances,
        "blocked": bool(hindrances) and not waivable and not ask.posted,
        "defenders": own or options,
        "stand_ins": [each for each in options if each["stands_in"]] if own else [],
        "partners": _partners(ask, attacker, side, place, playing),
        "holder": place and phrases.side(state, state.holders.get(place), viewer.names),
        "settles": viewer.player != attacker and viewer.umpire,
        "my_seat": "attacker" if viewer.player == attacker else None if viewer.umpire else "defender",
        "titles": {
            "attacker": viewer.names[attacker].name,
            "defender": options[0]["name"] if len(options) == 1 else "",
        },
        **({"waivable": True} if waivable else {}),
    }


def _defenders(
    ask: Ask[State], attacker: int, side: str, place: str | None, playing: list[int]
) -> Iterator[tuple[int, str]]:
    """Yield each possible defender with the side that he would fight for. Only the umpire is offered stand-ins."""
    state, viewer = ask.state, ask.viewer
    holder = state.holders.get(place or "")
    for player in playing if viewer.acts_for(attacker) else [viewer.player or 0]:
        own = _side(state, player)
        sides = (
            [holder]
            if holder and holder != side
            else [own]
            if own != side
            else [each for each in state.sides if each != side]
        )
        yield from ((player, each) for each in sides if player != attacker and (viewer.umpire or each == own))


def _partners(ask: Ask[State], attacker: int, side: str, place: str | None, playing: list[int]) -> list[Any]:
    """Return, for each seat, a heading, the field's name and who could be a partner."""
    state, free = ask.state, ask.viewer.umpire or ask.state.pack.solo
    holder, others = state.holders.get(place or ""), [each for each in playing if each != attacker]
    with_attacker = [each for each in others if free or _side(state, each) == side]
    with_defender = [
        each for each in others if free or (_side(state, each) != side and holder in (None, _side(state, each)))
    ]
    seats = (
        (_("The attacker's partners"), "attacker_partners", with_attacker if len(others) > 1 else []),
        (_("The defender's partners"), "defender_partners", with_defender if len(with_defender) > 1 else []),
    )
    return [(title, name, ask.several(name), [_person(ask, each) for each in who]) for title, name, who in seats if who]


def read(ask: Ask[State]) -> Mapping[str, Any]:
    """Return the form as an action. The defender's field also says for whom he fights."""
    side, _colon, defender = ask.text("defender").partition(":")
    sent = dict(battles.read_result(ask) if ask.text("type") == "already_played" else ask.typed)
    # An umpire who turns out to sit at the table cannot settle it, and his tick is only a wish.
    seated = {defender, *ask.several("attacker_partners"), *ask.several("defender_partners")}
    if ask.viewer.player and ask.viewer.names[ask.viewer.player].username in seated:
        sent.pop("confirm", None)
    if sent.pop("as_challenge", None):
        return sent | {"type": "challenge"} | ({"defender": defender} if defender else {})
    return sent | ({"defender": defender, "defender_side": side} if defender else {})
