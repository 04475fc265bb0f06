"""Q18: challenging an opponent, and his answer. A challenge reserves nothing, so its terms are judged again then."""

from collections.abc import Iterator
from dataclasses import replace

from scenarios.battles.seats import acting_for
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import booking
from scenarios.conquest.state import Challenge, State
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer

MOST_OPEN = 5


def as_booking(challenge: Challenge) -> a.ConquestBook:
    return a.ConquestBook(**challenge.model_dump(exclude={"id"}))


def hindrances(state: State, challenge: Challenge, viewer: Viewer) -> list[Objection]:
    """Return why its battle cannot be booked now. Nobody waives anything for a challenge."""
    challenger = replace(viewer, player=challenge.attacker, umpire=False)
    found = booking.objections_to(state, as_booking(challenge), challenger)
    return [replace(each, waivable=False) for each in found]


def asked(state: State, action: a.MakeChallenge, actor: Viewer) -> Challenge:
    terms = action.model_dump(include={"defender", "place", "attacker_partners", "defender_partners"})
    return Challenge(id=state.next_challenge, attacker=acting_for(state, action.attacker, actor, "Q18"), **terms)


def check_make(state: State, action: a.MakeChallenge, actor: Viewer) -> Iterator[Objection]:
    challenge = asked(state, action, actor)
    yield from booking.against_bound(state, action.bound)
    yield from hindrances(state, challenge, actor)
    earlier = [each.defender for each in state.challenges.values() if each.attacker == challenge.attacker]
    words = {"one": actor.names[challenge.attacker].name, "other": actor.names[challenge.defender].name}
    if challenge.defender in earlier:
        text = _("{other} has still to answer the last challenge from {one}. Withdraw that one first.", **words)
        yield Objection("state", "Q18", text, "defender")
    elif len(earlier) >= MOST_OPEN:
        text = _("{one} has {most} challenges open, which is the most. Withdraw one first.", most=MOST_OPEN, **words)
        yield Objection("state", "Q18", text)


def make(state: State, action: a.MakeChallenge, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.ChallengeMade(challenge=asked(state, action, actor))


def _open(state: State, number: int) -> Challenge:
    if number in state.challenges:
        return state.challenges[number]
    if 0 < number < state.next_challenge:
        text = _("That challenge is no longer open. It was answered or withdrawn, or it has lapsed.")
        raise Refusal(Objection("state", "Q18", text))
    raise Refusal(Objection("unknown", None, _("There is no challenge {number}.", number=number), "challenge"))


def check_answer(state: State, action: a.AnswerChallenge, actor: Viewer) -> Iterator[Objection]:
    challenge = _open(state, action.challenge)
    if not actor.acts_for(challenge.defender) or actor.player == challenge.attacker:
        text = _("That challenge is for {name} to answer.", name=actor.names[challenge.defender].name)
        raise Refusal(Objection("who", "Q18", text))
    yield from hindrances(state, challenge, actor) if action.accept else ()


def answer(state: State, action: a.AnswerChallenge, actor: Viewer, dice: Dice) -> Iterator[Event]:
    challenge = state.challenges[action.challenge]
    yield e.ChallengeEnded(challenge=challenge, how="accepted" if action.accept else "declined")
    yield from booking.book(state, as_booking(challenge), actor, dice) if action.accept else ()


def check_withdraw(state: State, action: a.WithdrawChallenge, actor: Viewer) -> Iterator[Objection]:
    if not actor.acts_for(_open(state, action.challenge).attacker):
        yield Objection("who", "Q18", _("Only the challenger, or the umpire, can withdraw a challenge."))


def withdraw(state: State, action: a.WithdrawChallenge, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.ChallengeEnded(challenge=state.challenges[action.challenge], how="withdrawn")
