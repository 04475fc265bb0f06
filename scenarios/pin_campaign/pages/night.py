"""Ticking who came, and adjusting the pairings. The form has one row for each invader who could fight."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from scenarios.battles import latecomers
from scenarios.battles.night import PairingHistory, pairing_page, posted_action
from scenarios.core.i18n import _
from scenarios.core.presentation import Ask, Context, whole_number
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.messages.night import NightBattle
from scenarios.pin_campaign.night import doubles, proposal, towns
from scenarios.pin_campaign.night.towns import Place
from scenarios.pin_campaign.pack import ROLES, Role
from scenarios.pin_campaign.pages import pairing
from scenarios.pin_campaign.state import Battle, Command, State, Turnout

Chosen = Mapping[int, tuple[int | None, str]]
"""Each invader's opponent, and his place as the form spells it, in the order of booking."""


def pairings(ask: Ask[State]) -> Context | None:
    return pairing_page(ask, proposal.players(ask.state), ask.state.present, _person, _adjusting)


def _person(ask: Ask[State], player: int) -> dict[str, Any]:
    command = ask.state.invading(player) or ask.state.defending(player)
    assert command
    sat_out = ask.state.turnout.get(player, Turnout()).sat_out
    return pairing.card(ask.state, command, ask.viewer) | {"number": player, "sat_out": sat_out}


def _adjusting(ask: Ask[State], present: Sequence[int]) -> dict[str, Any]:
    proposal.check_present(ask, present)
    state, past = ask.state, proposal.pairing_history(ask)
    free = proposal.free_among(state, present)
    invaders = proposal.free_invaders(state, free)
    chosen, hosts = (_typed(ask), _partners(ask)) if ask.posted else _proposed(state, present, past)
    rows = [
        _row(ask, invaders[player], *chosen.get(player, (None, "")), past)
        for player in dict.fromkeys([*chosen, *invaders])
        if player in invaders
    ]
    tables = [row for row in rows if row["pole"]]
    seated = {player for row in tables for player in (row["number"], row["pole"])}
    idle = [
        _person(ask, player) | {"joins": hosts.get(player), "seats": [] if tables else _seats(ask, player, present)}
        for player in free
        if player not in seated
    ]
    return {
        "free": [_person(ask, player) for player in free],
        "busy": [ask.viewer.names[player].name for player in present if player not in free],
        "tables": tables,
        "spare": [row for row in rows if not row["pole"]],
        "seated": [_person(ask, player) for player in free if player in seated],
        "idle": idle,
        "offers_seats": any(person["seats"] for person in idle),
        "points": state.rules.points,
        "doubled": len(seated) < 2 * len(tables) or bool(ask.text("double_up")),
    }


def _seats(ask: Ask[State], player: int, present: Sequence[int]) -> list[dict[str, Any]]:
    return latecomers.seats_for(ask, player, present, doubles.misfit, _partners_changed, _seat_name)


def _seat_name(ask: Ask[State], battle: Battle, role: Role) -> str:
    name = ask.viewer.names[ask.state.leader(battle, role)].name
    return _("Partner of {name}, at {town}", name=name, town=ask.state.town_name(battle.terms.town))


def _partners_changed(ask: Ask[State], battle: Battle) -> bool:
    """Return whether a partner may have left a battle."""
    named = sum(line.type == "partners_named" for line in ask.history.lines(topic=f"battle:{battle.id}"))
    return named > sum(bool(battle.partners[role]) for role in ROLES)


def _form_value(place: Place | NightBattle) -> str:
    return f"{place.kind}:{place.jump_off or ''}:{place.town}"


def _proposed(state: State, present: Sequence[int], past: PairingHistory) -> tuple[Chosen, dict[int, int]]:
    """Return the proposed battles and, for each partner, the player whose seat he shares."""
    battles = proposal.battles_for(state, present, past)
    hosts = {partner: each.invader for each in battles for partner in each.invader_partners}
    hosts |= {partner: each.pole for each in battles for partner in each.pole_partners}
    return {each.invader: (each.pole, _form_value(each)) for each in battles}, hosts


def _typed(ask: Ask[State]) -> Chosen:
    poles, places = ask.group("pole"), ask.group("place")
    numbers = (whole_number(key) for key in ask.several("row"))
    return {n: (whole_number(str(poles.get(str(n)))), str(places.get(str(n), ""))) for n in numbers if n}


def _partners(ask: Ask[State]) -> dict[int, int]:
    """Return, for each partner, the player whose seat he shares."""
    pairs = ((whole_number(key), whole_number(str(value))) for key, value in ask.group("joins").items())
    return {partner: host for partner, host in pairs if partner and host}


def _row(ask: Ask[State], invader: Command, pole: int | None, place: str, past: PairingHistory) -> dict[str, Any]:
    state = ask.state
    offered = list(towns.places(state, invader))
    # Where others have taken all his targets, he is sent to a town that would not otherwise be open to him.
    if place not in map(_form_value, offered) and (further := _further_afield(state, offered, place)):
        offered.insert(0, further)
    return _person(ask, invader.player) | {
        "pole": pole,
        "place": place,
        "jumps_off": any(each.jump_off for each in offered),
        "places": [
            (_heading(state, group[0]), [(_form_value(each), _place_name(state, each)) for each in group])
            for group in (list(found) for _key, found in groupby(offered, lambda each: (each.kind, each.jump_off)))
        ],
        "remarks": proposal.remarks(state, invader.player, pole, past) if pole else (),
    }


def _further_afield(state: State, offered: Sequence[Place], value: str) -> Place | None:
    starts = {Place(each.kind, start, "") for each in offered for start in (each.jump_off, None)}
    start, _colon, town = value.rpartition(":")
    known = next((each for each in starts if _form_value(each) == f"{start}:"), None)
    return known._replace(town=town) if known and town in state.board.town else None


def _heading(state: State, place: Place) -> str:
    return _("Jump off at {town}", town=state.town_name(place.jump_off)) if place.jump_off else phrases.kind(place.kind)


def _place_name(state: State, place: Place) -> str:
    town = state.town_name(place.town)
    if place.jump_off:
        return _("{town}, from {start}", town=town, start=state.town_name(place.jump_off))
    return _("{town} ({kind})", town=town, kind=phrases.kind(place.kind).lower())


def _read_seat(ask: Ask[State], player: int) -> dict[str, Any]:
    battle, role, was = latecomers.chosen_seat(ask, player)
    partners = [ask.viewer.names[each].username for each in (*battle.partners[role], player)]
    return {"type": "name_partners", "battle": battle.id, "role": role, "partners": partners, "was": was}


def read_pairings(ask: Ask[State]) -> dict[str, Any]:
    if latecomer := whole_number(ask.text("latecomer")):
        return _read_seat(ask, latecomer)
    names, partners, battles = ask.viewer.names, _partners(ask), []
    for invader, (pole, place) in _typed(ask).items():
        if pole:
            kind, start, town = [*place.split(":"), "", ""][:3]
            battle: dict[str, Any] = {"kind": kind or None, "jump_off": start or None, "town": town}
            for role, player in (("invader", invader), ("pole", pole)):
                battle[role] = names[player].username
                battle[f"{role}_partners"] = [names[each].username for each, host in partners.items() if host == player]
            battles.append(battle | {"points": ask.text("points") or None})
    return posted_action(ask, battles)
