"""Records who is coming to a club night. Only the campaign's own people are shown the replies."""

from collections.abc import Mapping
from datetime import timedelta
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.club.nights import schedule
from campaign.club.nights.models import Reply
from campaign.club.nights.schedule import ZonedNight
from campaign.game import roster
from campaign.game.ledger import writing
from campaign.game.reading import Reading
from campaign.game.reading.cache import CAMPAIGNS_KEPT
from scenarios.core.messages import Objection, Refusal

OVERRUN = timedelta(hours=3)
"""How long after its end a night is still the one that the umpire is pairing."""


def give(campaign_id: int, member_id: int | None, night: int, *, coming: bool, player: int | None = None) -> None:
    """Record a member's own reply or, from an umpire, that of `player`."""
    with writing(campaign_id) as ledger:
        actor = ledger.actor(member_id)
        place = roster.numbered(ledger, player or actor.player or 0)
        found = ledger.campaign.nights.filter(number=night).first()
        if not actor.acts_for(place.number):
            raise Refusal(Objection("who", None, _("Only the umpire can reply for someone else.")))
        if found is None:
            raise Refusal(Objection("unknown", None, _("There is no such club night.")))
        if not roster.plays(ledger, place.number):
            text = _("Only those who play can reply, and %(name)s does not.") % {"name": actor.names[place.number].name}
            raise Refusal(Objection("who", None, text))
        if why := why_closed(ZonedNight(found, ledger.campaign.zone), ended=ledger.campaign.ended):
            raise Refusal(Objection("state", None, why))
        ledger.accept(member_id)
        if not found.replies.filter(player=place, coming=coming).exists():
            found.replies.update_or_create(player=place, defaults={"coming": coming, "changed": timezone.now()})
            ledger.show_change()


def why_closed(dated: ZonedNight, *, ended: bool) -> str:
    """Return why a night takes no more replies, or a blank if it does."""
    if ended:
        return _("The campaign has ended.")
    if dated.night.cancelled:
        return _("That night is cancelled.")
    return _("That night is over.") if dated.ends <= timezone.now() else ""


def to(reading: Reading, dated: ZonedNight) -> Mapping[int, bool]:
    """Return whether each player who has replied is coming, by his number. An onlooker is told nothing."""
    return {} if reading.viewer.player is None else {player: each.coming for player, each in _rows(reading, dated)}


def _rows(reading: Reading, dated: ZonedNight) -> list[tuple[int, Reply]]:
    given = _given(dated.night.pk, reading.campaign.edition)
    return [(p.number, given[p.pk]) for p in reading.roster if p.pk in given and p.number in reading.playing]


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _given(night_id: int, edition: str) -> dict[int, Reply]:
    return {reply.player_id: reply for reply in Reply.objects.filter(night_id=night_id)}


def for_pairing(reading: Reading) -> Mapping[int, bool]:
    """Return the ticks that the replies put on the pairing form, or take off it. The umpire's own later ones stand."""
    held = [each for each in schedule.nights_of(reading.campaign) if not each.night.cancelled]
    over = [each for each in held if each.ends + OVERRUN <= timezone.now()]
    dated = next((each for each in held if each.ends + OVERRUN > timezone.now()), None)
    if dated is None or not reading.viewer.umpire or not (rows := _rows(reading, dated)):
        return {}
    by_hand = (x.at for x in reading.log.of_bound(reading.campaign.bound) if x.type == "night_booked" and x.by)
    ticked = max(by_hand, default=None)
    if ticked and (not over or ticked > over[-1].ends + OVERRUN):
        return {player: reply.coming for player, reply in rows if reply.changed > ticked}
    return dict.fromkeys(reading.playing, False) | {player: reply.coming for player, reply in rows}
