"""Applying events. Nothing here can refuse or works out a figure from the pack, so an old campaign always opens."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import reduce
from typing import Any, TypeVar

from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import ConquestPack
from scenarios.conquest.state import ROLES, Battle, Challenge, Person, State
from scenarios.core.messages import Event

K = TypeVar("K")
V = TypeVar("V")


def _without(whole: Mapping[K, V], *keys: K) -> dict[K, V]:
    return {key: value for key, value in whole.items() if key not in keys}


def after(state: State, events: Iterable[Event]) -> State:
    return reduce(apply, events, state)


def apply(state: State, event: Event) -> State:
    match event:
        case e.CounterChanged():
            return _count(state, event)
        case e.BattleBooked():
            fight = event.battle
            battle = Battle(id=fight.id, bound=state.bound, seats=event.seats, place=fight.place, mission=event.mission)
            terms = (*(fight.players[role][0] for role in ROLES), fight.place)
            state = _drop_challenges(state, lambda each: (each.attacker, each.defender, each.place) == terms)
            return state.with_battle(battle, most_for_good=state.pack.most_for_good).but(next_battle=battle.id + 1)
        case e.ChallengeMade(challenge=made):
            return state.but(challenges=state.challenges | {made.id: made}, next_challenge=made.id + 1)
        case e.ChallengeEnded():
            return state.but(challenges=_without(state.challenges, event.challenge.id))
        case e.BattleEvent():
            return _in_battle(state, state.battles[event.battle.id], event)
        case e.PlayerEvent():
            return _of_player(state, event)
        case e.Ruled():
            return _ruled(state, event)
        case e.DeckAdded():
            return state.but(decks=event.decks)
        case e.PlacesDealt():
            return _set_aside(state, event.places).but(holders=state.holders | dict.fromkeys(event.places, event.side))
        case e.NightBooked():
            return state.but(present=event.present)
        case e.BonusGained() if event.bonus.id in state.overdrawn:
            return state.but(overdrawn=tuple(id for id in state.overdrawn if id != event.bonus.id))
        case e.BonusGained():
            return state.but(bonuses=state.bonuses | {event.bonus.id: event.bonus})
        case e.KindChanged():
            return state.but(kinds=state.kinds | {event.place: event.kind})
        case e.Bought() | e.TableCalled():
            return state.but(serial=state.serial + 1)
        case e.RollOwed():
            return state.but(owed=state.owed | {event.roll.key: event.roll})
        case e.TableRolled():
            state = state.but(owed=_without(state.owed, event.roll.throw.key))
            battle_now = state.battles.get(event.battle.id) if event.battle else None
            return state.with_battle(battle_now, rolls=(*battle_now.rolls, event.roll)) if battle_now else state
        case e.PlaceTaken():
            return _hand_to(state, event.place, event.side).but(taken=state.taken | {event.place: event.side})
        case e.BoundClosed():
            return state.but(present=(), provisional={}, scores=(*state.scores, event.scores))
        case e.BoundOpened():
            owing = {roll.battle.id for roll in state.owed.values() if roll.battle}
            return state.opened(event.bound, owing).but(taken={})
        case e.CampaignEnded():
            return state.but(ended=True)
    return state


def _drop_challenges(state: State, is_moot: Callable[[Challenge], bool]) -> State:
    moot = [id for id, each in state.challenges.items() if is_moot(each)]
    return state.but(challenges=_without(state.challenges, *moot)) if moot else state


def _count(state: State, event: e.CounterChanged) -> State:
    own = state.counters.get(event.owner, {}) | {event.counter: state.balance(event.owner, event.counter) + event.by}
    paid = [throw.key for throw in e.throws_in(event) if throw.key in state.owed]
    return state.but(
        counters=state.counters | {event.owner: own}, owed=_without(state.owed, *paid) if paid else state.owed
    )


def _hand_to(state: State, place: str, side: str | None) -> State:
    holders = state.holders | {place: side} if side else _without(state.holders, place)
    return state.but(holders=holders, provisional=_without(state.provisional, place))


def _set_aside(state: State, places: Collection[str]) -> State:
    """Drop the claims to these places before the close, so that the battles for them have taken nothing."""
    for battle in state.tonight:
        if battle.taken_by and battle.place in places and battle.place in state.provisional:
            state = state.with_battle(battle, taken_by=None, set_aside=True)
    return state.but(provisional=_without(state.provisional, *places))


def _with_person(state: State, player: int, **changes: Any) -> State:
    return state.but(people=state.people | {player: state.people[player].but(**changes)})


def _of_player(state: State, event: e.PlayerEvent) -> State:
    if isinstance(event, e.PlayerJoined):
        state = state.but(people=state.people | {event.player: Person(side=event.side)})
    state = _drop_challenges(state, lambda each: event.player in (each.attacker, each.defender))
    state = _with_person(state, event.player, side=event.side, left=isinstance(event, e.PlayerLeft))
    return state if event.side in state.entered else state.but(entered=(*state.entered, event.side))


def _in_battle(state: State, battle: Battle, event: e.BattleEvent) -> State:
    match event:
        case e.ListSaved():
            lists = state.secret_lists.get(battle.id, {}) | {event.role: event.force}
            return state.but(secret_lists=state.secret_lists | {battle.id: lists})
        case e.PartnersSeated():
            # Whoever is at the table may throw for its mission.
            own = (roll for roll in state.owed.values() if roll.battle and roll.battle.id == battle.id)
            state = state.but(owed=state.owed | {roll.key: roll.but(battle=event.battle) for roll in own})
            return state.with_battle(battle, seats=battle.seats | {event.role: event.seat})
        case e.CancelAsked():
            return state.with_battle(battle, cancel_asked_by=event.role)
        case e.BattleKept():
            return state.with_battle(battle, cancel_asked_by=None)
        case e.BattleCancelled():
            state = _forget_dice(state, battle).but(secret_lists=_without(state.secret_lists, battle.id))
            return state.with_battle(battle.revised("cancelled"))
        case e.ResultReported():
            return _forget_dice(state, battle).with_battle(battle.reported(event.role, event.result))
        case e.ResultDisputed():
            return state.with_battle(battle.disputed(event.reason))
        case e.ResultConfirmed():
            state = state.with_battle(battle.revised("confirmed", lists=state.secret_lists.get(battle.id, {})))
            secrets = _without(state.secret_lists, battle.id)
            return state.but(secret_lists=secrets, confirmed=(*state.confirmed, battle.id))
        case e.BattleResolved():
            return _resolve(state, battle, event)
    return state


def _forget_dice(state: State, battle: Battle) -> State:
    """Drop a mission that was never thrown, since the battle has gone on without it."""
    unthrown = (key for key, roll in state.owed.items() if roll.battle and roll.battle.id == battle.id)
    return state.but(owed=_without(state.owed, *unthrown))


def _resolve(state: State, battle: Battle, event: e.BattleResolved) -> State:
    people, winner = dict(state.people), event.result.winner
    for role in ROLES:
        outcome = "drawn" if winner is None else "won" if winner == role else "lost"
        for player in battle.seats[role].players:
            people[player] = people[player].but(**{outcome: getattr(people[player], outcome) + 1})
    used = [id for seat in battle.seats.values() for id in seat.uses_up]
    taken = {battle.place: event.taken_by} if battle.place and event.taken_by else {}
    return state.with_battle(battle, status="resolved", taken_by=event.taken_by, unrewarded=event.unrewarded).but(
        people=people,
        wins=state.wins | {side: state.wins.get(side, 0) + 1 for side in event.credited},
        provisional=state.provisional | taken,
        bonuses=_without(state.bonuses, *used),
        overdrawn=(*state.overdrawn, *(id for id in used if id not in state.bonuses)),
        confirmed=tuple(number for number in state.confirmed if number != battle.id),
    )


def _ruled(state: State, event: e.Ruled) -> State:
    match event:
        case e.PlaceGiven():
            return _hand_to(_set_aside(state, [event.place]), event.place, event.side)
        case e.BonusRuled(granted=True):
            return state.but(bonuses=state.bonuses | {event.bonus.id: event.bonus}, serial=state.serial + 1)
        case e.BonusRuled():
            return state.but(bonuses=_without(state.bonuses, event.bonus.id))
        case e.PackChanged():
            return _under(state.but(kinds=_without(state.kinds, *event.reset_kinds)), event.pack)
        case e.ResultCorrected(result=None) if event.battle.id in state.battles:
            return state.with_battle(state.battles[event.battle.id].voided())
    return state


def _under(state: State, pack: ConquestPack) -> State:
    """Play on with another pack. A place's new kind replaces one that was bought, and a new home does not fall."""
    was, now = state.place, pack.places_in(state.decks)
    return _set_aside(state, [id for id in state.provisional if now[id].home or now[id].retired]).but(
        pack=pack,
        changed_pack=pack,
        old_tables={key: state.table_of(roll) for key, roll in state.owed.items() if roll.table},
        holders=state.holders | {id: place.holder for id, place in now.items() if place.holder and id not in was},
        kinds={id: kind for id, kind in state.kinds.items() if now[id].kind == was[id].kind},
    )
