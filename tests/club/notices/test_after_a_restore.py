"""An overwriting restore does not turn back what has been sent, or who wants it."""

from campaign.club.notices import chat, mail
from campaign.club.notices.models import Channel, Mailbox, MailServer
from tests.club.notices.conftest import DISCORD, later


def test_nothing_is_posted_again_nor_where_posting_was_stopped(data_folder, found, connect, hook, back_up, restore):
    club, stopped = found(), found(name="Stopped")
    connect(club)
    channel = connect(stopped)
    club.book()
    file = back_up()
    later(minutes=1)
    chat.allow(channel, stopped.campaign, allowed=False)
    posted = len(hook.lines)
    restore(file)
    later(minutes=1)
    [line] = hook.lines[posted:]
    assert (posted > 0, "restored from a backup" in line) == (True, True)
    assert list(channel.campaigns.all()) == [club.campaign]


def test_nothing_is_mailed_again_nor_to_someone_who_has_stopped_it(
    data_folder, found, member, subscribe, post, back_up, restore
):
    subscribe("german", "soviet")
    found()
    file = back_up()
    mail.choose(member("soviet"), wanted=False, muted=())
    later(minutes=6)
    assert [len(post.to(name)) for name in ("german", "soviet")] == [1, 0]
    restore(file)
    later(hours=1)
    assert [len(post.to(name)) for name in ("german", "soviet")] == [1, 0]
    assert Mailbox.objects.get(member__username="german").confirmed


def test_each_campaign_posts_where_it_did_just_before(data_folder, found, connect, hook, back_up, restore):
    renamed, moved = found(), found(name="Moved")
    connect(renamed)
    connect(moved)
    file = back_up()
    Channel.objects.update(name="Members only", url=DISCORD + "x")
    chat.choose(moved.campaign, Channel.objects.create(name="Club", service="discord", url=DISCORD + "y"))
    restore(file)
    channels = [chat.feed_of(each.campaign).channel for each in (renamed, moved)]
    assert [(each.name, each.url) for each in channels] == [("Members only", DISCORD + "x"), ("Club", DISCORD + "y")]
    assert Channel.objects.create(name="Third").pk > channels[1].pk


def test_a_deleted_campaign_that_comes_back_is_still_muted(data_folder, club, member, subscribe, back_up, restore):
    subscribe("pole")
    mail.choose(member("pole"), wanted=True, muted=[club.slug])
    file = back_up()
    club.api("umpire").delete(club.url)
    restore(file)
    assert mail.campaigns_of(member("pole")) == [(club.campaign, False)]


def test_a_mail_server_that_was_given_up_is_not_used_again(data_folder, member, post, back_up, restore):
    member("owner", is_superuser=True)
    file = back_up()
    MailServer.objects.update(host="mail.club.test", password="replaced")
    restore(file)
    assert list(MailServer.objects.values_list("host", "password")) == [("mail.club.test", "replaced")]


def test_a_channel_that_was_removed_does_not_come_back(data_folder, club, connect, back_up, restore):
    channel, file = connect(club), back_up()
    channel.delete()
    restore(file)
    assert not Channel.objects.exists()
