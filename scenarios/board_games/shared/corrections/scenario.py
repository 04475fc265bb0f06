"""Adding corrections to a board game."""

from collections.abc import Iterable
from dataclasses import replace

from scenarios.board_games.shared.corrections import inserted, messages, planning, trace
from scenarios.board_games.shared.corrections.hooks import B, CorrectionHooks
from scenarios.board_games.shared.corrections.messages import AddedEvents, EntryAdded, EntryCorrected
from scenarios.board_games.shared.corrections.pages import Pages
from scenarios.board_games.shared.corrections.replay import Replay
from scenarios.core.contract import Scenario
from scenarios.core.messages import Action, Correction, Event, Objection
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line
from scenarios.engine import play


def with_corrections(game: Scenario[B], hooks: CorrectionHooks[B]) -> Scenario[B]:
    """Return the game with corrections. Add them last: a replay applies the events of all that was added before."""

    def check(state: B, action: Action, actor: Viewer) -> Iterable[Objection]:
        return planning.check(state, actor) if isinstance(action, Correction) else game.check(state, action, actor)

    def apply(state: B, event: Event) -> B:
        if isinstance(event, AddedEvents):
            return play.fold(game, state, inserted.unwrap(game, event))
        return state if isinstance(event, EntryCorrected | EntryAdded) else game.apply(state, event)

    def narrate(state: B, event: Event, viewer: Viewer) -> Line | None:
        if isinstance(event, EntryCorrected):
            return trace.narrate(hooks, state, event, viewer)
        if isinstance(event, EntryAdded):
            return trace.narrate_addition(event)
        if isinstance(event, AddedEvents):
            return inserted.narrate(game, state, event, viewer)
        return game.narrate(state, event, viewer)

    whole = replace(
        game,
        actions=game.actions | messages.Sent,
        system_actions=game.system_actions | messages.RestateEntry,
        events=game.events | EntryCorrected | EntryAdded | AddedEvents,
        check=check,
        apply=apply,
        narrate=narrate,
        pages={**game.pages, **Pages(game, hooks).by_address()},
    )
    return replace(whole, retyping=planning.Planner(Replay(whole, hooks)))
