"""The map, and the same facts town by town."""

from typing import Any

from scenarios.battles.pages import HEADLINES, as_it_stood, bound_asked, done_with, place_history
from scenarios.core.i18n import plain
from scenarios.core.maps import Situation, Town
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.pages.standings import front, ranked
from scenarios.pin_campaign.play import ranking
from scenarios.pin_campaign.state import State
from scenarios.pin_campaign.views import campaign_view
from scenarios.pin_campaign.views.battle_view import battle_view, listed_battle_view


def map_page(ask: Ask[State]) -> Context | None:
    state, viewer = ask.state, ask.viewer
    bound, shown = bound_asked(ask)
    if shown is None:
        return None
    return {
        "situation": campaign_view.situation(shown, viewer),
        "shown": bound,
        "focus": _own_ground(state, viewer.player),
        "fought": [battle_view(state, battle, viewer) for battle in done_with(state, viewer.player)],
        "front": front(state),
        # Left for the template to call, which it need not do each time.
        "commands": lambda: ranked(state, viewer, invaders=True),
        "news": ask.history.lines(news=True, most=HEADLINES),
        "ending": state.ending and phrases.ending(state, state.ending),
        "provisional": [state.town_name(pin.town) for pin in campaign_view.claims(state)],
        "cities": ranking.cities_kept(state),
    }


def _own_ground(state: State, player: int | None) -> list[str]:
    """Return the towns that a phone shows first: around his battles and the tip of his advance."""
    towns = [battle.terms.town for battle in state.tonight if state.seat(battle, player)]
    if invader := state.invading(player):
        towns += [pin.town for pin in state.pins_of(invader.id)][-2:]
    return sorted({*towns, *(beside for town in towns for beside in state.board.neighbours[town])})


def _facts(town: Town, situation: Situation) -> dict[str, Any]:
    layers = {"pin": situation.pins, "provisional": situation.provisional, "battle": situation.battles}
    marks = {name: next((mark for mark in layer if mark.town == town.id), None) for name, layer in layers.items()}
    return {"town": town, **marks}


def towns(ask: Ask[State]) -> Context | None:
    (bound, shown), wanted = bound_asked(ask), plain(ask.text("find"))
    if shown is None:
        return None
    situation = campaign_view.situation(shown, ask.viewer)
    found = [town for town in ask.state.board.towns if any(wanted in plain(n) for n in (town.name, *town.aliases))]
    rows = [_facts(town, situation) for town in sorted(found, key=lambda town: plain(town.name))]
    return {**as_it_stood(ask, bound), "rows": rows}


def town(ask: Ask[State]) -> Context | None:
    state, place, (bound, shown) = ask.state, ask.state.board.town.get(ask.item), bound_asked(ask)
    if place is None or shown is None:
        return None
    return {
        **place_history(ask, f"town:{place.id}", bound, listed_battle_view),
        **_facts(place, campaign_view.situation(shown, ask.viewer)),
        "frontier": state.pack.side.get(place.frontier or ""),
        "defender": state.pack.defender,
        "neighbours": [state.board.town[other] for other in sorted(state.board.neighbours[place.id])],
    }
