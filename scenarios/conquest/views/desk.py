"""What is outstanding in a conquest, and how the umpire moves the night on."""

from collections.abc import Iterator

from scenarios.battles import desk
from scenarios.battles.phrases import Wording, sentences
from scenarios.conquest import phrases
from scenarios.conquest.pack import Handful
from scenarios.conquest.play import throwing
from scenarios.conquest.state import Battle, Fight, Role, State, enemy_of
from scenarios.conquest.views import challenges
from scenarios.core.club_night import Matter
from scenarios.core.i18n import _
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Blank, Todo


def _result(state: State, battle: Battle, names: Names) -> str:
    assert battle.result
    return phrases.result(state, Fight.of(battle), battle.result, names)


def _terms(state: State, battle: Battle, role: Role, names: Names) -> str:
    own, other = battle.seats[role], battle.seats[enemy_of(role)]
    words = {"own": own.allowance, "other": other.allowance, "enemy": phrases.people(other.players, names)}
    missions = (battle.mission, *(roll.text for roll in battle.rolls))
    return sentences(_("{own:,} points against the {other:,} of {enemy}.", **words), *missions)


WORDING = Wording[State, Battle](phrases.title, _result, phrases.seat, _terms)


def outstanding(state: State, viewer: Viewer) -> Iterator[Matter]:
    yield from () if state.ended else desk.unsettled(WORDING, state, viewer)
    yield from challenges.unanswered(state, viewer)
    for roll in throwing.to_throw(state):
        totals, playing = Handful.of(roll.dice).totals, filter(state.plays, throwing.throwers(state, roll))
        yield Matter(
            kind="unthrown",
            label=_("Unthrown"),
            type="enter_roll",
            title=_("{dice} for {what}", dice=roll.dice, what=phrases.owed(state, roll)),
            detail=_("Nothing waits for it. It counts once it is entered."),
            waits_for=tuple(viewer.names[player].name for player in playing),
            button=_("Enter the roll"),
            link="throws/",
            action={"type": "enter_roll", "key": roll.key},
            blank=Blank(field="value", least=totals[0], most=totals[-1]),
        )


def steps(state: State, viewer: Viewer) -> list[Todo]:
    """Return the umpire's next steps, the likeliest first."""
    if state.ended:
        return []
    can_pair = sum(map(state.plays, state.people)) > 1
    return desk.steps(state, can_pair=can_pair, to_start=_("It takes two players to start."))
