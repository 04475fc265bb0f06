"""Adding the common actions, events and pages to a scenario."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from scenarios.common import actions as a
from scenarios.common import apply, events, looking, narrate, pages, places, reopening, restores, rule_changes
from scenarios.common.hooks import HookedScenario, Hooks
from scenarios.core.contract import Dice, S, Scenario
from scenarios.core.messages import Action, Event, Join
from scenarios.core.people import Viewer
from scenarios.core.presentation import nothing
from scenarios.engine.supplement import Supplement, supplemented


def with_common(scenario: Scenario[S], hooks: Hooks[S]) -> Scenario[S]:
    hooked = HookedScenario(scenario, hooks)
    common = Supplement[S](
        rules={
            a.Look: (looking.check_look, looking.look),
            a.StopLooking: (looking.check_stop, looking.stop),
            a.Reopen: (reopening.check, partial(reopening.reopen, hooked)),
            a.ChangeHouseRule: (partial(rule_changes.check, hooked), partial(rule_changes.change, hooked)),
            restores.NoteRestore: (nothing, restores.note),
            restores.NoteDownload: (nothing, restores.note_download),
            a.SetUmpire: (nothing, places.set_umpire),
            a.HandOn: (nothing, places.hand_on),
            a.ClaimPlace: (nothing, places.claim),
            a.TakeOut: (nothing, places.take_out),
        },
        actions=a.Sent,
        system_actions=a.FromRoster | restores.Notes,
        events=events.Stored | restores.Stored,
        apply=partial(apply.apply, hooked),
        narrate=partial(narrate.narrate, hooked),
        preview=partial(narrate.preview, hooked),
    )
    watched = replace(
        scenario,
        decide=partial(_decide, hooked),
        apply=partial(_apply, scenario),
        first=partial(_first, scenario),
        pages={**scenario.pages, **pages.pages_for(hooked)},
    )
    return supplemented(watched, common)


def _decide(hooked: HookedScenario[S], state: S, action: Action, actor: Viewer, dice: Dice) -> Iterator[Event]:
    if isinstance(action, Join):
        neutral = actor.player == action.player and state.oversight.neutral(actor)
        yield events.SideTaken(player=action.player, could_see=neutral and hooked.hooks.joining_tells(state))
    yield from hooked.scenario.decide(state, action, actor, dice)


def _apply(scenario: Scenario[S], state: S, event: Event) -> S:
    """Apply one of the scenario's own events, and close every look if that ends the bound or the campaign."""
    after = scenario.apply(state, event)
    if after.oversight.looks and (after.bound != state.bound or after.ended):
        return after.but(oversight=after.oversight.but(looks=()))
    return after


def _first(scenario: Scenario[S], state: S, action: Action) -> Sequence[Action]:
    """Return the system actions to take first. A confirmed result is resolved before a house rule changes."""
    if isinstance(action, a.ChangeHouseRule):
        return scenario.due(state)
    return () if isinstance(action, a.Sent | a.FromRoster | restores.Notes) else scenario.first(state, action)
