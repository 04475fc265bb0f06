"""What the season's dates add to a member's duties, and take from them.

Each follows from stored rows, whose changes renew the campaign's stamp, so that the notices are worked out again.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.club.nights import deadline_times, replies
from campaign.club.nights.models import Deadline
from campaign.club.nights.schedule import ZonedNight
from campaign.club.season import pairing
from campaign.club.season.settings import season_of
from campaign.game.reading import Reading
from scenarios.core.presentation import Todo

MOST_EXTENSIONS_REMINDED = 3
"""After this many extensions the club has stopped playing, and only the umpire hears more."""
DATED = ("deadline", "reply", "season")
"""The types of the duties that are added here."""
MOVING_ON = ("close_bound", "join")
"""The umpire's steps that nobody owes before a deadline."""


class Question(Todo):
    """The duty to say whether he is coming to a night."""

    night: int


def when(reading: Reading, at: datetime) -> str:
    local = at.astimezone(reading.campaign.zone)
    words = {"day": date_format(local, "l j F"), "time": f"{local:%H:%M}"}
    return (_("%(day)s at %(time)s") if reading.campaign.time_zone else _("%(day)s at %(time)s UTC")) % words


def of(reading: Reading, todo: Sequence[Todo]) -> list[Todo]:
    """Return the viewer's duties, given those that the rules set him."""
    if reading.season is None or reading.campaign.ended or reading.viewer.player is None:
        return list(todo)
    if season_of(reading.campaign).pair_days and _still_to_pair(reading):
        todo = [each for each in todo if each.type != "book"]
    deadline = deadline_times.of(reading.campaign)
    if deadline and deadline.running:
        todo = [each for each in todo if each.type != "close_bound"]
        todo = [*_reminder(reading, deadline, [each for each in todo if each.type not in MOVING_ON]), *todo]
    return [*todo, *_question(reading), *news(reading)]


def moves(reading: Reading) -> Sequence[Todo]:
    """Return the viewer's to-do list for a page. If Map Room will book his battle, his reply comes before booking."""
    todo = reading.todo
    at = next((at for at, each in enumerate(todo) if each.type == "book" and each.link == "book/"), None)
    if at is None or reading.season is None or not season_of(reading.campaign).pair_days:
        return todo
    dated = pairing.coming_night(reading.campaign)
    if dated is None or dated.starts <= timezone.now() or not _still_to_pair(reading):
        return todo
    by_hand = todo[at].but(title=_("Or book a battle yourself"), optional=True)
    # In Poland, someone who is seated as the defender could still book an attack of his own.
    seated = any(each.type == "report" for each in todo[:at])
    return [*todo[:at], *([] if seated else [_instead_of_booking(reading, dated)]), by_hand, *todo[at + 1 :]]


def _instead_of_booking(reading: Reading, dated: ZonedNight) -> Todo:
    coming = replies.to(reading, dated).get(reading.viewer.player or 0)
    if coming is None:
        return _are_you_coming(reading, dated).but(detail=_("If so, you are given a battle."))
    button = _("Who is coming") if coming else _("Change your reply")
    if not coming:
        title = _("You are not coming on %(when)s") % {"when": when(reading, dated.starts)}
        detail = _("No battle will be booked for you.")
    elif not dated.night.paired and (at := pairing.pairing_time(reading.campaign, dated)):
        title = _("Your battle will be booked for you")
        detail = _("The night is paired on %(when)s.") % {"when": when(reading, at)}
    else:
        title, detail = _("You have no opponent yet"), _("You get a table as soon as the replies allow it.")
    return Todo(type="reply", title=title, detail=detail, button=button, link=_reply_page(dated), optional=True)


def _reply_page(dated: ZonedNight) -> str:
    return f"nights/{dated.night.number}/reply/"


def _still_to_pair(reading: Reading) -> bool:
    """Return whether a night is listed that Map Room will book, so that nobody need book for himself."""
    campaign = reading.campaign
    stopped = season_of(campaign).pairing_failed or pairing.is_held(campaign)
    return pairing.coming_night(campaign) is not None and not stopped


def _reminder(reading: Reading, deadline: Deadline, owed: Sequence[Todo]) -> Iterator[Todo]:
    if owed and deadline.at and deadline.reminding and deadline.extensions <= MOST_EXTENSIONS_REMINDED:
        yield Todo(
            type="deadline",
            title=_("%(stage)s closes on %(when)s") % {"stage": reading.stage, "when": when(reading, deadline.at)},
            detail=_("Still to do: %(things)s.") % {"things": "; ".join(each.title for each in owed)},
            button=owed[0].button,
            link=owed[0].link,
        )


def _question(reading: Reading) -> Iterator[Todo]:
    dated, player = pairing.coming_night(reading.campaign), reading.viewer.player
    if dated is None or not dated.night.asking or player not in reading.playing or player in replies.to(reading, dated):
        return
    if season_of(reading.campaign).ask and dated.starts > timezone.now():
        yield _are_you_coming(reading, dated)


def _are_you_coming(reading: Reading, dated: ZonedNight) -> Question:
    at = None if dated.night.paired else pairing.pairing_time(reading.campaign, dated)
    return Question(
        type="reply",
        title=_("Are you coming on %(when)s?") % {"when": when(reading, dated.starts)},
        detail=_("Battles are booked on %(when)s, for those who are.") % {"when": when(reading, at)} if at else "",
        button=_("Say yes or no"),
        link=_reply_page(dated),
        night=dated.night.number,
    )


def news(reading: Reading) -> Iterator[Todo]:
    """Yield what an umpire must hear of the deadline and the pairing."""
    if not reading.viewer.umpire or reading.season is None or reading.campaign.ended:
        return
    if (deadline := deadline_times.of(reading.campaign)) and deadline.news:
        title, detail = _deadline_news(reading, deadline)
        yield Todo(type="season", title=title, detail=detail, button=_("See the deadline"), link="season/")
    if season_of(reading.campaign).pairing_failed:
        title, detail = _("Map Room could not pair the next night"), _("The server's log has the cause.")
        yield Todo(type="season", title=title, detail=detail, button=_("Pair it yourself"), link="pairings/")


def _deadline_news(reading: Reading, deadline: Deadline) -> tuple[str, str]:
    words = {"stage": reading.stage, "bound": reading.bound_word, "n": deadline.extensions}
    if deadline.news == Deadline.EXTENDED:
        title = ngettext("%(stage)s has been extended", "%(stage)s has been extended %(n)d times", deadline.extensions)
        then = _("It closes after the next club night, once one is listed.")
        if deadline.at:
            then = _("It now closes on %(when)s.") % {"when": when(reading, deadline.at)}
        return title % words, _("No result was reported by its deadline. %(then)s") % {"then": then}
    if deadline.overdue:
        detail = _(
            "Its deadline passed while the campaign was out of play, so nothing is closed or paired. "
            "Enter what is missing, close the %(bound)s yourself, and then resume the deadline."
        )
        return _("%(stage)s is overdue") % words, detail % words
    if deadline.news == Deadline.MISSED:
        return _("The deadline waits for you"), _("It was paused while the campaign was out of play. Resume it.")
    return _("Map Room could not close the %(bound)s") % words, _("The server's log has the cause.")
