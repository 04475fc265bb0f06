"""Finding what an action names, or refusing it with the choices that there are."""

from collections.abc import Iterable

from scenarios.conquest.messages.actions import Whose
from scenarios.conquest.pack import N, Place, in_use
from scenarios.conquest.state import Owner, Person, State, of_player, of_side
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Objection, Refusal
from scenarios.core.people import Viewer

MOST_LISTED = 12


def _not_among(given: str, choices: list[str], rule: str, field: str) -> Refusal:
    if not choices:
        text = _("“{given}” cannot be used: this campaign has nothing of that kind.", given=given)
    elif len(choices) > MOST_LISTED:
        text = _("There is no “{given}” in this campaign.", given=given)
    else:
        text = _("There is no “{given}” in this campaign. There is: {choices}.", given=given, choices=listed(choices))
    return Refusal(Objection("input", rule, text, field))


def one_of(things: Iterable[N], given: str, rule: str, field: str) -> N:
    choices = {each.id: each for each in in_use(things)}
    if given not in choices:
        raise _not_among(given, list(choices), rule, field)
    return choices[given]


def place(state: State, given: str, rule: str) -> Place:
    found = state.place.get(given)
    return found if found and not found.retired else one_of(state.place.values(), given, rule, "place")


def side(state: State, given: str, rule: str, field: str = "side") -> str:
    if given not in state.sides:
        raise _not_among(given, list(state.sides), rule, field)
    return given


def person(state: State, player: int, actor: Viewer, field: str) -> Person:
    if player not in state.people:
        raise Refusal(Objection("input", "Q1", _("{name} is not playing.", name=actor.names[player].name), field))
    return state.people[player]


def playing(state: State, player: int, actor: Viewer, field: str) -> Person:
    found = person(state, player, actor, field)
    if found.left:
        text = _("{name} has left the campaign.", name=actor.names[player].name)
        raise Refusal(Objection("state", "Q1", text, field))
    return found


def owner(state: State, whose: Whose, actor: Viewer, rule: str) -> Owner:
    """Return the side or the player that an action names. It must name exactly one."""
    if whose.player is not None and whose.side is None:
        person(state, whose.player, actor, "player")
        return of_player(whose.player)
    if whose.side is not None and whose.player is None:
        return of_side(side(state, whose.side, rule))
    text = _("Name either one {side} or one player.", side=state.pack.words.side)
    raise Refusal(Objection("input", rule, text, "side"))
