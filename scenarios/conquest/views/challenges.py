"""Challenges in words, in the API, on the to-do lists and on the desk."""

from collections.abc import Iterator

from pydantic import Field

from scenarios.battles.phrases import sentences
from scenarios.conquest import phrases
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import booking, challenges
from scenarios.conquest.state import ROLES, Challenge, Role, State
from scenarios.core.club_night import Matter
from scenarios.core.i18n import _
from scenarios.core.model import Model
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Line, Todo

LINK = "battles/#challenges"


class ChallengeView(Model):
    id: int
    title: str
    attacker: str
    defender: str
    place: str | None
    attacker_partners: tuple[str, ...]
    defender_partners: tuple[str, ...]
    allowance: dict[Role, int] | None = Field(description="The points, were it accepted now. Null if it cannot be.")
    detail: str = Field(description="Its terms, or why it cannot be accepted now")
    may_answer: bool
    may_withdraw: bool


def _title(state: State, challenge: Challenge, names: Names) -> str:
    words = {"one": names[challenge.attacker].name, "other": names[challenge.defender].name}
    if challenge.place:
        return _("{one} challenges {other} for {place}", place=phrases.place(state, challenge.place), **words)
    return _("{one} challenges {other}", **words)


def challenge_view(state: State, challenge: Challenge, viewer: Viewer) -> ChallengeView:
    names, pairing, allowance = viewer.names, challenges.as_booking(challenge), None
    if hindrances := challenges.hindrances(state, challenge, viewer):
        detail = sentences(_("It cannot be accepted now."), hindrances[0].text)
    else:
        seats = booking.drawn_up(state, pairing).seats
        allowance = {role: seats[role].allowance for role in ROLES}
        each = (f"{phrases.people(seats[role].players, names)} {allowance[role]:,}" for role in ROLES)
        detail = _("Points: {each}.", each=", ".join(each))
    return ChallengeView(
        id=challenge.id,
        title=_title(state, challenge, names),
        place=challenge.place,
        **{role: names[pairing.players(role)[0]].username for role in ROLES},
        **{f"{role}_partners": [names[each].username for each in pairing.players(role)[1:]] for role in ROLES},
        allowance=allowance,
        detail=detail,
        may_answer=viewer.acts_for(challenge.defender) and viewer.player != challenge.attacker,
        may_withdraw=viewer.acts_for(challenge.attacker) and viewer.player != challenge.defender,
    )


def open_challenges(state: State, viewer: Viewer) -> list[ChallengeView]:
    return [challenge_view(state, each, viewer) for each in state.challenges.values()]


def narrate(state: State, event: e.ChallengeEvent, names: Names) -> Line:
    challenge = event.challenge
    if not isinstance(event, e.ChallengeEnded):
        return Line(text=_title(state, challenge, names), link=LINK, news=True)
    words = {"one": names[challenge.attacker].name, "other": names[challenge.defender].name}
    text = {
        "accepted": _("{other} accepts the challenge from {one}", **words),
        "declined": _("{other} declines the challenge from {one}", **words),
        "withdrawn": _("The challenge from {one} to {other} is withdrawn", **words),
        "lapsed": _("The challenge from {one} to {other} lapses", **words),
    }[event.how]
    return Line(text=text, link="battles/", news=event.how in ("accepted", "declined"))


def to_answer(state: State, viewer: Viewer) -> Iterator[Todo]:
    for challenge in (each for each in state.challenges.values() if each.defender == viewer.player):
        shown = challenge_view(state, challenge, viewer)
        accept = shown.allowance is not None
        yield Todo(
            type="answer_challenge",
            title=shown.title,
            detail=shown.detail,
            button=_("Accept") if accept else _("Decline"),
            link=LINK,
            action={"type": "answer_challenge", "challenge": challenge.id, "accept": accept},
            or_button=_("Or decline") if accept else _("See the challenge"),
            optional=not accept,
        )


def unanswered(state: State, viewer: Viewer) -> Iterator[Matter]:
    for challenge in state.challenges.values():
        yield Matter(
            kind="unanswered",
            label=_("Unanswered"),
            type="answer_challenge",
            title=_title(state, challenge, viewer.names),
            detail=_("With no answer, it lapses at the close."),
            waits_for=(viewer.names[challenge.defender].name,),
            button=_("See the challenge"),
            link=LINK,
        )
