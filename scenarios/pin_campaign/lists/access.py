"""Whose list it is, who may see it, and what it is judged under."""

from scenarios.battles.seats import own_battle
from scenarios.core.i18n import _
from scenarios.core.messages import Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign import seats
from scenarios.pin_campaign.force_list import Breach
from scenarios.pin_campaign.lists.judging import Judgement, judge
from scenarios.pin_campaign.lists.restrictions import Conditions
from scenarios.pin_campaign.messages.list_actions import AtSeat
from scenarios.pin_campaign.pack import Role, enemy_of
from scenarios.pin_campaign.state import Battle, State


def holds(state: State, battle: Battle, role: Role, viewer: Viewer) -> bool:
    """Return whether the viewer may see and change this seat's list. It is secret from his own side too (P21)."""
    return state.seat(battle, viewer.player) == role or seats.keeps_secrets_for(
        state, state.commander(battle, role), viewer
    )


def may_approve(state: State, battle: Battle, role: Role, viewer: Viewer) -> bool:
    """Return whether the viewer may approve this list. An umpire who plays must first be shown it by its owner."""
    shown = state.secret(battle, role).asks_approval or holds(state, battle, role, viewer)
    return viewer.umpire and shown


def seat_for(state: State, action: AtSeat, actor: Viewer) -> tuple[Battle, Role]:
    battle, seat = own_battle(state, action.battle, actor)
    role = action.role or seat
    if role is None:
        raise Refusal(Objection("input", "P21", _("Say whose it is: the invader's or the pole's."), "role"))
    if not battle.unconfirmed:
        raise Refusal(Objection("state", "P21", _("This battle is over, and its lists never change.")))
    return battle, role


def own_seat(state: State, action: AtSeat, actor: Viewer) -> tuple[Battle, Role]:
    battle, role = seat_for(state, action, actor)
    if not holds(state, battle, role, actor):
        raise Refusal(Objection("who", "P21", _("That list is another player's secret.")))
    return battle, role


def conditions(state: State, battle: Battle, role: Role) -> Conditions:
    pack, enemy, held = state.pack, enemy_of(role), {award.id for award in state.commander(battle, role).awards}
    sabotage = battle.sabotage[enemy]
    effect = pack.effect[sabotage.effect] if sabotage else None
    played = [state.award[award.kind] for award in battle.terms.brought[enemy] if award.id in battle.played]
    return Conditions(
        allowance=battle.allowance(role),
        classes=state.classes or pack.lists.classes,
        awards=[award.kind for award in battle.terms.brought[role] if award.id in held and award.kind in pack.award],
        lifted={limit for limit, bound in state.lifted.items() if bound <= state.bound},
        mechanised=battle.mechanised or state.rules.mechanised == "free",
        spied=bool(state.secret(battle, role).spying),
        grounded_by=effect.name if effect and effect.no_aircraft else "",
        covered_by=next((row.name for row in played if row.stops_aircraft), ""),
    )


def judgement(state: State, battle: Battle, role: Role) -> Judgement | None:
    """Judge a seat's list afresh, so that a change of allowance shows at once. What the umpire approved is legal."""
    own = state.secret(battle, role)
    if own.force is None:
        return None
    judged = judge(state.pack, own.force, conditions(state, battle, role))
    standing = tuple(breach for breach in judged.problems if not _within(breach, own.approved))
    return judged.but(legal=not standing, problems=standing)


def _within(breach: Breach, approved: tuple[Breach, ...]) -> bool:
    return any(breach.limit == each.limit and breach.points <= each.points for each in approved)
