"""What a confirmed result does: the verdict, the stance, the provisional pin, and the rolls that are owed."""

from collections.abc import Iterator

from scenarios.battles.actions import Resolve
from scenarios.core.contract import Dice
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.pin_campaign import awards
from scenarios.pin_campaign.messages.events import BattleResolved, Fight
from scenarios.pin_campaign.pack import ROLES
from scenarios.pin_campaign.play import rolling, scoring, stance
from scenarios.pin_campaign.state import Battle, Pin, Result, State, Verdict


def claim(state: State, battle: Battle, verdict: Verdict) -> Pin | None:
    """Return the pin that a result wins, if any (P9). After a correction, the town may have changed hands."""
    terms, there = battle.terms, state.pins.get(battle.terms.town)
    if not verdict.counts:
        return None
    if terms.kind != "counter_attack" and verdict.winner == "invader":
        invader = state.commander(battle, "invader")
        if there and there.side != state.defender and there.since > battle.id:
            return None
        return Pin(town=terms.town, side=invader.side, command=invader.id, origin=terms.origin, since=battle.id)
    held = there is not None and there.command == terms.commands.invader
    if terms.kind == "counter_attack" and verdict.winner == "pole" and held:
        return Pin(town=terms.town, side=state.defender, command=terms.commands.pole)
    return None


def resolution(state: State, battle: Battle, result: Result) -> BattleResolved:
    verdict, was = scoring.verdict(state, result), state.commander(battle, "invader").stance
    assert was
    return BattleResolved(
        battle=Fight.of(battle),
        verdict=verdict,
        counter_attack=battle.terms.kind == "counter_attack",
        conceded=result.conceded is not None,
        was=was,
        stance=stance.after(state, was, verdict),
        claim=claim(state, battle, verdict),
    )


def resolve(state: State, action: Resolve, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle = state.battles[action.battle]
    assert battle.result
    resolved = resolution(state, battle, battle.result)
    yield resolved
    for role in ROLES:
        yield from awards.gone(state, battle, role, resolved.verdict)
    yield from rolling.owed_for(battle, resolved.verdict, dice)
