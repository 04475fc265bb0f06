"""Keeps a restore from sending mail and chat again, or to where it is no longer wanted."""

from typing import Any

from campaign.accounts.models import Member
from campaign.club.announcements.models import Announcement
from campaign.club.notices import chat
from campaign.club.notices.models import Channel, Feed, Mailbox, MailServer, Notice, SiteAddress
from campaign.models import Campaign
from campaign.transfer.backups import tables
from campaign.transfer.backups.displaced import Returning
from campaign.transfer.backups.present import ReplacedSite


def keep_as_they_were(before: ReplacedSite, returning: Returning) -> None:
    _keep_mail(before)
    _keep_chat(before)
    _give_back(returning, {*before.members, *returning.by_id(Member)}, {*before.campaigns, *returning.by_id(Campaign)})


def forget_announcements() -> None:
    """Count every announcement as sent, since one that was waiting when the backup was made went out just after."""
    Announcement.unsent.through.objects.all().delete()
    for feed in Feed.objects.select_related("campaign"):
        Feed.objects.filter(pk=feed.pk).update(announcement=chat.last_announced(feed.campaign), announcement_lines=0)


def _keep_mail(before: ReplacedSite) -> None:
    for model in (MailServer, SiteAddress):
        tables.replace_rows(model, before.rows(model))
    Mailbox.objects.filter(member__in=before.members).delete()
    # The rest belong to accounts that had been deleted.
    Mailbox.objects.update(wanted=False, code_owed=False)
    mutes = [each for each in before.rows(Mailbox.muted.through) if each.campaign_id in before.campaigns]
    for mailbox in before.rows(Mailbox):
        if mailbox.member_id in before.members:
            muted = [each.campaign_id for each in mutes if each.mailbox_id == mailbox.pk]
            mailbox.pk = None
            mailbox.save(force_insert=True)
            mailbox.muted.add(*muted)
    for notice in before.rows(Notice):
        if notice.told and notice.member_id in before.members and notice.campaign_id in before.campaigns:
            same = {"campaign_id": notice.campaign_id, "member_id": notice.member_id, "duty": notice.duty}
            Notice.objects.update_or_create(
                **same, defaults={"told": True}, create_defaults={"told": True, "since": notice.since}
            )


def _keep_chat(before: ReplacedSite) -> None:
    """Keep the present channels, and who posts to each."""
    allowance = Channel.campaigns.through
    tables.replace_rows(Channel, before.rows(Channel))
    tables.replace_rows(allowance, (each for each in before.rows(allowance) if each.campaign_id in before.campaigns))
    feeds = [each for each in before.rows(Feed) if each.campaign_id in before.campaigns]
    for feed in feeds:
        restored = Campaign.everything.defer("state").get(pk=feed.campaign_id)
        if feed.entry >= min(restored.head, before.campaigns[feed.campaign_id].head):
            feed.entry, feed.lines = restored.head, 0
        feed.ended = feed.ended and restored.ended
    tables.replace_rows(Feed, feeds)


def _give_back(returning: Returning, members: set[int], campaigns: set[int]) -> None:
    """Give back the settings that an earlier restore displaced, where the channel is still the one that they meant."""
    mailboxes = dict(Mailbox.objects.values_list("member", "pk"))
    for mailbox in returning.rows(Mailbox):
        if mailbox.member_id in members:
            mailbox.pk = mailboxes.get(mailbox.member_id)
            mailbox.save()
    for mute in returning.rows(Mailbox.muted.through):
        if found := Mailbox.objects.filter(member=mute.mailbox.member_id).first():
            found.muted.add(mute.campaign_id)
    channels = set(Channel.objects.values_list("pk", "url"))
    for model in (Channel.campaigns.through, Feed):
        rows: list[Any] = returning.rows(model)
        rows = [each for each in rows if (each.channel_id, each.channel.url) in channels]
        tables.add_rows(model, (each for each in rows if each.campaign_id in campaigns))
