"""Q4: booking a battle, or a whole night of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scenarios.battles.night import against_doubling_up
from scenarios.conquest import phrases
from scenarios.conquest.apply import after
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import ground, naming, points, rewards, standings
from scenarios.conquest.play.rolling import Roller, Rolling, Unrolled
from scenarios.conquest.state import ROLES, Battle, Fight, Recipients, Role, Seat, State, enemy_of
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import SYSTEM, Viewer

MOST_IN_A_ROUND = 1000


def side_of(state: State, pairing: a.ConquestPairing, role: Role) -> str:
    """Return the side that a seat fights for."""
    named: str | None = getattr(pairing, f"{role}_side")
    return named or state.people[pairing.players(role)[0]].side


def stand_ins_of(state: State, pairing: a.ConquestPairing, role: Role) -> tuple[int, ...]:
    return stand_ins_among(state, pairing.players(role), side_of(state, pairing, role))


def stand_ins_among(state: State, players: tuple[int, ...], side: str) -> tuple[int, ...]:
    """Return who fights for a side that is not his. Where every player is a side, a partner fights for his own."""
    return tuple(each for each in (players[:1] if state.pack.solo else players) if state.people[each].side != side)


def against_bound(state: State, bound: int | None) -> Iterator[Objection]:
    if bound not in (None, state.bound):
        text = _(
            "That was for {round} {was}, and this is {round} {now}.", round=state.bound_word, was=bound, now=state.bound
        )
        yield Objection("state", "Q4", text)


def against_pairing(state: State, pairing: a.ConquestPairing, actor: Viewer) -> Iterator[Objection]:
    if not (actor.umpire or actor.player in (pairing.attacker, pairing.defender)):
        raise Refusal(Objection("who", "Q4", _("Only one of its two players, or the umpire, can book a battle.")))
    if len(state.battles) >= MOST_IN_A_ROUND:
        text = _("There is room for {most:,} battles before the next close.", most=MOST_IN_A_ROUND)
        raise Refusal(Objection("state", "Q4", text))
    for role in ROLES:
        _check_seat(state, pairing, role, actor)
    for player, count in Counter((*pairing.players("attacker"), *pairing.players("defender"))).items():
        if count > 1:
            text = _("{name} is named twice. He can have only one seat.", name=actor.names[player].name)
            raise Refusal(Objection("input", "Q4", text, "defender"))
    attackers, defenders = (side_of(state, pairing, role) for role in ROLES)
    if attackers == defenders:
        text = _(
            "Both fight for {own}. The umpire can book one of them to stand in for another {side}.",
            own=phrases.side(state, attackers, actor.names),
            side=state.pack.words.side,
        )
        yield Objection("input", "Q4", text, "defender")
    elif pairing.place is not None:
        yield from _against_stake(state, pairing.place, attackers, defenders, actor)


def objections_to(state: State, pairing: a.ConquestPairing, actor: Viewer) -> list[Objection]:
    """Return what `against_pairing` finds, whether it yields it or refuses at once."""
    try:
        return list(against_pairing(state, pairing, actor))
    except Refusal as refusal:
        return list(refusal.objections)


def _check_seat(state: State, pairing: a.ConquestPairing, role: Role, actor: Viewer) -> None:
    leader, *partners = pairing.players(role)
    if len(partners) > a.MOST_PARTNERS:
        raise Refusal(Objection("input", "Q4", _("A player can have two partners at most."), f"{role}_partners"))
    naming.playing(state, leader, actor, role)
    for partner in partners:
        naming.playing(state, partner, actor, f"{role}_partners")
    side = naming.side(state, side_of(state, pairing, role), "Q1", f"{role}_side")
    if (stand_ins := stand_ins_of(state, pairing, role)) and not actor.umpire:
        words = {"name": actor.names[stand_ins[0]].name, "side": phrases.side(state, side, actor.names)}
        text = _("{name} does not fight for {side}. Only the umpire can book a stand-in.", **words)
        raise Refusal(Objection("who", "Q1", text, role if stand_ins[0] == leader else f"{role}_partners"))


def _against_stake(state: State, id: str, attackers: str, defenders: str, actor: Viewer) -> Iterator[Objection]:
    if state.pack.front:
        text = _("There are no stakes on a front. It moves at the close, for whoever has won more battles.")
        raise Refusal(Objection("input", "Q7", text, "place"))
    place, holder = naming.place(state, id, "Q4"), state.holders.get(id)
    words = {
        "place": place.name,
        "round": state.bound_word,
        "own": phrases.side(state, attackers, actor.names),
        "holder": phrases.side(state, holder, actor.names),
    }
    if place.home:
        text = _("{place} cannot be staked: a home is never at stake.", **words)
    elif holder == attackers:
        text = _("{place} cannot be staked by the present holder, {own}.", **words)
    elif id in state.provisional:
        text = _("{place} fell in this {round}, and can be staked again after the close.", **words)
    elif battle := ground.staked(state).get(id):
        text = _("Battle {number} is being fought for {place}, and is not finished.", number=battle.id, **words)
    elif holder not in (None, defenders):
        text = _("Whoever defends {place} must fight for the holder, {holder}, or stand in.", **words)
    else:
        if id not in ground.reach(state, attackers):
            text = _("That is out of reach: nothing held by {own} is next to {place}.", **words)
            yield Objection("state", "Q4", text, "place", waivable=True)
        return
    yield Objection("state", "Q4", text, "place")


def drawn_up(state: State, pairing: a.ConquestPairing) -> Battle:
    """Return the battle that a pairing would be, with its points and its mission."""
    sides, seats = {role: side_of(state, pairing, role) for role in ROLES}, {}
    scores = standings.scores(state) if state.pack.underdog else dict.fromkeys(sides.values(), 0)
    for role in ROLES:
        bonuses = points.bonuses_for(state, pairing.players(role), sides[role])
        defends = pairing.place if role == "defender" else None
        seats[role] = Seat(
            players=pairing.players(role),
            side=sides[role],
            stand_ins=stand_ins_of(state, pairing, role),
            working=tuple(points.working(state, bonuses, sides[role], sides[enemy_of(role)], scores, defends)),
            bonuses=bonuses,
        )
    fought_at = ground.next_on_front(state, sides["attacker"]) if state.pack.front else pairing.place
    mission = state.kind_of(fought_at).mission if fought_at else ""
    return Battle(id=state.next_battle, bound=state.bound, seats=seats, place=pairing.place, mission=mission)


def booked(battle: Battle) -> e.BattleBooked:
    return e.BattleBooked(battle=Fight.of(battle), seats=battle.seats, mission=battle.mission)


def _with_missions(state: State, pairing: a.ConquestPairing, roller: Roller) -> Iterator[Event]:
    battle = drawn_up(state, pairing)
    yield booked(battle)
    for table in rewards.tables_for(state, "booking"):
        to = Recipients(sides=(), players=battle.players)
        roll = rewards.table_roll(state, table, f"battle.{battle.id}.booking", to, battle=Fight.of(battle))
        yield from rewards.rolled(state, roll, roller)


def check_book(state: State, action: a.ConquestBook, actor: Viewer) -> Iterator[Objection]:
    yield from against_bound(state, action.bound)
    yield from against_pairing(state, action, actor)


def book(state: State, action: a.ConquestBook, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return _with_missions(state, action, Rolling(state, dice))


def _seated(action: a.ConquestBookNight) -> list[int]:
    return [player for each in action.battles for role in ROLES for player in set(each.players(role))]


def check_night(state: State, action: a.ConquestBookNight, actor: Viewer) -> Iterator[Objection]:
    """Yield the objections to every battle. One that cannot stand is left out, and the rest are judged without it."""
    if not actor.umpire:
        raise Refusal(Objection("who", "Q17", _("Only the umpire books a whole night. You can book your own battle.")))
    if not action.battles and set(action.present) in (set(), set(state.present)):
        raise Refusal(Objection("input", "Q17", _("There is nothing to book. Give somebody an opponent.")))
    yield from against_bound(state, action.bound)
    for player in action.present:
        naming.playing(state, player, actor, "present")
    if not action.double_up:
        yield from against_doubling_up(_seated(action), actor.names, "Q17")
    for at, pairing in enumerate(action.battles):
        objections = objections_to(state, pairing, actor)
        yield from (replace(each, field=f"battles.{at}.{each.field or 'attacker'}") for each in objections)
        if all(each.waivable for each in objections):
            # Later pairings are judged only by which stakes are taken, so this one's seats and points can wait.
            held = Battle(id=state.next_battle, bound=state.bound, seats={}, place=pairing.place)
            state = state.with_battle(held).but(next_battle=held.id + 1)


def night(
    state: State, action: a.ConquestBookNight, roller: Roller | None = None, *, ahead: bool = False
) -> Iterator[Event]:
    """Yield the events of a night's bookings. With no `roller`, as in a preview, no mission is rolled."""
    for pairing in action.battles:
        events = list(_with_missions(state, pairing, roller or Unrolled()))
        state = after(state, events)
        yield from events
    present = sorted({*(action.present or state.present), *_seated(action)})
    yield e.NightBooked(present=present, battles=len(action.battles), ahead=ahead)


def book_night(state: State, action: a.ConquestBookNight, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return night(state, action, Rolling(state, dice), ahead=actor is SYSTEM)
