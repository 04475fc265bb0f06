"""The three forms that take a result: a report, "We already played", and an amendment."""

from collections.abc import Mapping
from typing import Any

from scenarios.battles.pages import find, reporting
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign import awards, phrases
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.pack import ROLES, Both, Kind, both
from scenarios.pin_campaign.pages import pairing, score_form
from scenarios.pin_campaign.play import already_played, battle_terms, booking, ground, joining, stance
from scenarios.pin_campaign.state import Battle, Command, State
from scenarios.pin_campaign.views.battle_view import award_view, battle_view

TOWN = "{town}"
"""A placeholder, which the page replaces with the name of the chosen town."""


def report(ask: Ask[State]) -> Context | None:
    state, battle = ask.state, find(ask)
    if battle is None:
        return None
    return {
        "battle": battle_view(state, battle, ask.viewer),
        **reporting(ask, battle),
        "score_form": score_form.fields(
            ask, battle, both(lambda role: awards.askable(state, battle, role)), own_list=True
        ),
        "outcomes": score_form.outcomes(ask, battle, foretell=battle.unconfirmed),
    }


def read_report(ask: Ask[State]) -> Mapping[str, Any]:
    return score_form.others(ask) | score_form.figures(ask)


def amend(ask: Ask[State]) -> Context | None:
    state, battle = ask.state, find(ask)
    if battle is None or not ask.viewer.umpire:
        return None
    return {
        "battle": battle_view(state, battle, ask.viewer),
        "correctable": battle.correctable,
        "score_form": score_form.fields(ask, battle, both(lambda role: awards.markable(state, battle, role))),
        "outcomes": score_form.outcomes(ask, battle, foretell=False),
    }


def read_amendment(ask: Ask[State]) -> Mapping[str, Any]:
    return {**read_report(ask), "conceded": ask.text("conceded") or "nobody"}


def played(ask: Ask[State]) -> Context:
    state, viewer = ask.state, ask.viewer
    free = pairing.free_invaders(state, viewer)
    invader = pairing.chosen_invader(ask, "invader", free)
    context: dict[str, Any] = {"invaders": [pairing.card(state, each, viewer) for each in free if each != invader]}
    if invader is None:
        return context
    poles = pairing.poles_for(state, invader, viewer)
    pole = poles[0] if len(poles) == 1 else pairing.named(ask, "pole", poles)
    kind = pairing.chosen_kind(ask, invader)
    context |= {
        "invader": pairing.card(state, invader, viewer),
        "booked": booking.battle_of(state, invader),
        "poles": pairing.pole_cards(state, invader, viewer),
        "kind": kind,
        "kind_name": phrases.kind(kind),
        "other_kind": next((each for each in stance.kinds(state, invader) if each != kind), None),
    }
    if pole is None or (context["booked"] and not ask.posted):
        return context
    return context | _played_against(ask, Both(invader=invader, pole=pole), kind)


def _played_against(ask: Ask[State], commands: Both[Command], kind: Kind) -> dict[str, Any]:
    state, routes = ask.state, _routes(ask.state, commands.invader, kind)
    held = both(lambda role: already_played.bringable(state, commands[role]))
    # The town is still to be chosen. Any of its kind will do for laying out the form, which does not name it.
    town = next(iter(ground.towns_for(state, commands.invader, kind)), state.board.towns[0].id)
    terms = battle_terms.terms_for(state, commands, kind, town, state.rules.points, held)
    battle = Battle(id=state.next_battle, bound=state.bound, terms=terms)
    return {
        "pole": pairing.card(state, commands.pole, ask.viewer),
        "routes": routes,
        "points": state.rules.points,
        "held": [
            (state.title(commands[role].id, ask.viewer.names), award_view(state, award, commands[role].side))
            for role in ROLES
            for award in held[role]
        ],
        "partners": pairing.possible_partners(state, ask.viewer, [commands[role].player for role in ROLES]),
        "settles": ask.viewer.player not in (commands.invader.player, commands.pole.player),
        "score_form": score_form.fields(ask, battle, both(lambda role: awards.askable(state, battle, role))),
        "outcomes": score_form.outcomes(ask, battle, foretell=True, town=TOWN),
    }


def _routes(state: State, invader: Command, kind: Kind) -> list[dict[str, Any]]:
    """Return the legal towns, under each jump-off that the invader could still nominate."""

    def route(start: str | None) -> dict[str, Any]:
        there = apply(state, joining.jumped_off(state, invader, start)) if start else state
        towns = ground.towns_for(there, invader, kind)
        options = [(f"{start}/{town}" if start else town, state.town_name(town)) for town in towns]
        return {"start": start and state.town_name(start), "towns": options}

    return [route(start) for start in ground.jump_offs(state, invader)] or [route(None)]


def read_played(ask: Ask[State]) -> Mapping[str, Any]:
    start, _slash, town = ask.text("route").rpartition("/")
    result = score_form.figures(ask)
    # Saying that an award was played says that it was there.
    place = {"jump_off": start or None, "brought": [*ask.several("brought"), *result["spent"]], "result": result}
    rest = {name: value for name, value in score_form.others(ask).items() if name != "route"}
    return rest | place | ({"town": town} if town else {})
