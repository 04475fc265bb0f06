"""Finding the battle that an action is about, and whether the actor has a say in it."""

from scenarios.battles.state import B, BattleGame, R
from scenarios.core.i18n import _, capital
from scenarios.core.messages import Objection, Refusal
from scenarios.core.people import Viewer


def find_battle(state: BattleGame[R, B], number: int) -> B:
    if number in state.battles:
        return state.battles[number]
    if 0 < number < state.next_battle:
        text = _(
            "That battle's {bound} is closed. Only the umpire can change it now, by a correction.",
            bound=state.bound_word,
        )
        raise Refusal(Objection("state", state.CLOSE_RULE, text))
    raise Refusal(no_such_battle(number))


def no_such_battle(number: int) -> Objection:
    return Objection("unknown", None, _("There is no battle {number}.", number=number), "battle")


def own_battle(state: BattleGame[R, B], number: int, actor: Viewer) -> tuple[B, R | None]:
    """Return a battle and the actor's seat. Only an umpire has a say with no seat, and with one he is a player."""
    battle = find_battle(state, number)
    role = state.seat(battle, actor.player)
    if role is None and not actor.umpire:
        text = _(
            "{battle} is not yours. Only its players and the umpire can do that.",
            battle=capital(state.battle_name(battle)),
        )
        raise Refusal(Objection("who", state.BATTLE_RULE, text))
    return battle, role


def speaks_for(state: BattleGame[R, B], battle: B, role: R, actor: Viewer) -> bool:
    seat = state.seat(battle, actor.player)
    return seat == role or (seat is None and actor.umpire)


def acting_for(state: BattleGame[R, B], player: int | None, actor: Viewer, rule: str = "") -> int:
    """Return the player that an action is for. `rule` is named in a refusal, if not the rule about battles."""
    chosen = actor.player if player is None else player
    if chosen is None or not actor.acts_for(chosen):
        raise Refusal(Objection("who", rule or state.BATTLE_RULE, _("Only the umpire can act for another player.")))
    return chosen
