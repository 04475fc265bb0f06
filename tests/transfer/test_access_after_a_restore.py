"""An overwriting restore turns back the games, and not who can get in."""

import pytest
from django.core.management import call_command
from django.test import Client

from campaign.accounts import links, owners
from campaign.accounts.models import Member, Token
from campaign.club.members import account_deletion
from campaign.club.nights import schedule
from campaign.game import invitations
from campaign.models import Campaign
from tests.support.members import PASSWORD

API = "/api/v1/campaigns/"


def logs_in(name, password=PASSWORD):
    return Client().login(username=name, password=password)


def test_a_revoked_token_stays_dead_and_the_accounts_that_came_back_are_named(
    data_folder, member, api_for, client_for, back_up, restore
):
    member("owner", is_superuser=True)
    revoked, kept, deleted, phone = api_for("german"), api_for("pole"), api_for("soviet"), client_for("soviet")
    file = back_up()
    member("german").tokens.all().delete()
    replacement = api_for("german")
    account_deletion.erase(member("soviet"))
    [named] = [line for line in restore(file).splitlines() if "accounts came back" in line]
    assert named.endswith(": soviet")
    assert [each.get(API).status_code for each in (revoked, kept, deleted, replacement)] == [401, 200, 401, 200]
    assert (phone.get("/account/").status_code, logs_in("soviet")) == (302, True)
    assert api_for("pole").get(API).status_code == 200, "new ids follow those that were kept"


def test_old_passwords_links_logins_and_owners_stay_dead(data_folder, member, client_for, back_up, restore):
    member("owner", is_superuser=True)
    owners.appoint(pole := member("pole"), owner=True)
    link, left, stayed = links.password_path(member("german")), client_for("soviet"), client_for("owner")
    stolen, file = left.cookies["sessionid"].value, back_up()
    assert Client().post(link, {"password": "bzura counterattack"}).status_code == 302
    left.post("/logout/")
    owners.appoint(pole, owner=False)
    restore(file)
    left.cookies["sessionid"] = stolen
    assert (logs_in("german"), logs_in("german", "bzura counterattack")) == (False, True)
    assert links.find(link.split("/")[2]) is None
    assert [each.get("/account/").status_code for each in (left, stayed)] == [302, 200]
    assert [each.username for each in Member.objects.filter(is_superuser=True)] == ["owner"]


def test_replaced_addresses_stay_dead_a_private_campaign_private_and_returning_members_are_named(
    data_folder, found, client, back_up, restore
):
    club = found(public=True)
    Campaign.objects.update(time_zone="Europe/Warsaw")

    def replace():
        schedule.replace_feed(club.campaign.pk)
        made = invitations.link(club.campaign.pk, replace=True), schedule.feed_of(club.campaign)
        return [each.get_absolute_url() for each in made]

    old, file = replace(), back_up()
    new = replace()
    Campaign.objects.update(public=False)
    club.campaign.players.filter(member__username="soviet").update(member=None)
    assert "that they had left: soviet (autumn)" in restore(file)
    assert [client.get(address).status_code for address in old + new] == [404, 404, 200, 200]
    assert club.get(None).status_code in (401, 404)


def test_a_campaign_that_a_restore_makes_private_loses_the_calendar_that_onlookers_knew(
    data_folder, found, client, back_up, restore
):
    clubs = found(), found(name="Private all along")
    Campaign.objects.update(time_zone="Europe/Warsaw")
    addresses, file = [schedule.feed_of(club.campaign).get_absolute_url() for club in clubs], back_up()
    Campaign.objects.filter(slug=clubs[0].slug).update(public=True)
    restore(file)
    assert [client.get(address).status_code for address in addresses] == [404, 200]


def test_the_site_is_never_left_without_an_owner(data_folder, member, back_up, restore):
    first, file = member("first", is_superuser=True), back_up()
    member("second", is_superuser=True)
    owners.appoint(first, owner=False)
    assert "owners again: first" in restore(file)
    assert Member.objects.get().is_superuser


def test_another_sites_backup_brings_its_own_tokens(data_folder, member, api_for, back_up, restore, settings):
    api, file = api_for("pole"), back_up()
    call_command("flush", interactive=False)
    settings.SECRET_KEY = "that of a new installation"
    member("pole", is_superuser=True)
    assert "of another site" in restore(file)
    assert api.get(API).status_code == 200


def test_a_site_that_was_left_behind_does_not_revive_what_was_revoked_elsewhere(
    data_folder, found, api_for, back_up, restore
):
    club, revoked = found(), api_for("stranger")
    left_behind = back_up("old.zip")
    Token.objects.filter(member__username="stranger").delete()
    club.fight()
    made_elsewhere, elsewhere = api_for("pole"), back_up()
    call_command("flush", interactive=False)
    call_command("restore", left_behind)
    # As if it had never run since.
    club.campaign.entries.update(at=club.campaign.created)
    restore(elsewhere)
    assert [each.get(API).status_code for each in (revoked, made_elsewhere)] == [401, 200]


@pytest.mark.parametrize(("begun_again", "status"), [(True, 200), (False, 401)])
def test_a_site_that_lost_its_database_knows_no_better_but_one_that_deleted_everyone_does(
    data_folder, member, api_for, back_up, restore, begun_again, status
):
    api, file, first = api_for("pole"), back_up(), member("pole").pk
    Member.objects.all().delete()
    member("owner", is_superuser=True, **({"pk": first} if begun_again else {}))
    restore(file)
    assert api.get(API).status_code == status
