"""Q7, Q9, Q11 and Q13: the close of a round. Places change hands, income is paid, tables are rolled, and it may end."""

from collections.abc import Collection, Iterable, Iterator

from scenarios.battles import closing
from scenarios.battles.actions import CloseBound, EndCampaign
from scenarios.conquest.apply import after
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import ground, rewards, standings
from scenarios.conquest.play.rolling import Roller, Rolling
from scenarios.conquest.state import Fight, State
from scenarios.core.contract import Dice
from scenarios.core.messages import Event
from scenarios.core.people import Viewer


def close(state: State, action: CloseBound | EndCampaign, actor: Viewer, dice: Dice) -> Iterator[Event]:
    ending = True if isinstance(action, EndCampaign) else None
    return iter(closed(state, Rolling(state, dice), closing.deserted(state), ending=ending))


def closed(state: State, roller: Roller, deserted: Collection[int], *, ending: bool | None) -> list[Event]:
    """Return the events of a close. With `ending` None, the pack's conditions say whether it is the last."""
    events: list[Event] = []

    def then(more: Iterable[Event]) -> None:
        nonlocal state
        done = list(more)
        events.extend(done)
        state = after(state, done)

    then(e.ChallengeEnded(challenge=each, how="lapsed") for each in state.challenges.values())
    moves = ground.changing_hands(state).items()
    then(e.PlaceTaken(place=place, side=side, was=state.holders.get(place)) for place, side in moves)
    then(rewards.income(state, roller))
    for roll in list(rewards.rolls_at_close(state)):
        then(rewards.rolled(state, roll, roller))
    ends = standings.is_over(state) if ending is None else ending
    unfinished = closing.to_call_off(state, deserted, ending=ends)
    then(e.BattleCancelled(battle=Fight.of(battle), by=by) for battle, by in unfinished)
    carried, bound = sum(battle.unfinished for battle in state.tonight), state.bound
    last = e.CampaignEnded(bound=bound, winners=standings.leaders(state)) if ends else e.BoundOpened(bound=bound + 1)
    return [*events, e.BoundClosed(bound=bound, scores=standings.scores(state), carried=carried), last]
