"""A page that was opened before a restore cannot change something else that has since been given the same number."""

import pytest

from campaign.accounts.models import Member
from tests.support.forms import form_in, words_in

RESULT = {"invader.destroyed": "137", "pole.destroyed": "0"}


def test_a_result_is_questioned_and_kept_whether_its_battle_is_gone_or_is_now_another(
    data_folder, found, back_up, restore, client_for
):
    club, german = found(), client_for("german")
    file = back_up()
    address = f"{club.page}battles/{club.book(town='plock')}/report/"
    old = form_in(german.get(address), "report") | RESULT
    restore(file)

    gone = german.post(address, old)
    assert gone.status_code == 409 and "The site has been restored" in words_in(gone)
    assert form_in(gone, "report")["invader.destroyed"] == "137"

    assert address == f"{club.page}battles/{club.book(town='torun')}/report/"
    assert german.post(address, old, headers={"X-Typed-By": str(Member.objects.named("german").get().pk)}).json() == {
        "outcome": "refused"
    }
    another = german.post(address, old)
    assert another.status_code == 409 and "restored from a backup" in words_in(another)
    assert "Toruń" in words_in(another) and club.state()["battles"][0]["status"] == "booked"
    assert german.post(address, form_in(another, "report")).status_code == 302
    assert club.state()["battles"][0]["status"] == "reported"


def test_any_other_form_of_a_campaign_is_questioned_and_can_be_sent_again(
    data_folder, found, back_up, restore, client_for
):
    club, german = found(), client_for("german")
    address = f"{club.page}battles/{club.fight()}/story/"
    old = {"_epoch": club.campaign.epoch, "type": "story", "text": "The bridge held."}
    assert f'name="_epoch" value="{old["_epoch"]}"' in german.get(address).text
    restore(back_up())
    asked = german.post(address, old)
    assert asked.status_code == 409 and "The bridge held." not in german.get(address).text
    assert german.post(address, form_in(asked, "story")).status_code == 302
    assert "The bridge held." in german.get(address).text


@pytest.mark.both_databases
def test_the_ids_of_undone_and_of_deleted_rows_go_to_no_new_ones(data_folder, found, back_up, restore, member):
    club = found()
    file = back_up()
    undone = club.post("umpire", "announcements/", text="No night this week.").json()["id"]
    member("slovak")
    last_member = member("hungarian").pk
    Member.objects.filter(pk=last_member).delete()
    restore(file)
    assert club.post("umpire", "announcements/", text="A night after all.").json()["id"] == undone + 1
    assert member("romanian").pk == last_member + 1
