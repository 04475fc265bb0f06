"""Who may rule, and the guard that a ruling does what its preview said."""

from collections.abc import Iterator
from typing import get_args

from scenarios.battles import guards
from scenarios.core.contract import Dice
from scenarios.core.messages import Events, Objection
from scenarios.core.people import Viewer
from scenarios.core.rulebook import Rules
from scenarios.pin_campaign.messages.ruling_actions import Ruling, Sent
from scenarios.pin_campaign.rulings import deciding, preview
from scenarios.pin_campaign.state import State


def _check(state: State, action: Ruling, actor: Viewer) -> Iterator[Objection]:
    return guards.against_ruling(action, actor, preview.preview(state, action, actor))


def _decide(state: State, action: Ruling, actor: Viewer, dice: Dice) -> Events:
    return deciding.events_of(state, action, actor)


RULES: Rules[State] = dict.fromkeys(get_args(Sent), (_check, _decide))
