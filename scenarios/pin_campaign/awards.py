"""P15, P18 and P19: how awards are won, brought, spent and lost."""

from collections.abc import Iterator
from typing import Literal

from scenarios.contract import Dice
from scenarios.messages import Event, Objection, Refusal
from scenarios.people import Viewer
from scenarios.pin_campaign import seats
from scenarios.pin_campaign.actions import EnterRoll, PlayAward, Roll
from scenarios.pin_campaign.events import (
    AwardPlayed,
    AwardsGone,
    AwardWon,
    EspionageRolled,
    Fight,
    RollOwed,
    further_key,
)
from scenarios.pin_campaign.pack import ROLES, Role, die_of, enemy_of, row_for
from scenarios.pin_campaign.state import Award, Battle, Command, OwedRoll, Sabotage, State, Verdict
from scenarios.words import _


def reservations(state: State) -> dict[str, int]:
    """The battle that each one-battle award is tied to."""
    tied = {}
    for battle in state.battles.values():
        for award in (*battle.terms.brought.invader, *battle.terms.brought.pole) if battle.unfinished else ():
            lasts = state.pack.award[award.kind].lasts
            if lasts == "next_battle" or (lasts == "until_played" and award.id in _marked(battle)):
                tied[award.id] = battle.id
    return tied


def _marked(battle: Battle) -> set[str]:
    return {*battle.played, *(battle.result.spent if battle.result else ())}


def to_bring(state: State, command: Command) -> tuple[Award, ...]:
    tied = reservations(state)
    free = [award for award in command.awards if award.id not in tied]
    waiting = [award for award in free if state.pack.award[award.kind].espionage][1:]
    return tuple(award for award in free if award not in waiting)


def markable(state: State, battle: Battle, role: Role) -> list[Award]:
    """The awards whose fate only the players know: a loan's morale, and whether a card was played."""
    return [a for a in battle.terms.brought[role] if state.pack.award[a.kind].lasts in ("loan", "until_played")]


def askable(state: State, battle: Battle, role: Role) -> list[Award]:
    """Those of them that no other battle has used up."""
    free = {award.id for award in state.commander(battle, role).awards} - set(reservations(state))
    return [award for award in markable(state, battle, role) if award.id in free | _marked(battle)]


def playable(state: State, battle: Battle, role: Role) -> list[Award]:
    cards = [a for a in askable(state, battle, role) if state.pack.award[a.kind].lasts == "until_played"]
    return [award for award in cards if award.id not in battle.played] if battle.status == "booked" else []


def gone(state: State, battle: Battle, role: Role, verdict: Verdict) -> Iterator[Event]:
    brought, marked = {award.id for award in battle.terms.brought[role]}, _marked(battle)
    beaten = verdict.counts and verdict.winner == enemy_of(role)

    def why(award: Award) -> Literal["spent", "defeat", "morale"] | None:
        row = state.pack.award[award.kind]
        if row.lasts == "loan":
            return "morale" if award.id in marked else "defeat" if beaten else None
        unrolled = row.espionage and battle.sabotage[role] is None
        used = row.lasts == "next_battle" and award.id in brought and not unrolled
        return "spent" if used or award.id in marked else None

    held = state.commander(battle, role).awards
    for cause in ("spent", "morale", "defeat"):
        if lost := tuple(award for award in held if why(award) == cause):
            yield AwardsGone(battle=Fight.of(battle), role=role, why=cause, awards=lost)


def owed_for(battle: Battle, verdict: Verdict, dice: Dice) -> Iterator[Event]:
    for index in range(1, verdict.rolls + 1):
        assert verdict.winner
        key = f"{battle.id}.{battle.terms.commands[verdict.winner]}.{index}"
        roll = OwedRoll(
            key=key,
            purpose="award",
            battle=battle.id,
            role=verdict.winner,
            award=key,
            automatic=dice.ready(key),
        )
        yield RollOwed(battle=Fight.of(battle), roll=roll)


def espionage_at_booking(
    state: State, fight: Fight, role: Role, brought: tuple[Award, ...], dice: Dice
) -> Iterator[Event]:
    """Rolled at once if it can be, since it may change what the enemy can field."""
    for award in brought:
        if state.pack.award[award.kind].espionage:
            key = f"{award.id}.espionage"
            roll = OwedRoll(
                key=key,
                purpose="espionage",
                battle=fight.id,
                role=role,
                award=award.id,
                automatic=dice.ready(key),
            )
            yield _rolled(state, fight, roll, dice) if roll.automatic else RollOwed(battle=fight, roll=roll)


def sides_of(state: State, roll: OwedRoll) -> int:
    return die_of(state.pack.awards if roll.purpose == "award" else state.pack.espionage)


def _rolled(state: State, fight: Fight, roll: OwedRoll, dice: Dice, thrown: int | None = None) -> Event:
    value, by_hand = dice.roll(roll.key, sides_of(state, roll), thrown), thrown is not None
    if roll.purpose == "award":
        award = Award(id=roll.award, kind=row_for(state.pack.awards, value).id)
        return AwardWon(battle=fight, key=roll.key, role=roll.role, thrown=by_hand, value=value, award=award)
    row, key = row_for(state.pack.espionage, value), further_key(roll.award)
    further = dice.roll(key, row.die) if row.die and dice.ready(key) else None
    sabotage = Sabotage(effect=row.id, roll=value, penalty=row.penalty, further_roll=further)
    return EspionageRolled(
        battle=fight, key=roll.key, role=roll.role, thrown=by_hand, award=roll.award, sabotage=sabotage
    )


def roll(state: State, action: Roll, actor: Viewer, dice: Dice) -> Iterator[Event]:
    owed = next(each for each in state.owed if each.key == action.key)
    yield _rolled(state, Fight.of(state.battles[owed.battle]), owed, dice)


def thrower(state: State, roll: OwedRoll) -> int:
    return state.commander(state.battles[roll.battle], roll.role).player


def _to_throw(state: State, action: EnterRoll, actor: Viewer) -> OwedRoll:
    waiting = [each for each in state.owed if not each.automatic and action.key in (None, each.key)]
    player = thrower(state, waiting[0]) if waiting and action.key else action.player
    player = seats.acting_for(player, actor)
    for each in waiting:
        if thrower(state, each) == player:
            return each
    text = _("That roll is not owed. If it has been entered already, the first figure stands.")
    raise Refusal(Objection("state", "P15", text))


def check_enter_roll(state: State, action: EnterRoll, actor: Viewer) -> Iterator[Objection]:
    sides = sides_of(state, _to_throw(state, action, actor))
    if not 1 <= _face(action.value, sides) <= sides:
        text = _("A d{sides} shows 1 to {sides}, so it cannot be {value}.", sides=sides, value=action.value)
        yield Objection("input", "P15", text, "value")


def enter_roll(state: State, action: EnterRoll, actor: Viewer, dice: Dice) -> Iterator[Event]:
    owed = _to_throw(state, action, actor)
    yield _rolled(state, Fight.of(state.battles[owed.battle]), owed, dice, _face(action.value, sides_of(state, owed)))


def _face(value: int, sides: int) -> int:
    return 100 if (value, sides) == (0, 100) else value


def _card(state: State, action: PlayAward, actor: Viewer) -> AwardPlayed:
    battle, _seat = seats.own_battle(state, action.battle, actor)
    for role in ROLES:
        for award in playable(state, battle, role):
            if award.id == action.award and seats.speaks_for(state, battle, role, actor):
                return AwardPlayed(battle=Fight.of(battle), role=role, award=award)
    text = _("That award cannot be played here. It must be your own, unplayed, and the result still to come.")
    raise Refusal(Objection("state", "P15", text, "award"))


def check_play(state: State, action: PlayAward, actor: Viewer) -> list[Objection]:
    _card(state, action, actor)
    return []


def play(state: State, action: PlayAward, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield _card(state, action, actor)
