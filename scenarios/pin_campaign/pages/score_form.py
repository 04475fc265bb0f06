"""The score form that reporting, amending and "We already played" all use."""

from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.core.presentation import Ask
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.lists import losses
from scenarios.pin_campaign.pack import ROLES, Both, Role, both, enemy_of
from scenarios.pin_campaign.play import scoring
from scenarios.pin_campaign.state import Award, Battle, Result, State, Tally
from scenarios.pin_campaign.views.battle_view import meaning

FIELDS = ("tile", "destroyed", "hq", "conceded", "spent", "was")


def figures(ask: Ask[State]) -> dict[str, Any]:
    """Return what was typed, in the shape of a report. The rules judge it, so nothing is converted here."""
    holders, destroyed = list(ask.group("tile").values()), ask.group("destroyed")
    if ask.several("lost"):
        # With no script, the figure stays as the form showed it while he ticks.
        destroyed = {role: points for role, points in destroyed.items() if points != ask.group("was").get(role)}
    tallies: dict[str, Any] = {
        role: {
            "destroyed": destroyed.get(role, 0),
            "ground": holders.count(role),
            "enemy_hq": role in ask.several("hq"),
        }
        for role in ROLES
    }
    return {**tallies, "conceded": ask.text("conceded") or None, "spent": ask.several("spent")}


def others(ask: Ask[State]) -> dict[str, Any]:
    return {name: value for name, value in ask.typed.items() if name not in FIELDS}


def _as_typed(result: Result) -> dict[str, Any]:
    holders = [role for role in ROLES for _piece in range(result.tallies[role].ground)]
    return {
        "tile": {str(at): role for at, role in enumerate(holders)},
        "destroyed": {role: result.tallies[role].destroyed for role in ROLES},
        "hq": [role for role in ROLES if result.tallies[role].enemy_hq],
        "conceded": result.conceded,
        "spent": list(result.spent),
    }


def _ticked_before(ask: Ask[State], battle: Battle) -> dict[str, Any]:
    """Return the viewer's own last ticks, if they still add up to the losses that stand."""
    state, role = ask.state, ask.state.seat(battle, ask.viewer.player)
    if role is None or battle.result is None:
        return {}
    lost, standing = state.secret(battle, role).lost, battle.result.tallies[enemy_of(role)].destroyed
    agree = sum(each.points for each in losses.formations(state, battle, role) if each.id in lost) == standing
    return {"lost": list(lost) if agree else [], "was": {enemy_of(role): standing}}


def fields(
    ask: Ask[State], battle: Battle, questions: Both[Sequence[Award]], *, own_list: bool = False
) -> Mapping[str, Any]:
    """Return the score form's context. It starts from the figures that stand, and keeps what was typed if refused."""
    state, field = ask.state, ask.state.field(battle)
    if battle.result and not ask.posted:
        ask = Ask(state, ask.viewer, ask.history, ask.item, _as_typed(battle.result) | _ticked_before(ask, battle))
    sides = both(lambda role: state.pack.side[state.commander(battle, role).side])
    return {
        "field": field,
        "scoring": state.pack.scoring,
        "concession": scoring.concession_margin(state.pack.scoring),
        "sides": sides,
        "tiles": [ask.group("tile").get(str(at), "") for at in range(field.ground_count)],
        "conceded": ask.typed.get("conceded"),
        "seats": [
            {
                "role": role,
                "side": sides[role],
                "title": state.title(battle.terms.commands[role], ask.viewer.names),
                "enemy": enemy_of(role),
                "lost": ask.group("destroyed").get(enemy_of(role), ""),
                "was": ask.group("was").get(enemy_of(role), ""),
                "formations": ticks(ask, battle, role) if own_list else [],
                "hq_lost": enemy_of(role) in ask.several("hq"),
                "questions": [_question(ask, battle, award) for award in questions[role]],
            }
            for role in reversed(ROLES)
        ],
    }


def ticks(ask: Ask[State], battle: Battle, role: Role | None) -> list[tuple[losses.Formation, bool]]:
    """Return the formations that the viewer can tick as lost. He gets only his own seat's, whatever he may see."""
    own = role if role == ask.state.seat(battle, ask.viewer.player) else None
    return [(each, each.id in ask.several("lost")) for each in losses.formations(ask.state, battle, own)]


def _question(ask: Ask[State], battle: Battle, award: Award) -> dict[str, Any]:
    row, played = ask.state.award[award.kind], award.id in battle.played
    return {"id": award.id, "row": row, "played": played, "ticked": played or award.id in ask.several("spent")}


def outcomes(ask: Ask[State], battle: Battle, *, foretell: bool, town: str = "") -> list[dict[str, Any]]:
    """Return every possible verdict, highest first, so that the page can show the right one with no signal."""
    state = ask.state

    def told(winner: Role, margin: int) -> dict[str, Any]:
        result = Result(tallies=both(lambda role: Tally(destroyed=margin if role == winner else 0)))
        return {
            "winner": winner if margin else "",
            "margin": margin,
            "verdict": phrases.verdict_for(state, battle, scoring.verdict(state, result)),
            "meaning": meaning(state, battle, result, ask.viewer, town) if foretell else "",
        }

    bands = state.pack.scoring.bands[::-1]
    return [*(told(winner, band.margin) for winner in ROLES for band in bands), told("pole", 0)]
