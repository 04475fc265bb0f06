"""Keeps a restore from sending mail and chat again, or to where it is no longer wanted."""

from campaign.club.announcements.models import Announcement
from campaign.club.notices import chat
from campaign.club.notices.models import Channel, Feed, Mailbox, Notice
from campaign.transfer.backups.present import ReplacedSite


def keep_as_they_were(before: ReplacedSite) -> None:
    _keep_mail(before)
    _keep_chat(before)


def forget_announcements() -> None:
    """Count every announcement as sent, since one that was waiting when the backup was made went out just after."""
    Announcement.unsent.through.objects.all().delete()
    for feed in Feed.objects.select_related("campaign"):
        Feed.objects.filter(pk=feed.pk).update(announcement=chat.last_announced(feed.campaign), announcement_lines=0)


def _keep_mail(before: ReplacedSite) -> None:
    Mailbox.objects.filter(member__in=before.members).delete()
    # The rest belong to accounts that had been deleted.
    Mailbox.objects.update(wanted=False, code_owed=False)
    for mailbox in before.rows(Mailbox):
        if mailbox.member_id in before.members:
            muted = [each.pk for each in mailbox.muted.all() if each.pk in before.campaigns]
            mailbox.pk = None
            mailbox.save(force_insert=True)
            Mailbox.objects.get(member=mailbox.member_id).muted.set(muted)
    for notice in before.rows(Notice):
        if notice.told and notice.member_id in before.members and notice.campaign_id in before.campaigns:
            same = {"campaign_id": notice.campaign_id, "member_id": notice.member_id, "duty": notice.duty}
            Notice.objects.update_or_create(
                **same, defaults={"told": True}, create_defaults={"told": True, "since": notice.since}
            )


def _keep_chat(before: ReplacedSite) -> None:
    for channel in before.rows(Channel):
        Channel.objects.filter(name=channel.name).update(service=channel.service, url=channel.url)
    allowance = Channel.campaigns.through
    allowed = {(each.channel_id, each.campaign_id) for each in before.rows(allowance)}
    for each in allowance.objects.all():
        if (each.channel_id, each.campaign_id) not in allowed or each.campaign_id not in before.campaigns:
            each.delete()
    posting = {(each.campaign_id, each.channel_id): each for each in before.rows(Feed)}
    for feed in Feed.objects.select_related("campaign"):
        was = posting.get((feed.campaign_id, feed.channel_id))
        if was is None or feed.campaign_id not in before.campaigns:
            feed.delete()
            continue
        behind = was.entry < min(feed.campaign.head, before.campaigns[feed.campaign_id].head)
        feed.entry, feed.lines = (was.entry, was.lines) if behind else (feed.campaign.head, 0)
        feed.ended = was.ended and feed.campaign.ended
        feed.save()
