"""Q17: changing the partners at a booked table, as replies come in or a latecomer arrives."""

from scenarios.battles.seats import own_battle, speaks_for
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import booking, naming, points
from scenarios.conquest.state import Battle, Fight, Role, Seat, State, of_player
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer


def misfit(state: State, battle: Battle, role: Role, player: int) -> tuple[int, ...] | None:
    """Rank a seat for one more partner: with his own side and not against it first, and then the emptiest."""
    seat = battle.seats[role]
    if len(seat.players) > a.MOST_PARTNERS:
        return None
    own, opposite = state.people[player].side, battle.seats[battle.opposite(role)]
    return own == opposite.side if state.pack.solo else own != seat.side, len(seat.players)


def name_partners(battle: Battle, role: Role, partners: tuple[int, ...]) -> a.SeatPartners:
    return a.SeatPartners(battle=battle.id, role=role, partners=partners)


def added(state: State, action: a.AddPartner, actor: Viewer) -> Event:
    if not actor.umpire:
        raise Refusal(Objection("who", "Q17", _("Only the umpire can add a partner to a battle that is booked.")))
    battle, _seat = own_battle(state, action.battle, actor)
    naming.playing(state, action.player, actor, "player")
    if action.player in battle.players:
        text = _("{name} is in that battle already.", name=actor.names[action.player].name)
        raise Refusal(Objection("state", "Q17", text))
    if action.player == actor.player:
        raise Refusal(Objection("who", "Q17", _("A partner sees that side's list, so the umpire cannot name himself.")))
    if not speaks_for(state, battle, action.role, actor):
        raise Refusal(Objection("who", "Q17", _("At your own table, you can add a partner only to your own seat.")))
    if misfit(state, battle, action.role, action.player) is None:
        raise Refusal(Objection("state", "Q4", _("A player can have two partners at most.")))
    partners = (*battle.seats[action.role].players[1:], action.player)
    return seated(state, name_partners(battle, action.role, partners), actor)


def seated(state: State, action: a.SeatPartners, actor: Viewer) -> Event:
    battle, _seat = own_battle(state, action.battle, actor)
    if battle.status != "booked":
        raise Refusal(Objection("state", "Q17", _("Partners are named before the result is reported.")))
    seat = _shared(state, battle.seats[action.role], action.partners, battle.most_for_good)
    fight = Fight.of(battle.but(seats=battle.seats | {action.role: seat}))
    return e.PartnersSeated(battle=fight, role=action.role, seat=seat)


def _shared(state: State, seat: Seat, partners: tuple[int, ...], most_for_good: int | None) -> Seat:
    """Return a seat with these partners, who come and go with their own bonuses. The rest was fixed at booking (Q5)."""
    players = (seat.players[0], *partners)
    leaving = {of_player(each) for each in seat.players if each not in players}
    joining = {of_player(each) for each in players if each not in seat.players}
    bonuses = [bonus for bonus in seat.bonuses if bonus.owner not in leaving]
    bonuses += [bonus for bonus in points.bonuses_for(state, players, seat.side) if bonus.owner in joining]
    of_round, *fixed = (part for part in seat.working if part.why not in ("bonus", "cap"))
    return seat.but(
        players=players,
        stand_ins=booking.stand_ins_among(state, players, seat.side),
        working=(of_round, *points.bonus_lines(bonuses, most_for_good), *fixed),
        bonuses=tuple(bonuses),
    )


def partners_in(event: Event, role: Role) -> tuple[int, ...] | None:
    return event.battle.players[role][1:] if isinstance(event, e.BattleBooked | e.PartnersSeated) else None
