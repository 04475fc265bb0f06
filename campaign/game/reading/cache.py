"""Finds a campaign as it is now, and who is looking at it. Its latest version is kept in memory."""

from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache
from math import inf
from time import monotonic

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone

from campaign.accounts.models import Member
from campaign.game import ledger, serialize, state_cache
from campaign.game.reading.recent import Recent
from campaign.game.reading.viewing import Reading
from campaign.infra.snapshot import snapshot
from campaign.models import PARKED_AFTER, Campaign, Player
from scenarios.core.people import Viewer

User = Member | AnonymousUser
CAMPAIGNS_KEPT = 120
"""Enough for 1,000 members. Pages poll in turn, so with more campaigns open than this, most polls would miss."""
STALLED_AFTER = timedelta(seconds=30)
"""Three sweeps, any of which would have done the work."""
POLL_LAG_SECONDS = 1

_last_read: dict[str, tuple[float, int, str]] = {}
"""When each campaign's id and stamp were last read, and what they were, by slug."""


def visible_to(user: User) -> QuerySet[Campaign]:
    own = Player.objects.filter(member=user.pk).values("campaign") if user.pk else ()
    return Campaign.objects.filter(Q(public=True) | Q(pk__in=own)).defer("state")


def read(slug: str, user: User) -> Reading:
    """Return the campaign as this user sees it. One that he may not see is a 404, like one that does not exist."""
    if (moment := _latest(slug)) is None:
        raise Http404
    player = moment.members.get(user.pk or 0)
    if player is None and not moment.campaign.public:
        raise Http404
    return moment.reading(player)


def read_for_place(slug: str, number: int) -> Reading | None:
    """Return the campaign as the player of this number sees it, or else an onlooker. It checks nobody's access.

    It is for polls, and may be `POLL_LAG_SECONDS` behind a write that no request to this process has read yet.
    """
    if (moment := _lately(slug) or _latest(slug)) is None:
        return None
    return moment.reading(next((each for each in moment.roster if each.number == number), None))


def read_invited(campaign: Campaign) -> Reading:
    """Return what an onlooker would see, for someone who holds an invitation."""
    return cached_campaign(campaign.pk, campaign.stamp).reading(None)


def read_locked(locked: ledger.Ledger) -> Reading:
    """Return a ledger as it stands in its writer's transaction, for the system to choose its next action by."""
    viewer = Viewer(umpire=True, names=serialize.names_of(locked.roster))
    return Reading(locked.campaign, locked.state, viewer, locked.roster, Recent(locked.campaign))


class CachedCampaign:
    """A campaign at one moment. Every request for that moment shares it, so nothing may change it."""

    def __init__(self, campaign: Campaign, roster: list[Player]) -> None:
        self.campaign, self.roster = campaign, roster
        self.state = state_cache.of(campaign)
        self.names = serialize.names_of(self.roster)
        self.members = {player.member_id: player for player in self.roster if player.member_id}
        self.recent = Recent(campaign)
        self._readings: dict[tuple[int | None, bool], Reading] = {}

    def reading(self, player: Player | None) -> Reading:
        viewer = Viewer(player.number, player.umpire, self.names) if player else Viewer(names=self.names)
        # A stall comes with time and not with a write. It is part of the key, so that it changes the umpire's tag.
        stalled = viewer.umpire and self._stalled()
        if (key := (viewer.player, stalled)) not in self._readings:
            self._readings[key] = Reading(self.campaign, self.state, viewer, self.roster, self.recent, stalled)
        return self._readings[key]

    def _stalled(self) -> bool:
        since = self.campaign.owes_since
        return since is not None and self.campaign.failures < PARKED_AFTER and timezone.now() - since > STALLED_AFTER


def _latest(slug: str) -> CachedCampaign | None:
    try:
        campaign_id, stamp = Campaign.objects.values_list("pk", "stamp").get(slug=slug)
    except Campaign.DoesNotExist:
        _last_read.pop(slug, None)
        return None
    _last_read[slug] = (monotonic(), campaign_id, stamp)
    return cached_campaign(campaign_id, stamp)


def _lately(slug: str) -> CachedCampaign | None:
    """Return the campaign as a request has just found it, unless a worker is about to change it."""
    at, campaign_id, stamp = _last_read.get(slug, (-inf, 0, ""))
    moment = cached_campaign(campaign_id, stamp) if monotonic() - at < POLL_LAG_SECONDS else None
    return None if moment and moment.campaign.owes_since else moment


def cached_campaign(campaign_id: int, stamp: str) -> CachedCampaign:
    """Return the campaign as of this stamp, or newer if a write has just landed, which does no harm."""
    return _latest_of(campaign_id)(stamp)


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _latest_of(campaign_id: int) -> Callable[[str], CachedCampaign]:
    """Return a cache of one version of this campaign, so that a busy one cannot push the others out."""
    return lru_cache(maxsize=1)(lambda stamp: _fetch(campaign_id))


def _fetch(campaign_id: int) -> CachedCampaign:
    """Load the state and the roster as of one moment, or an umpire with a newer number would pass for neutral."""
    campaign = Campaign.everything.get(pk=campaign_id)
    if campaign.state_version != serialize.scenario_of(campaign).state_version:
        with ledger.writing(campaign_id) as folded_afresh:
            roster = folded_afresh.roster
        return CachedCampaign(folded_afresh.campaign, roster)
    # A snapshot would cost two more queries each time, and a write seldom lands between these two.
    if roster := serialize.roster_of(campaign, unless_changed=True):
        return CachedCampaign(campaign, roster)
    with snapshot():
        campaign = Campaign.everything.get(pk=campaign_id)
        return CachedCampaign(campaign, serialize.roster_of(campaign))
