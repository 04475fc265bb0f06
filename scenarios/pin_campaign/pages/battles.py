"""The list of battles, and one battle's own page."""

from typing import Any

from scenarios.battles import pages
from scenarios.battles.pages import find
from scenarios.battles.seats import speaks_for
from scenarios.core.messages import Action
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign import awards, phrases, rules
from scenarios.pin_campaign.list_tables import ARMS
from scenarios.pin_campaign.lists import access, intelligence
from scenarios.pin_campaign.lists.view import arm_name
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.messages.list_actions import DeclareReconnaissance
from scenarios.pin_campaign.pack import ROLES, Role, enemy_of
from scenarios.pin_campaign.pages import pairing, score_form
from scenarios.pin_campaign.play import negation, rolling, signposts
from scenarios.pin_campaign.state import Battle, State
from scenarios.pin_campaign.views.battle_view import award_view, battle_view, listed_battle_view, meaning


def listing(ask: Ask[State]) -> Context:
    return pages.listing(ask, listed_battle_view) | {"may_book": bool(pairing.free_invaders(ask.state, ask.viewer))}


def battle(ask: Ask[State]) -> Context | None:
    state, viewer, found = ask.state, ask.viewer, find(ask)
    if found is None:
        return None

    def may(action: Action) -> bool:
        return rules.allowed(state, action, viewer)

    shown, number = battle_view(state, found, viewer), found.id
    return {
        "battle": shown,
        "seats": [_seat(ask, found, shown.seats[role]) for role in ROLES],
        "tile": state.pack.scoring.tile,
        "scoring": state.pack.scoring,
        "meaning": found.result and found.unfinished and meaning(state, found, found.result, viewer),
        **pages.answers(state, found, viewer),
        "formations": score_form.ticks(ask, found, shown.my_seat),
        "own_losses": found.result and shown.my_seat and found.result.tallies[enemy_of(shown.my_seat)].destroyed,
        "throws": _throws(ask, found),
        "negation": _negation(ask, found) if len(state.pack.invaders) > 1 and may(a.Negate(battle=number)) else None,
        "misdirection": phrases.signposts(state),
        "signposts": _signposts(ask, found),
        "fate_town": found.fate and state.town_name(found.fate.town),
        "lines": ask.history.lines(topic=f"battle:{number}"),
    }


def _seat(ask: Ask[State], found: Battle, seat: Any) -> dict[str, Any]:
    state = ask.state
    own = speaks_for(state, found, seat.role, ask.viewer) and found.status == "booked"
    holds = access.holds(state, found, seat.role, ask.viewer)
    seated = [state.commander(found, role).player for role in ROLES]
    return {
        "seat": seat,
        "holds": holds and found.unconfirmed and not state.ended,
        "intelligence": _intelligence(ask, found, seat.role) if holds and found.unconfirmed else None,
        "playable": [award_view(state, card, seat.side) for card in awards.playable(state, found, seat.role) if own],
        "partners": pairing.possible_partners(state, ask.viewer, seated) if own else [],
    }


def _intelligence(ask: Ask[State], found: Battle, role: Role) -> dict[str, Any] | None:
    state, own = ask.state, ask.state.secret(found, role).spying
    theirs = [each for each in state.secret(found, enemy_of(role)).spying if each.question]
    context = {
        "unused": bool(intelligence.unused(state, found, role)),
        "may_declare": rules.allowed(state, DeclareReconnaissance(battle=found.id, role=role), ask.viewer),
        "owes_figures": intelligence.owes_figures(state, found, role),
        "own": [each for each in own if each.die],
        "picks": any(map(intelligence.awaits_picks, own)),
        "asks": any(map(intelligence.awaits_question, own)),
        "questions": theirs,
    }
    return context | {"arms": [(arm, arm_name(ask.state, arm)) for arm in ARMS]} if any(context.values()) else None


def _throws(ask: Ask[State], found: Battle) -> list[dict[str, Any]]:
    state = ask.state
    return [
        {
            "roll": roll,
            "sides": rolling.sides_of(state, roll),
            "title": state.title(found.terms.commands[roll.role], ask.viewer.names),
            "own": ask.viewer.acts_for(rolling.thrower(state, roll)),
        }
        for roll in rolling.to_throw(state, ask.viewer)
        if roll.battle == found.id
    ]


def _negation(ask: Ask[State], found: Battle) -> dict[str, Any]:
    state = ask.state
    return {
        "target": negation.visible(state, ask.viewer).get(found.id, 0),
        "costs_pin": state.rules.negation_costs_pin,
        "rivals": [battle_view(state, rival, ask.viewer) for rival in negation.rivals(state, found)],
    }


def _signposts(ask: Ask[State], found: Battle) -> list[dict[str, Any]]:
    state = ask.state
    return [
        {
            "target": chance.target.id,
            "town": state.town_name(chance.target.terms.town),
            "towns": [state.board.town[town] for town in chance.towns],
            "chosen": signposts.chosen(state, found.id, chance.role),
        }
        for chance in signposts.chances(state)
        if chance.battle.id == found.id and speaks_for(state, found, chance.role, ask.viewer)
    ]
