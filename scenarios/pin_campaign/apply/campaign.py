"""Applying events. Nothing here can refuse or looks at a table, so an old campaign always opens."""

from scenarios.core.messages import Event
from scenarios.pin_campaign.apply import lists, rulings, turnout
from scenarios.pin_campaign.messages import events as e
from scenarios.pin_campaign.messages import list_events
from scenarios.pin_campaign.messages.night import NightBooked
from scenarios.pin_campaign.messages.ruling_events import Ruled
from scenarios.pin_campaign.pack import ROLES, Role
from scenarios.pin_campaign.state import (
    AwardRoll,
    Battle,
    EnteredJumpOff,
    Fate,
    Pin,
    Record,
    Signpost,
    State,
    command_id,
)


def apply(state: State, event: Event) -> State:
    match event:
        case e.PlayerJoined():
            return state.but(commands=state.commands | {command.id: command for command in event.commands})
        case e.PlayerLeft() | e.PlayerReturned():
            for command in event.commands:
                state = state.with_command(command, left=isinstance(event, e.PlayerLeft))
        case e.SideChanged():
            return _change_side(state, event)
        case e.JumpedOff():
            return _jump_off(state, event)
        case e.BattleBooked():
            battle = Battle(id=event.battle.id, bound=state.bound, terms=event.terms)
            return state.but(battles=state.battles | {battle.id: battle}, next_battle=battle.id + 1)
        case list_events.SeatEvent():
            return lists.at_seat(state, state.battles[event.battle.id], event)
        case list_events.LimitLifted():
            return lists.lift(state, event)
        case list_events.ClassesOrdered():
            return state.but(classes=event.classes)
        case Ruled():
            return rulings.apply(state, event)
        case e.BattleEvent():
            return _in_battle(state, state.battles[event.battle.id], event)
        case e.ResultCorrected(voided=True) if event.battle in state.battles:
            return state.with_battle(state.battles[event.battle].voided())
        case NightBooked():
            return state.but(present=event.present)
        case e.BoundClosed():
            state = turnout.at_close(state)
            return state.but(negations={}, signposts=(), pin_counts=(*state.pin_counts, event.pins))
        case e.BoundOpened():
            return state.opened(event.bound, {roll.battle for roll in state.owed})
        case e.CampaignEnded():
            return state.but(ended=True, ending=event.ending, owed=(), unthrown=state.owed)
    return state


def _in_battle(state: State, battle: Battle, event: e.BattleEvent) -> State:
    match event:
        case e.PartnersNamed():
            return state.with_battle(battle, partners=battle.partners.with_seat(event.role, event.partners))
        case e.TermsRevised():
            return _terms_revised(state, battle, event)
        case e.JumpOffWithdrawn():
            return _withdraw_jump_off(state, battle)
        case e.AwardPlayed():
            return state.with_battle(battle, played=(*battle.played, event.award.id))
        case e.CancelAsked():
            return state.with_battle(battle, cancel_asked_by=event.role)
        case e.BattleKept():
            return state.with_battle(battle, cancel_asked_by=None)
        case e.BattleCancelled():
            return lists.forget(_forget_dice(state, battle), battle).with_battle(battle.revised("cancelled"))
        case e.ResultReported():
            state = lists.ticked(state, battle, event.role, event.lost)
            return _forget_dice(state, battle).with_battle(battle.reported(event.role, event.result))
        case e.ResultDisputed():
            return state.with_battle(battle.disputed(event.reason))
        case e.ResultConfirmed():
            return lists.forget(state, battle).with_battle(lists.revealed(state, battle).revised("confirmed"))
        case e.BattleResolved():
            return _resolve(state, battle, event)
        case e.AwardsGone():
            gone, holder = {award.id for award in event.awards}, state.commander(battle, event.role)
            return state.with_command(holder.id, awards=tuple(a for a in holder.awards if a.id not in gone))
        case e.RollOwed():
            # A void can reopen a battle whose unthrown espionage has since gone on to a later one.
            return state.but(owed=(*(roll for roll in state.owed if roll.key != event.roll.key), event.roll))
        case e.Rolled():
            paid = state.but(owed=tuple(roll for roll in state.owed if roll.key != event.key))
            return _rolled(paid, battle, event)
        case e.NegationChosen():
            others = {own: target for own, target in state.negations.items() if own != battle.id}
            return state.but(negations=others | ({battle.id: event.target.id} if event.target else {}))
        case e.SignpostsChanged():
            kept = [s for s in state.signposts if (s.battle, s.role) != (battle.id, event.role)]
            if event.town:
                kept.append(Signpost(battle=battle.id, role=event.role, target=event.target.id, town=event.town))
            return state.but(signposts=tuple(kept))
        case e.PinNegated():
            if event.gave_up and not battle.fate:
                state = state.with_battle(battle, fate=Fate(what="given_up", town=event.battle.town))
            negated = Fate(what="negated", town=event.target.town)
            return state.with_battle(state.battles[event.target.id], fate=negated)
        case e.PinPlaced():
            return _pin_placed(state, battle, event.pin)
    return state


def _change_side(state: State, event: e.SideChanged) -> State:
    if event.retired:
        state = state.with_command(event.retired, retired=True)
    if event.raised:
        raised = state.commands.get(event.raised.id, event.raised).but(retired=False)
        state = state.but(commands=state.commands | {raised.id: raised})
    return state


def _place(state: State, pin: Pin) -> State:
    others = {town: other for town, other in state.pins.items() if town != pin.town}
    return state.but(pins=others | {pin.town: pin})


def _jump_off(state: State, event: e.JumpedOff) -> State:
    if event.by_opponent:
        entered = EnteredJumpOff(town=event.pin.town, displaced=state.pins.get(event.pin.town))
        state = state.but(entered_jump_offs=state.entered_jump_offs | {state.next_battle: entered})
    return _place(state, event.pin).with_command(event.command, jumped_off=True)


def _withdraw_jump_off(state: State, battle: Battle) -> State:
    entered = state.entered_jump_offs[battle.id]
    state = state.but(pins={town: pin for town, pin in state.pins.items() if town != entered.town})
    state = _place(state, entered.displaced) if entered.displaced else state
    return state.with_command(battle.terms.commands.invader, jumped_off=False)


def _terms_revised(state: State, battle: Battle, event: e.TermsRevised) -> State:
    """Apply revised terms. Sabotage, and any die owed for it, come and go with the espionage that is brought."""
    sabotage, owed = battle.sabotage, state.owed
    for role in ROLES:
        was, now = (state.spy_among(terms.brought[role]) for terms in (battle.terms, event.terms))
        if was != now:
            held = (award for award in state.commander(battle, role).awards if now and award.id == now.id)
            sabotage = sabotage.with_seat(role, next((award.sabotage for award in held), None))
            owed = tuple(roll for roll in owed if (roll.battle, roll.role) != (battle.id, role))
    return state.but(owed=owed).with_battle(battle, terms=event.terms, booked_with=event.booked_with, sabotage=sabotage)


def _forget_dice(state: State, battle: Battle) -> State:
    """Drop the dice still owed for this battle, which cannot affect it now. The award waits for the next."""
    return state.but(owed=tuple(roll for roll in state.owed if roll.battle != battle.id))


def _resolve(state: State, battle: Battle, event: e.BattleResolved) -> State:
    state = state.with_battle(battle, status="resolved", verdict=event.verdict, claim=event.claim)
    state = state.with_command(battle.terms.commands.invader, stance=event.stance)
    if battle.mechanised:
        state = state.with_command(battle.terms.commands.pole, mechanised_used=True)
    for role in ROLES:
        lead = state.commander(battle, role)
        state = state.with_command(lead.id, record=_credit(lead.record, role, event.verdict.winner))
        for partner in battle.partners[role]:
            if own := state.commands.get(command_id(partner, lead.side)):
                state = state.with_command(own.id, as_partner=_credit(own.as_partner, role, event.verdict.winner))
            else:
                record = _credit(state.as_guest.get(partner, Record()), role, event.verdict.winner)
                state = state.but(as_guest=state.as_guest | {partner: record})
    return state


def _credit(record: Record, role: Role, winner: Role | None) -> Record:
    if winner is None:
        return record.but(ties=record.ties + 1)
    return record.but(wins=record.wins + 1) if winner == role else record.but(losses=record.losses + 1)


def _rolled(state: State, battle: Battle, event: e.Rolled) -> State:
    holder = state.commander(battle, event.role)
    if isinstance(event, e.AwardWon):
        state = state.with_battle(
            battle, rolls=(*battle.rolls, AwardRoll(key=event.key, value=event.value, award=event.award))
        )
        return state.with_command(holder.id, awards=(*holder.awards, event.award))
    assert isinstance(event, e.EspionageRolled)
    state = state.with_battle(battle, sabotage=battle.sabotage.with_seat(event.role, event.sabotage))
    known = tuple(a.but(sabotage=event.sabotage) if a.id == event.award else a for a in holder.awards)
    return state.with_command(holder.id, awards=known)


def _pin_placed(state: State, battle: Battle, pin: Pin) -> State:
    fate = Fate(what="placed" if pin.town == battle.terms.town else "moved", town=pin.town)
    state = _place(state, pin).with_battle(battle, fate=fate)
    pole = state.commander(battle, "pole")
    return state.with_command(pole.id, retaken=pole.retaken + 1) if pin.command == pole.id else state
