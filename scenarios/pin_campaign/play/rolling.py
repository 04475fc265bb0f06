"""P15, P18 and P19: the dice that are owed, and rolling or entering them."""

from collections.abc import Iterator

from scenarios.battles.actions import EnterRoll, Roll
from scenarios.battles.seats import acting_for
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign.lists import intelligence
from scenarios.pin_campaign.messages.events import AwardWon, EspionageRolled, Fight, RollOwed, further_key
from scenarios.pin_campaign.pack import Role, die_of, row_for
from scenarios.pin_campaign.state import Award, Battle, OwedRoll, Sabotage, State, Verdict

PERCENTILE = 100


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
    """Roll or owe the die of espionage that is brought. It comes early, as it may change what the enemy can field."""
    if spy := state.spy_among(brought):
        roll = espionage_owed(fight.id, role, spy, automatic=dice.ready(espionage_key(spy.id)))
        yield _rolled(state, fight, roll, dice) if roll.automatic else RollOwed(battle=fight, roll=roll)


def espionage_owed(battle: int, role: Role, spy: Award, *, automatic: bool) -> OwedRoll:
    key = espionage_key(spy.id)
    return OwedRoll(key=key, purpose="espionage", battle=battle, role=role, award=spy.id, automatic=automatic)


def espionage_key(award: str) -> str:
    return f"{award}.espionage"


def sides_of(state: State, roll: OwedRoll) -> int:
    if roll.purpose == "intelligence":
        return intelligence.SIDES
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


def to_throw(state: State, viewer: Viewer) -> list[OwedRoll]:
    """Return the table dice that this viewer may know are owed."""
    return [*(each for each in state.owed if not each.automatic), *intelligence.to_throw(state, viewer)]


def _to_throw(state: State, action: EnterRoll, actor: Viewer) -> OwedRoll:
    waiting = [each for each in to_throw(state, actor) if action.key in (None, each.key)]
    player = thrower(state, waiting[0]) if waiting and action.key else action.player
    player = acting_for(state, player, actor)
    for each in waiting:
        if thrower(state, each) == player:
            return each
    text = _("That roll is not owed. If it has been entered already, the first figure stands.")
    raise Refusal(Objection("state", "P15", text))


def check_enter_roll(state: State, action: EnterRoll, actor: Viewer) -> Iterator[Objection]:
    return against_face(action.value, sides_of(state, _to_throw(state, action, actor)))


def against_face(value: int, sides: int) -> Iterator[Objection]:
    if not 1 <= face(value, sides) <= sides:
        text = _("A d{sides} shows 1 to {sides}, so it cannot be {value}.", sides=sides, value=value)
        yield Objection("input", "P15", text, "value")


def enter_roll(state: State, action: EnterRoll, actor: Viewer, dice: Dice) -> Iterator[Event]:
    owed = _to_throw(state, action, actor)
    value = face(action.value, sides_of(state, owed))
    if owed.purpose == "intelligence":
        yield intelligence.thrown(state, owed, value, dice)
    else:
        yield _rolled(state, Fight.of(state.battles[owed.battle]), owed, dice, value)


def face(value: int, sides: int) -> int:
    return sides if (value, sides) == (0, PERCENTILE) else value
