"""How a pin campaign's battles are told on the desk and among a player's to-dos."""

from scenarios.battles.phrases import Wording, sentences
from scenarios.core.i18n import _
from scenarios.core.people import Names
from scenarios.pin_campaign import awards, phrases
from scenarios.pin_campaign.pack import Role, enemy_of
from scenarios.pin_campaign.play import scoring
from scenarios.pin_campaign.state import Battle, State


def _result(state: State, battle: Battle, names: Names) -> str:
    assert battle.result
    verdict = scoring.verdict(state, battle.result)
    return _("{verdict}, {score}", verdict=phrases.result(state, battle, verdict), score=phrases.scoreline(verdict))


def _seat(state: State, battle: Battle, role: Role, names: Names) -> str:
    return phrases.with_player(state, battle.terms.commands[role], names)


def _terms(state: State, battle: Battle, role: Role, names: Names) -> str:
    across, deep = state.field(battle).tiles
    terms = _(
        "{own:,} points against the {other:,} of {command}, on {across} × {deep} tiles.",
        own=battle.allowance(role),
        other=battle.allowance(enemy_of(role)),
        command=_seat(state, battle, enemy_of(role), names),
        across=across,
        deep=deep,
    )
    brought = phrases.awards(state, awards.in_hand(state, battle, role))
    return sentences(terms, brought and _("You bring {awards}.", awards=brought))


WORDING = Wording[State, Battle](lambda state, battle, names: phrases.battle(state, battle), _result, _seat, _terms)
