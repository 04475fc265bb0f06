"""Working out each member's duties: the items of his to-do list that others are waiting for.

They come from his own reading, so a notice can tell him nothing that a page would not.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from campaign.accounts.models import Member
from campaign.club.notices.models import Look, Notice
from campaign.club.season import duties
from campaign.game import serialize
from campaign.game.reading import Reading, read
from campaign.game.reading.cache import cached_campaign
from campaign.models import Campaign, Entry, new_code
from scenarios.core.presentation import Todo


def of(reading: Reading) -> dict[str, Todo]:
    """Return the viewer's duties by key. The key leaves out the detail, where a changed count is no new duty."""
    if not reading.accepted or reading.campaign.deleted:
        return {}
    todo = duties.of(reading, [each for each in reading.todo if not each.optional])
    return {serialize.digest(f"{each.type} {each.link} {each.title}"): each for each in todo}


def readings_of(member: Member) -> list[Reading]:
    own = Campaign.objects.filter(players__member=member).order_by("-pk")
    return [read(slug, member) for slug in own.values_list("slug", flat=True)]


def changed_campaigns() -> QuerySet[Campaign]:
    return Campaign.objects.filter(Q(look=None) | ~Q(look__stamp=F("stamp")))


def changed_since() -> Subquery:
    """Select the time of a campaign's first unseen entry. It is null before the first look, as after an import."""
    unseen = Entry.objects.filter(campaign=OuterRef("pk"), number=OuterRef("look__head") + 1, number__gt=1)
    return Subquery(unseen.values("at"))


def look_at(campaign_id: int) -> None:
    """Make the campaign's notices match its to-do lists. The reading is done before any lock is taken."""
    look = Look.objects.get_or_create(campaign_id=campaign_id)[0]
    cached = cached_campaign(campaign_id, Campaign.everything.values_list("stamp", flat=True).get(pk=campaign_id))
    campaign = cached.campaign
    readings = {member: cached.reading(player) for member, player in cached.members.items()}
    owed = {(member, duty) for member, reading in readings.items() for duty in of(reading)}
    actors = set(campaign.entries.filter(number__range=(look.head + 1, campaign.head)).values_list("player", flat=True))
    active = {member for member, reading in readings.items() if reading.viewer.player in actors}
    aware = {member for member in active if _acted_last(readings[member])}
    # What comes of the clock is no result of his own action, so he has not seen it.
    seen = {
        (member, duty)
        for member in aware
        for duty, todo in of(readings[member]).items()
        if todo.type not in duties.DATED
    }
    with transaction.atomic():
        if Look.objects.filter(pk=look.pk, stamp=look.stamp).update(stamp=campaign.stamp, head=campaign.head):
            _match(campaign, owed, active, seen)


def _acted_last(reading: Reading) -> bool:
    """Return whether the last entry that he can see is his. To count a hidden one would give it away by mail."""
    me = reading.viewer.names[reading.viewer.player or 0].username
    return any(line.by == me for line in reading.log.lines(most=1))


def _match(campaign: Campaign, owed: set[tuple[int, str]], active: set[int], seen: set[tuple[int, str]]) -> None:
    now, notices = timezone.now(), Notice.objects.filter(campaign=campaign)
    known = {(member, duty): pk for member, duty, pk in notices.values_list("member", "duty", "pk")}
    notices.filter(pk__in=[pk for key, pk in known.items() if key not in owed]).delete()
    # Someone who is busy on the site is given time to get round to it.
    notices.filter(member__in=active, told=False).update(since=now)
    Notice.objects.bulk_create(
        Notice(campaign=campaign, member_id=member, duty=duty, since=now, told=(member, duty) in seen)
        for member, duty in owed - known.keys()
    )
    _recount({member for member, _duty in owed ^ known.keys()})


def _recount(members: Collection[int]) -> None:
    # Locked, since two campaigns may be counting for one member at once.
    for member in Member.objects.filter(pk__in=members).order_by("pk").select_for_update(no_key=True):
        counts = member.notices.values_list("campaign").annotate(Count("pk"))
        member.duties = {str(campaign): count for campaign, count in counts}
        member.save(update_fields=["duties"])


def forget(campaign: Campaign) -> None:
    """Remove a campaign's notices. A look at it that is under way then stores nothing."""
    Look.objects.filter(campaign=campaign).update(stamp=new_code())
    _match(campaign, set(), set(), set())
