"""Campaigns that play a club's own pack."""

import re

import pytest

from campaign.models import Campaign
from campaign.workshop import drafts
from tests.web.crawl import crawl
from tests.workshop.samples import many_towns, put, twelve_towns

CAST = {"red": "red", "blue": "blue"}
OF_POLAND = re.compile(
    r"Pol(and|ish|es?\b)|German|Soviet|Warsaw|1939|blitzkrieg|battalion|reconnaissance|paratroop|signposts|"
    r"divisional|mechanised|tanks?\b|aircraft|armour|\brival|negat",
    re.IGNORECASE,
)


def words_of(reply):
    return " ".join(re.sub(r"<(script|style).*?</\1>|<[^>]*>", " ", reply.text, flags=re.DOTALL).split())


def start(api, **fields):
    return api.post("/api/v1/campaigns/", {"name": "Autumn", **fields})


@pytest.fixture
def marches(found):
    return found(pack=twelve_towns(), cast=CAST, dice="table")


def test_a_campaign_names_its_pack_and_no_page_speaks_of_poland_or_of_rivals(marches, client_for):
    battle = marches.fight("red", "t0", "t1", "blue", score=(60, 0))
    marches.do("red", "enter_roll", value=50)
    clients = [client_for("red"), client_for("umpire")]
    assert "negate" not in words_of(clients[0].get(f"{marches.page}battles/{battle}/"))
    marches.close()
    marches.book("red", None, "t5", "blue")
    amiss = {}
    for client, role in zip(clients, ("player", "umpire"), strict=True):
        replies = crawl(marches, client, role, missing="battles/3/|towns/.")
        del replies["nights/"], replies["season/"]  # Their time zones have Warsaw and the South Pole.
        replies |= {
            each: client.get(each) for each in (f"{marches.page}battles/2/list/?role=invader&group=red_force", "/")
        }
        for path, reply in replies.items():
            if reply.status_code == 200 and "html" in reply["Content-Type"]:
                amiss |= {found[0]: path for found in OF_POLAND.finditer(words_of(reply))}
    assert amiss == {}
    assert marches.get("red").json()["pack_name"] == "The Marches"
    assert marches.api("red").get("/api/v1/campaigns/").json()["results"][0]["pack_name"] == "The Marches"
    assert marches.get("red", "pack/").json() == twelve_towns()


@pytest.mark.parametrize(
    ("cities", "taken", "headline"),
    [
        (["t1"], ["t1"], "The Reds win the campaign Blueland has not held."),
        (["t1", "t6"], ["t1"], "The Blues win the campaign Blueland has held."),
        ([], ["t1", "t2", "t3", "t4", "t5"], "The Blues win the campaign Blueland has held."),
        ([], ["t1", "t2", "t3", "t4", "t5", "t6"], "The Reds win the campaign Blueland has not held."),
    ],
)
def test_a_lone_invader_wins_only_with_more_than_half_the_cities_or_else_the_towns(
    found, client_for, cities, taken, headline
):
    pack = twelve_towns()
    for town in pack["towns"]:
        town["rank"] = "city" if town["id"] in cities else "town"
    club = found(pack=pack, cast=CAST)
    club.do("red", "jump_off", town="t0")
    for town in taken:
        club.do("umpire", "set_pin", town=town, holder="2-red", reason="Fought last week")
    club.do("umpire", "end_campaign", bound=1)
    assert headline in words_of(client_for("red").get(f"{club.page}result/"))


def test_the_calculator_and_the_rules_are_the_packs_own(found, client_for):
    pack = twelve_towns(4) | {"points": 24}
    pack["awards"] = [{**pack["awards"][0], "rolls": [1, 6]}]
    put(pack, "scoring.bands.0.margin", 3)
    club = found(pack=pack, cast=CAST)
    rules = words_of(client_for("red").get(f"{club.page}rules/"))
    for said in ("The Reds, Greens, Greys and Golds invade, and race", "which is 24 unless", "a d6.", "0–2 Tie"):
        assert said in rules
    assert "Gold field force" in client_for("red").get(f"{club.page}calculators/force-list/").text
    units = [{"name": "Duke", "category": "hq"}, {"name": "Pikes", "category": "core", "points": 6}]
    assert club.post("red", "calculators/force-list/", group="red_force", allowance=24, units=units).json()["legal"]


def test_a_saved_pack_is_offered_with_its_own_house_rules_and_editing_it_changes_no_campaign(member, client_for):
    draft, client = drafts.create(member("umpire"), twelve_towns() | {"points": 500}), client_for("umpire")
    address = f"{draft.get_absolute_url()}start/"
    assert address in client.get("/new/").text
    rules = client.get(address).context["rules"]
    assert (rules["points"].initial, rules["map"].initial) == (500, "main")
    assert not {"negation_costs_pin", "winner_by", "mechanised"} & set(rules.fields)
    typed = {field.html_name: field.initial for field in rules if field.initial}
    assert client.post(address, {"name": "Autumn", "dice": "server", **typed}).status_code == 302
    before = [client.get(f"/api/v1/campaigns/autumn/{part}").text for part in ("", "pack/", "map.svg")]
    drafts.change(draft, 1, "Spoil it", lambda document: document.update(name="Other", towns=[]))
    assert client.get(address).url == draft.get_absolute_url()
    client.post(f"{draft.get_absolute_url()}delete/")
    assert [client.get(f"/api/v1/campaigns/autumn/{part}").text for part in ("", "pack/", "map.svg")] == before


def test_polands_pack_can_be_sent_back(api_for):
    api = api_for("umpire")
    reply = start(api, pack=api.get("/api/v1/scenarios/poland-1939/pack/").json(), house_rules={"map": "full"})
    assert (reply.status_code, reply.json()["pack_name"]) == (201, "Poland 1939")


def test_a_pack_that_is_not_fit_starts_nothing_and_says_where(api_for, member):
    api, pack = api_for("umpire"), twelve_towns()
    others = drafts.create(member("other"), pack)
    assert start(api, saved_pack=others.pk).status_code == 404
    assert start(api, scenario="groza-1941", pack=pack).status_code == 422
    assert [start(api, pack=wrong).status_code for wrong in ({}, [], "x", 7)] == [422] * 4
    assert "2,001 towns, and the most is 2,000" in start(api, pack=many_towns(2001)).json()["detail"]
    put(pack, "awards.1.rolls", [30, 45])
    assert start(api, pack=pack).json()["errors"] == [
        {"field": "pack.awards.0.rolls", "detail": "The award table has a gap: no row is for 26–29 on the d100."}
    ]
    assert not Campaign.objects.exists()


def test_one_key_with_two_packs_starts_two_campaigns(api_for):
    api = api_for("umpire")
    sent = [{"name": "Autumn", "pack": twelve_towns(count)} for count in (1, 1, 2)]
    slugs = [api.post("/api/v1/campaigns/", each, headers={"Idempotency-Key": "k"}).json()["slug"] for each in sent]
    assert slugs[0] == slugs[1] != slugs[2]
