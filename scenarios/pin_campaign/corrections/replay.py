"""How a pin campaign is replayed when an old result changes. What happened on a table stands."""

from collections.abc import Iterator, Sequence

from scenarios.battles import correcting
from scenarios.battles.actions import Cancel, CloseBound, EndCampaign, EnterRoll, Resolve, Roll, Void
from scenarios.battles.seats import no_such_battle
from scenarios.core.contract import Dice, LedgerReader
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Correction, Events, Objection
from scenarios.core.people import SYSTEM, Viewer
from scenarios.pin_campaign import awards, rules
from scenarios.pin_campaign.corrections import figures
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.messages import events as e
from scenarios.pin_campaign.messages.ruling_actions import Ruling
from scenarios.pin_campaign.pack import ROLES, Both
from scenarios.pin_campaign.play import cancelling, closing, scoring
from scenarios.pin_campaign.rulings import deciding
from scenarios.pin_campaign.state import Result, State


def amended(result: Result, action: a.Amend) -> Result:
    conceded = result.conceded if action.conceded is None else action.conceded
    return Result(
        tallies=Both(invader=action.invader, pole=action.pole),
        conceded=None if conceded == "nobody" else conceded,
        spent=result.spent if action.spent is None else tuple(sorted(set(action.spent))),
    )


def check(past: LedgerReader[State], action: Correction, actor: Viewer) -> Iterator[Objection]:
    assert isinstance(action, a.Amendment)
    state, battle = past.state, past.state.of_any_age(action.battle, past.battle)
    if battle is None:
        yield no_such_battle(action.battle)
    elif isinstance(action, a.AmendRoll):
        yield from figures.against_roll(state, battle, action)
    elif isinstance(action, a.AmendPoints):
        yield from figures.against_points(state, battle, action)
    elif not (battle.correctable and battle.result):
        yield Objection("state", "P3", _("That battle has no confirmed result to correct."))
    elif isinstance(action, a.Amend):
        result = amended(battle.result, action)
        yield from scoring.impossibilities(state, battle, result)
        if set(result.spent) - {award.id for role in ROLES for award in awards.markable(state, battle, role)}:
            yield Objection("input", "P15", _("That award was not in play in this battle."), "spent")
        if result == battle.result:
            yield Objection("input", None, _("Those are the figures that stand already."))


def topic(action: Correction) -> str:
    assert isinstance(action, a.Amendment)
    # One espionage die serves every battle that its award is brought to.
    return f"die:{action.key}" if isinstance(action, a.AmendRoll) else f"battle:{action.battle}"


def revise(action: Correction, recorded: Sequence[Events]) -> Sequence[Events]:
    assert isinstance(action, a.Amendment)
    if isinstance(action, a.AmendRoll | a.AmendPoints):
        return [tuple(figures.retyped(event, action) for event in events) for events in recorded]
    if isinstance(action, Void):
        return correcting.voided(recorded, action.battle, e.ResultStruckOut)
    return correcting.amended(recorded, action.battle, lambda report: amended(report.result, action))


def redo(state: State, action: Action, recorded: Events, dice: Dice) -> Events:
    recorded = tuple(figures.worked_out(state, event) for event in recorded)
    match action:
        case Ruling():
            return deciding.redo(state, action, recorded)
        case Roll() | EnterRoll():
            owed = {roll.key for roll in state.owed}
            return tuple(event for event in recorded if not isinstance(event, e.Rolled) or event.key in owed)
        case a.Negate() | a.ChangeSignposts():
            # Who chose, and what his form showed, were judged at the time.
            return recorded if rules.allowed(state, action.but(was=None), SYSTEM) else ()
        case Resolve():
            battle = state.battles.get(action.battle)
            confirmed = battle is not None and battle.status == "confirmed"
            return tuple(rules.decide(state, action, SYSTEM, dice)) if confirmed else ()
        case Cancel() if isinstance(last := recorded[-1], e.BattleCancelled):
            return tuple(cancelling.called_off(state, state.battles[action.battle], last.by))
        case CloseBound() | EndCampaign():
            deserted = correcting.deserted_at_close(recorded)
            return tuple(closing.closed(state, action, deserted))
    return recorded
