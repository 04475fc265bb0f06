"""The umpire's forms for direct rulings. A link can fill in any field, by the query string."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import get_args

from scenarios.battles.pages import find
from scenarios.core.i18n import _, plain
from scenarios.core.maps import Town
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.messages.ruling_actions import NOBODY, AddAward
from scenarios.pin_campaign.play import stance
from scenarios.pin_campaign.state import Command, State
from scenarios.pin_campaign.views.battle_view import battle_view

Options = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    groups: Sequence[tuple[str, Options]]
    """The options, under headings. An empty heading is not shown."""


@dataclass(frozen=True)
class Form:
    type: str
    title: str
    about: str
    choices: Callable[[Ask[State]], Sequence[Choice]]


def _forms() -> dict[str, Form]:
    return {
        "pin": Form(
            "set_pin",
            _("Place, give or remove a pin"),
            _("Say who holds a town. A city that an invader gives up gets its own pin back."),
            _pin,
        ),
        "move": Form("move_pin", _("Move a pin"), _("For a jump-off or a victory entered at the wrong town."), _move),
        "stance": Form("set_stance", _("Set a stance"), _("It decides the kind of the next battle."), _stance),
        "grant": Form("grant_award", _("Grant an award"), _("Any award, or a lost loan given back."), _grant),
        "award": Form(
            "add_award",
            _("Add an award of your own"),
            _("Such as one for a painted army. No roll gives it: you grant it."),
            _own_award,
        ),
        "withdraw": Form(
            "withdraw_award",
            _("Withdraw an award"),
            _("Also for a loan that was lost, or an award that was used, and never marked."),
            _withdraw,
        ),
    }


def index(ask: Ask[State]) -> Context | None:
    state, viewer = ask.state, ask.viewer
    if not viewer.umpire:
        return None
    booked = [battle_view(state, battle, viewer) for battle in state.tonight if battle.status == "booked"]
    return {"forms": _forms(), "booked": booked}


def ruling(ask: Ask[State]) -> Context | None:
    form = _forms().get(ask.item)
    if form is None or not ask.viewer.umpire:
        return None
    choices = form.choices(ask)
    empty = not all(any(options for _heading, options in choice.groups) for choice in choices)
    return {"form": form, "choices": choices, "empty": empty}


def allowances(ask: Ask[State]) -> Context | None:
    state, battle = ask.state, find(ask)
    if battle is None or not ask.viewer.umpire:
        return None
    shown, unruled = battle_view(state, battle, ask.viewer), battle.but(ruled=battle.ruled.but(invader=None, pole=None))
    seats = [
        {
            "seat": seat,
            "by_the_rules": unruled.allowance(role),
            "value": ask.text(role) if ask.posted or battle.ruled[role] is None else seat.allowance,
        }
        for role, seat in ((seat.role, seat) for seat in (shown.seats.invader, shown.seats.pole))
    ]
    return {"battle": shown, "seats": seats}


def _towns(ask: Ask[State], towns: Iterable[Town]) -> list[tuple[str, Options]]:
    def label(town: Town) -> str:
        pin = ask.state.pins.get(town.id)
        return f"{town.name} · {phrases.holder(ask.state, pin, ask.viewer.names)}" if pin else town.name

    return [("", [(town.id, label(town)) for town in sorted(towns, key=lambda town: plain(town.name))])]


def _commands(ask: Ask[State], wanted: Callable[[Command], object] = bool) -> list[tuple[str, Options]]:
    state, label = ask.state, partial(phrases.with_player, ask.state, names=ask.viewer.names)
    return [
        (side.people, [(c.id, label(c.id)) for c in state.commands.values() if c.side == side.id and wanted(c)])
        for side in state.pack.side.values()
    ]


def _pin(ask: Ask[State]) -> list[Choice]:
    defender = ask.state.pack.defender
    others = [
        (NOBODY, _("Nobody: remove the pin")),
        (defender.id, _("{country}, with no command", country=defender.name)),
    ]
    return [
        Choice("town", _("Town"), _towns(ask, ask.state.board.towns)),
        Choice("holder", _("Who holds it from now on"), [("", others), *_commands(ask)]),
    ]


def _move(ask: Ask[State]) -> list[Choice]:
    state = ask.state
    free = (t for t in state.board.towns if t.id not in state.pins or state.pins[t.id].side == state.defender)
    return [
        Choice("town", _("The pin on"), _towns(ask, (state.board.town[town] for town in state.pins))),
        Choice("to", _("Goes to"), _towns(ask, free)),
    ]


def _stance(ask: Ask[State]) -> list[Choice]:
    return [
        Choice("command", _("Command"), _commands(ask, lambda command: command.stance)),
        Choice(
            "stance", _("Stance"), [("", [(each, phrases.stance(ask.state, each)) for each in reversed(stance.LADDER)])]
        ),
    ]


def _grant(ask: Ask[State]) -> list[Choice]:
    return [
        Choice("command", _("Command"), _commands(ask)),
        Choice("kind", _("Award"), [("", [(row.id, row.name) for row in ask.state.award.values()])]),
    ]


def _own_award(ask: Ask[State]) -> list[Choice]:
    lasting = [(each, phrases.lifetime(each)) for each in get_args(AddAward.model_fields["lasts"].annotation)]
    return [Choice("lasts", _("How long it lasts"), [("", lasting)])]


def _withdraw(ask: Ask[State]) -> list[Choice]:
    state, label = ask.state, partial(phrases.with_player, ask.state, names=ask.viewer.names)
    held = [
        (label(command.id), [(award.id, state.award[award.kind].name) for award in command.awards])
        for command in state.commands.values()
        if ask.text("of") in ("", command.id)
    ]
    return [Choice("award", _("Award"), held)]
