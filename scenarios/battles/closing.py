"""Who may close a bound, and what the close does with the battles that are not settled."""

from collections.abc import Collection, Iterator
from typing import Literal

from scenarios.battles.actions import CloseBound, EndCampaign
from scenarios.battles.state import B, BattleGame, CalledOffBy, R
from scenarios.core.i18n import _, capital
from scenarios.core.messages import Objection
from scenarios.core.people import Viewer

Fate = Literal["confirmed", "deserted", "ended", "carried"]


def check(state: BattleGame[R, B], action: CloseBound | EndCampaign, actor: Viewer) -> Iterator[Objection]:
    word = state.bound_word
    words = {"Bound": capital(word), "bound": word, "asked": action.bound, "now": state.bound}
    if not actor.umpire:
        yield Objection("who", state.CLOSE_RULE, _("Only the umpire closes a {bound}.", bound=word))
    elif action.bound < state.bound:
        text = _("{Bound} {asked} is closed already. This is {bound} {now}.", **words)
        yield Objection("state", state.CLOSE_RULE, text)
    elif action.bound > state.bound:
        text = _("{Bound} {asked} has not opened yet. This is {bound} {now}.", **words)
        yield Objection("state", state.CLOSE_RULE, text)


def fate_of(state: BattleGame[R, B], battle: B, *, ending: bool) -> Fate:
    """Say what the close will do with a battle whose result is not confirmed. `ending` makes that close the last."""
    if battle.undisputed:
        return "confirmed"
    if state.deserted(battle):
        return "deserted"
    return "ended" if ending else "carried"


def fate_in_words(state: BattleGame[R, B], battle: B, *, ending: bool) -> str:
    """Tell what the close will do with a battle that it does not confirm."""
    name, fate = capital(state.battle_name(battle)), fate_of(state, battle, ending=ending)
    if fate == "carried":
        return _("{battle} carries over into the next {bound}.", battle=name, bound=state.bound_word)
    if fate == "deserted":
        return _("{battle} is called off, since one of its players has left.", battle=name)
    return _("{battle} is called off.", battle=name)


def deserted(state: BattleGame[R, B]) -> set[int]:
    return {battle.id for battle in state.tonight if state.deserted(battle)}


def to_call_off(state: BattleGame[R, B], left: Collection[int], *, ending: bool) -> Iterator[tuple[B, CalledOffBy]]:
    """Yield the battles that the close calls off: first those in `left`, and at the end every other unfinished one."""
    for battle in sorted(state.tonight, key=lambda battle: battle.id not in left):
        if battle.id in left or (ending and battle.unfinished):
            yield battle, "left" if battle.id in left else "end"


def against_last(state: BattleGame[R, B], last: int | None) -> str | None:
    """Return why a bound cannot be made the last, or None if it can."""
    if last is None or last >= state.bound:
        return None
    words = {"Bound": capital(state.bound_word), "bound": state.bound_word, "last": last, "now": state.bound}
    return _("{Bound} {last} is closed already. This is {bound} {now}.", **words)
