"""The battles that are outstanding on the umpire's desk, and his steps towards the close."""

from collections.abc import Iterator
from typing import Any, TypeVar

from scenarios.battles import answering, closing
from scenarios.battles.phrases import G, Wording, link, names_at, one_tap, sentences
from scenarios.battles.state import B, BattleGame, R
from scenarios.core.club_night import Matter
from scenarios.core.i18n import _, capital, listed, ngettext
from scenarios.core.people import Viewer
from scenarios.core.presentation import Todo

T = TypeVar("T", bound=Todo)
REPORT = "report/?desk=1"
"""The address of the result form, which then leads back to the desk."""


def unsettled(wording: Wording[G, B], state: G, viewer: Viewer) -> Iterator[Matter]:
    """Yield the battles with no confirmed result, those that only the umpire can settle first, and then requests."""
    for status, matter in (("disputed", _disputed), ("reported", _unconfirmed), ("booked", _unreported)):
        yield from (matter(wording, state, battle, viewer) for battle in state.tonight if battle.status == status)
    yield from (_request(wording, state, battle, viewer) for battle in state.tonight if battle.cancel_asked_by)


def waited_for(state: BattleGame[R, B], battle: B, viewer: Viewer, *roles: R) -> tuple[str, ...]:
    """Name the commanders in these seats, leaving out anyone who has left: nothing waits for him."""
    leaders = (state.leader(battle, role) for role in roles)
    return tuple(viewer.names[player].name for player in leaders if state.plays(player))


def who_has_left(state: BattleGame[R, B], battle: B, viewer: Viewer, *roles: R) -> str:
    leaders = (state.leader(battle, role) for role in roles)
    gone = [viewer.names[player].name for player in leaders if not state.plays(player)]
    return ngettext("{names} has left.", "{names} have left.", len(gone), names=listed(gone)) if gone else ""


def _at_the_close(state: BattleGame[R, B], battle: B) -> str:
    word = state.bound_word
    return {
        "confirmed": _("The close will confirm it."),
        "deserted": _("With no result, the close calls it off."),
        "ended": _("This is the last {bound}, so if it is not settled the close calls it off.", bound=word),
        "carried": _("If the {bound} closes first, it carries over.", bound=word),
    }[closing.fate_of(state, battle, ending=state.is_last)]


def _unreported(wording: Wording[G, B], state: G, battle: B, viewer: Viewer) -> Matter:
    matter = Matter(
        kind="unreported",
        label=_("Unreported"),
        type="report",
        title=wording.title(state, battle, viewer.names),
        detail=sentences(who_has_left(state, battle, viewer, *battle.ROLES), _at_the_close(state, battle)),
        waits_for=waited_for(state, battle, viewer, *battle.ROLES),
        button=_("Enter the result"),
        link=link(battle, REPORT),
        or_button=_("Open the battle"),
        or_link=link(battle),
    )
    if not state.deserted(battle):
        return matter
    remedy = {"type": "cancel", "button": _("Call it off now"), "link": link(battle)}
    cancel = one_tap("cancel", battle)
    return matter.but(waits_for=(), **remedy, action=cancel, or_button=matter.button, or_link=matter.link)


def _unconfirmed(wording: Wording[G, B], state: G, battle: B, viewer: Viewer) -> Matter:
    allowed, may_change = answering.may_confirm(state, battle, viewer), answering.may_report(state, battle, viewer)
    waited = (battle.opposite(battle.reported_by),) if battle.reported_by else battle.ROLES
    names = names_at(state, battle, viewer)
    return Matter(
        kind="unconfirmed",
        label=_("Unconfirmed"),
        type="confirm",
        title=wording.title(state, battle, names),
        detail=sentences(f"{wording.result(state, battle, names)}.", _at_the_close(state, battle)),
        waits_for=waited_for(state, battle, viewer, *waited),
        button=_("Confirm") if allowed else "",
        link=link(battle),
        action=one_tap("confirm", battle) if allowed else None,
        or_button=_("Change the result") if may_change else _("See the figures"),
        or_link=link(battle, REPORT if may_change else ""),
    )


def _disputed(wording: Wording[G, B], state: G, battle: B, viewer: Viewer) -> Matter:
    matter = _unconfirmed(wording, state, battle, viewer)
    matter = matter.but(
        kind="disputed",
        label=_("Disputed"),
        detail=sentences(matter.detail, _("Objection: “{reason}”", reason=battle.dispute)),
        waits_for=(),
        button=matter.button and _("Confirm as reported"),
    )
    if not state.seat(battle, viewer.player):
        return matter
    own = {} if matter.action else {"button": matter.or_button, "link": matter.or_link}
    return with_second_umpire(matter.but(waits_for=waited_for(state, battle, viewer, *battle.ROLES), **own))


def with_second_umpire(told: T) -> T:
    """Add what an umpire can do about a dispute at his own table, where he is only a player."""
    advice = _("You cannot rule at your own table. Agree on the result, or have a second umpire settle it.")
    return told.but(detail=sentences(told.detail, advice), or_button=_("Appoint a second umpire"), or_link="players/")


def _request(wording: Wording[G, B], state: G, battle: B, viewer: Viewer) -> Matter:
    role, allowed = battle.cancel_asked_by, answering.may_cancel(state, battle, viewer)
    return Matter(
        kind="unanswered",
        label=_("Unanswered"),
        type="cancel",
        title=wording.title(state, battle, viewer.names),
        detail=_("{name} asks to call it off.", name=viewer.names[state.leader(battle, role)].name),
        waits_for=waited_for(state, battle, viewer, battle.opposite(role)),
        button=_("Call it off") if allowed else "",
        link=link(battle),
        action=one_tap("cancel", battle) if allowed else None,
        or_button=_("Open the battle"),
        or_link=link(battle),
    )


def steps(state: BattleGame[Any, Any], *, can_pair: bool, to_start: str) -> list[Todo]:
    """Return the umpire's next steps, the likeliest first. `to_start` says which players a first battle needs."""
    pairing = [_pairing_step(state)] if can_pair else []
    if state.tonight:
        return _steps_of_the_night(state, pairing)
    if can_pair:
        book = _("Book a battle")
        return [*pairing, Todo(type="book", title=book, button=book, link="book/", optional=True)]
    title = _("Invite your players")
    return [Todo(type="join", title=title, detail=to_start, button=_("Show the invitation"), link="players/")]


def _pairing_step(state: BattleGame[Any, Any]) -> Todo:
    return Todo(
        type="book_night",
        title=_("{Bound} {n} is open", Bound=capital(state.bound_word), n=state.bound),
        detail=_("On the night, tick who came and Map Room proposes the battles. Players can also book their own."),
        button=_("Pair latecomers") if state.present else _("Tick who came"),
        link="pairings/",
        optional=True,
    )


def _steps_of_the_night(state: BattleGame[Any, Any], pairing: list[Todo]) -> list[Todo]:
    """Order the umpire's steps in a bound that has battles."""
    going_ahead = _going_ahead(state)
    unfought, close = sum(battle.status == "booked" for battle in going_ahead), closing_step(state)
    title, button = ngettext("{n} battle is booked", "{n} battles are booked", unfought), _("Print the briefings")
    briefings = [Todo(type="report", title=title, button=button, link="briefings/", optional=True)] if unfought else []
    # Battles that were carried over, or booked by their players, are no sign that the night has begun.
    if not state.present and all(battle.status in ("booked", "disputed") for battle in state.tonight):
        return [*pairing, *briefings, close]
    return [*briefings, close, *pairing] if unfought == len(going_ahead) else [close, *briefings, *pairing]


def _going_ahead(state: BattleGame[R, B]) -> list[B]:
    return [battle for battle in state.tonight if not state.deserted(battle)]


def closing_step(state: BattleGame[Any, Any]) -> Todo:
    battles, word = _going_ahead(state), state.bound_word
    waiting = any(battle.unconfirmed for battle in battles)
    results = sum(battle.status not in ("booked", "disputed") for battle in battles)
    count = _("Results in: {n} of {all}", n=results, all=len(battles))
    last, numbered = _("Close the last {bound}", bound=word), _("Close {bound} {n}", bound=word, n=state.bound)
    preview = _("You will see what the close does before it is done.")
    return Todo(
        type="close_bound",
        title=count if waiting else last if state.is_last else numbered,
        detail=preview if waiting else f"{count}. {preview}",
        button=_("Close the {bound}", bound=word),
        link="close/",
        optional=waiting,
    )
