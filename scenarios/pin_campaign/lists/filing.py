"""P21: saving, copying, locking and approving a list."""

from collections import Counter
from collections.abc import Iterator

from scenarios.core.contract import Dice
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign.apply import lists
from scenarios.pin_campaign.force_list import Breach, ForceList
from scenarios.pin_campaign.list_tables import BattleGroup
from scenarios.pin_campaign.lists import access, categories, intelligence, restrictions
from scenarios.pin_campaign.lists.judging import Judgement
from scenarios.pin_campaign.lists.restrictions import Conditions
from scenarios.pin_campaign.messages.events import Fight
from scenarios.pin_campaign.messages.list_actions import ApproveList, AskApproval, LockList, SaveList, UnlockList
from scenarios.pin_campaign.messages.list_events import ApprovalAsked, ListLocked, ListSaved, ListUnlocked
from scenarios.pin_campaign.pack import ROLES, Pack, Role
from scenarios.pin_campaign.state import Battle, State


def groups_for(state: State, battle: Battle, role: Role) -> list[BattleGroup]:
    return [group for group in state.pack.lists.groups if group.side == state.commander(battle, role).side]


def _open_to_change(state: State, battle: Battle, role: Role, seen: int | None) -> None:
    if battle.locked[role]:
        raise Refusal(Objection("state", "P21", _("This list is locked.")))
    if seen not in (None, state.secret(battle, role).revision):
        text = _("This list has been saved from somewhere else since you opened it. Send yours again to replace that.")
        raise Refusal(Objection("state", "P21", text))


def _saved(state: State, battle: Battle, role: Role, seen: int | None) -> Judgement:
    _open_to_change(state, battle, role, seen)
    judged = access.judgement(state, battle, role)
    if judged is None:
        raise Refusal(Objection("state", "P21", _("No list has been saved yet.")))
    return judged


def check_save(state: State, action: SaveList, actor: Viewer) -> Iterator[Objection]:
    battle, role = access.own_seat(state, action, actor)
    _open_to_change(state, battle, role, action.revision)
    if action.group not in (ids := [group.id for group in groups_for(state, battle, role)]):
        yield Objection("input", "P21", _("Choose one of this side's groups: {groups}.", groups=listed(ids)), "group")


def save(state: State, action: SaveList, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = access.own_seat(state, action, actor)
    force, dropped = ForceList(group=action.group, units=action.units), tuple[str, ...]()
    if action.copied:
        force, dropped = without_spent_awards(state.pack, force, access.conditions(state, battle, role))
    saved = ListSaved(battle=Fight.of(battle), role=role, force=force, dropped=dropped)
    yield saved
    state = lists.at_seat(state, battle, saved)
    legal = _saved(state, battle, role, None).legal
    if action.then == "lock" and legal:
        yield from _locked(state, battle, role, (), dice)
    elif action.then == "ask_approval" and not legal:
        yield from ask(state, action, actor, dice)


def without_spent_awards(pack: Pack, force: ForceList, conditions: Conditions) -> tuple[ForceList, tuple[str, ...]]:
    """Return the list without awards that are gone, and their kinds. A paid unit stays, but loses a permitted trait."""
    group, units, dropped = pack.lists.group[force.group], [], Counter[str]()
    barred = {t.id for t in pack.lists.traits if restrictions.permitted(pack, t, group, conditions) == 0}
    permits = {row.permits: row.id for row in pack.awards if row.permits in barred}
    for each in categories.categorize(pack, force):
        kind = each.category.id if each.category else ""
        if kind in pack.award and kind not in conditions.awards:
            dropped[kind] += 1
        else:
            dropped.update(permits[trait] for trait in sorted(each.traits) if trait in permits)
            units.append(each.unit.but(traits=tuple(sorted(each.traits - set(permits)))))
    return force.but(units=tuple(units)), tuple(dropped)


def check_lock(state: State, action: LockList, actor: Viewer) -> Iterator[Objection]:
    battle, role = access.own_seat(state, action, actor)
    for breach in _saved(state, battle, role, action.revision).problems:
        yield Objection("state", breach.rule, breach.text)


def lock(state: State, action: LockList, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return _locked(state, *access.own_seat(state, action, actor), (), dice)


def _locked(state: State, battle: Battle, role: Role, approved: tuple[Breach, ...], dice: Dice) -> Iterator[Event]:
    yield ListLocked(battle=Fight.of(battle), role=role, approved=approved)
    force = state.secret(battle, role).force
    if force and any(each.scouts for each in categories.categorize(state.pack, force)):
        yield from intelligence.use(state, battle, role, dice)


def check_unlock(state: State, action: UnlockList, actor: Viewer) -> Iterator[Objection]:
    battle, role = access.seat_for(state, action, actor)
    if not battle.locked[role]:
        yield Objection("state", "P21", _("This list is not locked."))
    elif state.seat(battle, actor.player):
        access.own_seat(state, action, actor)
        judged = access.judgement(state, battle, role)
        # Where intelligence was brought, either side may have learnt something that it could now act on.
        settled = battle.status != "booked" or any(intelligence.brought(state, battle, each) for each in ROLES)
        if judged and judged.legal and settled:
            text = _(
                "With intelligence in play, or a result reported, a legal list stays locked. "
                "An umpire who is not at this table can unlock it."
            )
            yield Objection("who", "P21", text)


def unlock(state: State, action: UnlockList, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = access.seat_for(state, action, actor)
    yield ListUnlocked(battle=Fight.of(battle), role=role)


def check_ask(state: State, action: AskApproval, actor: Viewer) -> Iterator[Objection]:
    battle, role = access.own_seat(state, action, actor)
    if _saved(state, battle, role, action.revision).legal:
        yield Objection("state", "P21", _("This list is legal, and needs no approval. Lock it."))
    elif state.secret(battle, role).asks_approval:
        yield Objection("state", "P21", _("The umpire has been asked already."))


def ask(state: State, action: AskApproval | SaveList, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = access.own_seat(state, action, actor)
    yield ApprovalAsked(battle=Fight.of(battle), role=role, seen_by=state.players_at(battle, role))


def check_approve(state: State, action: ApproveList, actor: Viewer) -> Iterator[Objection]:
    battle, role = access.seat_for(state, action, actor)
    if not access.may_approve(state, battle, role, actor):
        text = _("A list is approved by the umpire, once its owner has shown it to him.")
        yield Objection("who", "P21", text)
    elif _saved(state, battle, role, action.revision).legal:
        yield Objection("state", "P21", _("This list is legal, and needs no approval."))


def approve(state: State, action: ApproveList, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = access.seat_for(state, action, actor)
    return _locked(state, battle, role, _saved(state, battle, role, None).problems, dice)


def against_missing_lists(state: State, battle: Battle, viewer: Viewer) -> Iterator[Objection]:
    missing = [state.title(battle.terms.commands[role], viewer.names) for role in ROLES if not battle.locked[role]]
    if state.rules.lists_required and missing:
        text = _(
            "In this campaign a battle is booked, and both lists are locked, before its result. Missing: {commands}.",
            commands=listed(missing),
        )
        yield Objection("state", "P21", text, waivable=True)
