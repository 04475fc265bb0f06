"""The shipped maps are surveyed as the server starts, so that no request waits for it."""

import pytest

from campaign.game import map_cache


@pytest.mark.parametrize("name", ["club", "full"])
def test_a_campaign_on_a_shipped_map_needs_no_geometry_once_they_are_surveyed(found, client_for, monkeypatch, name):
    map_cache.store_shipped()
    map_cache._layout_json.cache_clear()
    monkeypatch.delattr("campaign.maps.survey")
    assert client_for("umpire").get(found(house_rules={"map": name}).page).status_code == 200


def test_serving_starts_with_the_shipped_maps_surveyed(site):
    count = "from campaign.models import Map; print(Map.objects.count())"
    club = site(start=False)
    club.start()
    assert club.run("shell", "--command", count).stdout.split()[-1] == "4"
