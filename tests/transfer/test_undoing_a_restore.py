"""Restoring the backup that a restore made gives back what that restore took, and nothing that a person revoked."""

import re

import pytest
from django.test import Client

from campaign.accounts import links, owners
from campaign.accounts.models import Member
from campaign.club.members import account_deletion
from campaign.club.nights import schedule
from campaign.club.notices import chat, mail
from campaign.club.notices.models import Channel, Mailbox
from campaign.game import invitations, roster
from campaign.models import Campaign
from tests.transfer.test_access_after_a_restore import API, logs_in

DISCORD = "https://discord.com/api/webhooks/1/a"


@pytest.fixture
def go_back(restore):
    """Restores a file, and returns the backup that undoes that."""
    return lambda file: re.search(r"The site that was here is in (.*)", restore(file))[1]


@pytest.fixture
def old(data_folder, member, back_up):
    member("owner", is_superuser=True)
    return back_up("old.zip")


def test_an_account_that_was_made_in_between_keeps_everything(old, member, api_for, client_for, go_back, restore):
    owners.appoint(pole := member("pole"), owner=True)
    api, phone, link = api_for("pole"), client_for("pole"), links.password_path(pole)
    Mailbox.objects.create(member=pole, address="pole@example.org", confirmed=True)
    undo = go_back(old)
    assert api.get(API).status_code == 401
    # He may be given the id that the Pole had.
    newcomer, kept = api_for("newcomer"), api_for("owner")
    assert "came back" not in restore(undo)
    assert [each.get(API).status_code for each in (api, kept, newcomer)] == [200, 200, 401]
    assert (phone.get("/account/").status_code, Client().get(link).status_code) == (200, 200)
    assert Member.objects.get(username="pole", is_superuser=True).mailbox.wanted


def test_a_campaign_that_was_made_in_between_keeps_everything(old, found, member, client, go_back, restore):
    club = found(cast={"owner": "german"})
    Campaign.objects.update(time_zone="Europe/Warsaw")
    addresses = invitations.link(club.campaign.pk), schedule.feed_of(club.campaign)
    chat.allow(
        channel := Channel.objects.create(name="Club", service="discord", url=DISCORD), club.campaign, allowed=True
    )
    chat.choose(club.campaign, channel)
    mail.choose(member("owner"), wanted=True, muted=[club.slug])
    assert "came back" not in restore(go_back(old))
    assert [client.get(each.get_absolute_url()).status_code for each in addresses] == [200, 200]
    assert (chat.feed_of(club.campaign).channel, channel.campaigns.get()) == (channel, club.campaign)
    assert mail.campaigns_of(member("owner")) == [(club.campaign, False)]


def test_places_and_their_links_are_given_back_without_a_warning(
    data_folder, club, member, client, back_up, go_back, restore
):
    member("late")
    file, umpire = back_up(), member("umpire").pk
    club.post("umpire", "players/", username="late", side="polish")
    roster.set_umpire(club.campaign.pk, umpire, member("pole"), umpire=True)
    place = club.campaign.players.create(number=20, guest_name="Army Prusy")
    link = club.campaign.invitations.create(player=place)
    said = restore(go_back(file))
    assert ("had left" in said, "umpires again" in said) == (False, False)
    assert club.campaign.invitations.get(player=place).code == link.code


def test_an_owner_whom_the_restore_had_to_bring_back_goes_again(old, member, go_back, restore):
    member("second", is_superuser=True)
    owners.appoint(member("owner"), owner=False)
    restore(go_back(old))
    assert [each.username for each in Member.objects.filter(is_superuser=True)] == ["second"]


def test_trying_several_backups_loses_nothing_and_revives_nothing(old, member, api_for, back_up, go_back, restore):
    revoked, yesterday = api_for("pole"), back_up()
    (pole := member("pole")).tokens.all().delete()
    pole.set_password("bzura counterattack")
    pole.save()
    api, undo = api_for("pole"), go_back(old)
    restore(yesterday)
    assert revoked.get(API).status_code == 401
    restore(undo)
    assert [each.get(API).status_code for each in (revoked, api)] == [401, 200]
    assert (logs_in("pole"), logs_in("pole", "bzura counterattack")) == (False, True)


@pytest.mark.parametrize("revoke", [account_deletion.erase, lambda member: member.tokens.all().delete()])
def test_what_is_revoked_after_an_undo_stays_dead(old, member, api_for, go_back, restore, revoke):
    api = api_for("pole")
    restore(undo := go_back(old))
    revoke(member("pole"))
    for file in (undo, old, undo):
        restore(file)
        assert api.get(API).status_code == 401


def test_a_deleted_account_never_gets_back_a_displaced_token(old, member, api_for, back_up, go_back, restore):
    member("pole")
    yesterday, api = back_up(), api_for("pole")
    undo = go_back(old)
    restore(yesterday)
    account_deletion.erase(member("pole"))
    for _twice in range(2):
        restore(undo)
        assert api.get(API).status_code == 401


def test_what_is_revoked_before_an_undo_stays_dead(
    data_folder, found, member, api_for, client, back_up, go_back, restore
):
    Campaign.objects.filter(pk=(club := found()).campaign.pk).update(time_zone="Europe/Warsaw")
    api, file = api_for("stranger"), back_up()
    Campaign.objects.update(public=True)
    known_to_onlookers = schedule.feed_of(club.campaign).get_absolute_url()
    Channel.objects.create(name="Club", service="discord", url=DISCORD).campaigns.add(found(name="Later").campaign)
    undo = go_back(file)
    member("stranger").tokens.all().delete()
    Channel.objects.all().delete()
    assert "public in the backup, and stay private: autumn" in restore(undo)
    assert (api.get(API).status_code, client.get(known_to_onlookers).status_code) == (401, 404)
    assert not Channel.campaigns.through.objects.exists()


def test_an_undo_is_not_taken_for_a_site_that_played_on_elsewhere(
    data_folder, club, member, api_for, back_up, go_back, restore
):
    club.do("umpire", "end_campaign", bound=1)
    api, file = api_for("stranger"), back_up()
    club.do("umpire", "reopen", reason="Too soon")
    undo = go_back(file)
    member("stranger").tokens.all().delete()
    restore(undo)
    assert api.get(API).status_code == 401
