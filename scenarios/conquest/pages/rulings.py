"""The forms of the umpire's rulings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from scenarios.conquest import phrases
from scenarios.conquest.pack import in_use
from scenarios.conquest.play import ground
from scenarios.conquest.state import State
from scenarios.core.i18n import _, capital, plain
from scenarios.core.presentation import Ask, Context

NOBODY = "-"
Options = list[tuple[str, str]]


class Input(NamedTuple):
    """A field of a ruling's form: a choice among groups of options, or with none a whole number."""

    name: str
    label: str
    groups: tuple[tuple[str, Options], ...] = ()
    help: str = ""


class RulingForm(NamedTuple):
    type: str
    title: str
    about: str
    inputs: tuple[Input, ...]


def owners(ask: Ask[State], of: tuple[str, ...] = ("side", "player")) -> tuple[tuple[str, Options], ...]:
    """Return the sides and the players to choose from. Where every player is a side, there are only players."""
    state, names = ask.state, ask.viewer.names
    sides = [(f"side:{side}", phrases.side_title(state, side, names)) for side in state.pack.side if "side" in of]
    listed = sorted(state.people, key=lambda player: plain(names[player].name))
    people = [
        (f"player:{names[each].username}", names[each].name) for each in listed if "player" in of or state.pack.solo
    ]
    return (capital(state.pack.words.sides), sides), (_("Players"), people)


def _forms(ask: Ask[State]) -> dict[str, RulingForm]:
    state, names, words = ask.state, ask.viewer.names, ask.state.pack.words
    forms = {}
    if counters := in_use(state.pack.counters):
        inputs = (
            Input("counter", _("Counter"), (("", [(each.id, capital(each.name)) for each in counters]),)),
            Input("whose", _("Whose"), owners(ask, tuple(each.of for each in counters))),
            Input("by", _("Change it by"), help=_("A minus sign takes away.")),
        )
        forms["counter"] = RulingForm("adjust", _("Change a counter"), _("Give some, or take some away."), inputs)
    if places := ground.in_play(state):
        held = [(id, f"{state.place[id].name} ({phrases.side(state, state.holders.get(id), names)})") for id in places]
        sides = [(NOBODY, _("Nobody")), *((side, phrases.side_title(state, side, names)) for side in state.sides)]
        where = Input("place", capital(words.place), (("", sorted(held, key=lambda each: plain(each[1]))),))
        title = _("Hand over one {place}", place=words.place)
        about = _("It changes hands at once, and not at the close.")
        forms["place"] = RulingForm("give_place", title, about, (where, Input("side", _("To"), (("", sides),))))
    lasting = [("false", _("The next battle")), ("true", _("Every battle"))]
    inputs = (
        Input("whose", _("To"), owners(ask)),
        Input("points", _("Points"), help=_("A minus sign makes it a handicap.")),
        Input("for_good", _("In"), (("", lasting),)),
    )
    forms["grant"] = RulingForm("grant_bonus", _("Grant a bonus"), _("Points in the next battle, or for good."), inputs)
    if state.bonuses:
        held = [
            (id, f"{phrases.owner(state, each.owner, names, title=True)}: {phrases.bonus(each)} ({each.name})")
            for id, each in state.bonuses.items()
        ]
        about = _("A battle that is booked with it keeps its points.")
        bonus = Input("bonus", _("Bonus"), (("", held),))
        forms["withdraw"] = RulingForm("withdraw_bonus", _("Withdraw a bonus"), about, (bonus,))
    return forms


def index(ask: Ask[State]) -> Context | None:
    return {"forms": _forms(ask)} if ask.viewer.umpire else None


def ruling(ask: Ask[State]) -> Context | None:
    forms = _forms(ask) if ask.viewer.umpire else {}
    if ask.viewer.umpire and ask.item == "withdraw":
        # The last bonus may have been used while the form was open, and the refusal needs a page.
        forms.setdefault("withdraw", RulingForm("withdraw_bonus", _("Withdraw a bonus"), _("Nobody holds one."), ()))
    return {"form": forms[ask.item]} if ask.item in forms else None


def read_whose(ask: Ask[State]) -> Mapping[str, Any]:
    """Return the form as an action. Its field `whose` names a side or a player."""
    kind, _colon, name = ask.text("whose").partition(":")
    sent = {
        field: value for field, value in ask.typed.items() if field != "whose" and (field, value) != ("side", NOBODY)
    }
    # A phone's keyboard, and the site's own pages, write a minus sign that is not a hyphen.
    sent |= {field: ask.text(field).replace("−", "-") for field in ("by", "points") if ask.text(field)}
    return sent | ({kind: name} if kind in ("side", "player") else {})
