"""The front page, and the same facts place by place."""

from scenarios.battles.pages import HEADLINES, as_it_stood, bound_asked, done_with, place_history
from scenarios.common.places import viewer_at_close
from scenarios.conquest import board
from scenarios.conquest.pack import in_use
from scenarios.conquest.pages import overview, purchases
from scenarios.conquest.play import buying, ground
from scenarios.conquest.state import State
from scenarios.conquest.views.battle_view import battle_view, stored_battle_view
from scenarios.core.i18n import _, capital, plain
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Context


def tab_name(state: State) -> str:
    shapes = {"map": _("Map"), "ladder": _("Front"), "league": _("League"), "cards": capital(state.pack.words.places)}
    return shapes[overview.shape_of(state.pack)]


def front(ask: Ask[State]) -> Context | None:
    state, viewer = ask.state, ask.viewer
    bound, shown = bound_asked(ask) if state.pack.board else (state.bound, state)
    if shown is None:
        return None
    context = overview.overview(state, viewer) | {
        "shown": bound,
        "focus": _own_ground(state, viewer.player),
        "fought": [battle_view(state, battle, viewer) for battle in done_with(state, viewer.player)],
        "purse": purchases.purse_of(state, viewer.player),
        # Left for the template to call, which it need not do each time.
        "tonight": lambda: [battle_view(state, battle, viewer) for battle in state.tonight],
        "news": ask.history.lines(news=True, most=HEADLINES),
    }
    if shown is state:
        return context
    return context | {"situation": board.situation(shown, viewer).seen_from(board.situation(state, viewer))}


def _own_ground(state: State, player: int | None) -> list[str]:
    """Return the places that a phone shows first: his side's, and those beside them."""
    if player not in state.people or not state.pack.board:
        return []
    held = state.held_by(state.people[player].side)
    return sorted({*held, *(beside for place in held for beside in state.pack.neighbours[place])})


def _viewer_of(ask: Ask[State], shown: State) -> Viewer:
    return ask.viewer if shown is ask.state else viewer_at_close(ask.viewer, shown)


def places(ask: Ask[State]) -> Context | None:
    (bound, shown), wanted = bound_asked(ask), plain(ask.text("find"))
    if shown is None or not shown.pack.places:
        return None
    found = [id for id in ground.in_play(shown) if wanted in plain(f"{shown.place[id].name} {id}")]
    found.sort(key=lambda id: plain(shown.place[id].name))
    rows = overview.place_rows(shown, found, _viewer_of(ask, shown))
    return {**as_it_stood(ask, bound), "rows": rows, "words": shown.pack.words}


def place(ask: Ask[State]) -> Context | None:
    state, id, (bound, shown) = ask.state, ask.item, bound_asked(ask)
    if shown is None or id not in shown.place:
        return None
    player = ask.viewer.player
    offered = in_use(state.pack.purchases) if player and state.plays(player) and not state.ended else []
    return {
        **place_history(ask, f"place:{id}", bound, stored_battle_view),
        "place": overview.place_rows(shown, [id], _viewer_of(ask, shown))[0],
        "retired": shown.place[id].retired,
        "words": shown.pack.words,
        "improvements": [each for each in offered if id in buying.places_for(state, each, player or 0)],
        "neighbours": [shown.place[other] for other in sorted(shown.pack.neighbours.get(id, ()))],
    }
