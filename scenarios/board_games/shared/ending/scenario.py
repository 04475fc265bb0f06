"""Adding the early ending to a board game, to its reopening and to its corrections."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import get_args

from scenarios.board_games.shared.corrections.hooks import CorrectionHooks, EntryKind
from scenarios.board_games.shared.ending import messages as m
from scenarios.board_games.shared.ending import pages, rules, views
from scenarios.board_games.shared.ending.hooks import E, EndingHooks
from scenarios.common.hooks import Hooks
from scenarios.core.contract import Scenario
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Events
from scenarios.core.presentation import nothing
from scenarios.engine.supplement import Supplement, supplemented


def with_early_ending(game: Scenario[E], hooks: EndingHooks[E]) -> Scenario[E]:
    night = game.club_night
    assert night
    rule = partial(rules.check, hooks), partial(rules.decide, hooks)
    more = Supplement[E](
        rules={**dict.fromkeys(get_args(m.Sent), rule), m.ReckonAgain: (nothing, partial(rules.reckon_again, hooks))},
        actions=m.Sent,
        events=m.Stored,
        apply=rules.apply,
        narrate=views.narrate,
        preview=partial(views.preview, hooks),
    )
    return replace(
        supplemented(game, more),
        todo=lambda state, viewer: (*views.todo(hooks, state, viewer), *game.todo(state, viewer)),
        offers=lambda state, viewer: (*game.offers(state, viewer), *views.offers(hooks, state, viewer)),
        pages={**game.pages, "end": pages.page(hooks)},
        club_night=replace(
            night,
            outstanding=lambda state, viewer: (
                *views.outstanding(hooks, state, viewer),
                *night.outstanding(state, viewer),
            ),
        ),
    )


def reopening(common: Hooks[E]) -> Hooks[E]:
    """Return a game's common hooks, so that reopening it also sets an early ending aside."""

    def means(state: E) -> Iterable[str]:
        return [_("Play goes on from where it stopped.")] if state.early else common.reopening_means(state)

    return replace(common, reopened=lambda state: common.reopened(state).but(early=None), reopening_means=means)


def correcting(corrections: CorrectionHooks[E], hooks: EndingHooks[E]) -> CorrectionHooks[E]:
    """Return a game's correction hooks, so that an early ending stands and its verdict follows the figures."""

    def fit(state: E, action: Action, first: Events) -> Action:
        assert isinstance(first[0], m.EndedEarly)
        return m.ReckonAgain(first=first[0])

    # Where the verdict needs a count, voiding that count must not quietly reopen the game.
    kind = EntryKind[E](fit=fit, needed=bool(hooks.uncounted))
    kinds = dict(corrections.kinds)
    kinds[m.ConcedeGame] = kinds[m.AcceptEnding] = kind
    return replace(corrections, kinds=kinds, as_seen=(*corrections.as_seen, "terms"))
