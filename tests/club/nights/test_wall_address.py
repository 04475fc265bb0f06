"""The umpire's address for the wall needs no login, and is one where a browser will keep the screen awake."""

import re
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from campaign.http import address

LAPTOP, PHONE = "192.168.1.20", "192.168.1.31"


@pytest.fixture(autouse=True)
def in_the_hall(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    address.remember("0.0.0.0", 8000)
    with patch("campaign.infra.network.addresses", return_value=[LAPTOP]):
        yield


def link(club, client, sender=LAPTOP, **more):
    desk = client.get(club.page + "desk/", headers={"Host": f"{LAPTOP}:8000"}, REMOTE_ADDR=sender, **more).text
    return re.search(r'href="([^"]+)"[^>]*>Wall display', desk)[1]


def test_at_the_laptop_the_link_is_to_its_own_address_and_needs_no_login(club, client_for):
    wall = link(club, client_for("umpire"))
    assert wall.startswith("http://127.0.0.1:8000/")
    page = Client().get(urlsplit(wall).path + "?join=1")
    assert (page.status_code, "/join/" in page.text) == (200, True)
    assert Client().get(re.search(r'data-ask="([^"]+)"', page.text)[1]).text == page.context["tag"]
    assert Client().get(club.page + "wall/").status_code == 302


def test_his_other_links_to_the_wall_move_there(club, client_for):
    page = client_for("umpire").get(club.page + "wall/", headers={"Host": f"{LAPTOP}:8000"}, REMOTE_ADDR=LAPTOP)
    assert page["Refresh"] == f"0; url={link(club, client_for('umpire'))}"


def test_another_device_keeps_the_address_that_it_can_reach(club, client_for):
    assert link(club, client_for("umpire"), PHONE).startswith(club.page)
    assert link(club, client_for("umpire"), secure=True).startswith(club.page)
    assert link(club, client_for("umpire"), "127.0.0.1", HTTP_X_FORWARDED_FOR=PHONE).startswith(club.page)


def test_the_address_is_for_one_campaign_for_a_few_days_and_while_he_is_its_umpire(club, found, client_for):
    wall, other = link(club, client_for("umpire"), PHONE), found(name="Winter")
    assert Client().get(wall).status_code == 200
    assert Client().get(wall.replace(club.page, other.page)).status_code == 404
    assert Client().get(wall[:-3] + "/").status_code == 404
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days=4)):
        assert Client().get(wall).status_code == 404
    club.campaign.players.update(umpire=False)
    type(club.campaign).objects.update(stamp="another")
    assert Client().get(wall).status_code == 404


def test_a_new_password_ends_the_address(club, client_for, member):
    wall, umpire = link(club, client_for("umpire"), PHONE), member("umpire")
    umpire.set_password("another one altogether")
    umpire.save()
    assert Client().get(wall).status_code == 404


def test_he_can_log_out_and_leave_the_wall_up(club, client_for):
    umpire = client_for("umpire")
    onward = re.search(r'name="next" value="([^"]+)"', umpire.get(club.page + "desk/").text)[1]
    assert "Bound 1" in umpire.post("/logout/", {"next": onward}, follow=True).text
    assert umpire.get(club.page + "desk/").status_code == 302


def test_safari_is_given_its_own_spelling_of_user_select():
    sheets = [file.read_text() for file in Path(__file__).parents[3].glob("static/**/*.css")]
    assert all(text.count("user-select:") == 2 * text.count("-webkit-user-select:") for text in sheets)
