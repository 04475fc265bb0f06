import pytest
from drf_spectacular.validation import validate_schema

from tests.support.club import figures

pytestmark = pytest.mark.quick
NEW = {"name": "Autumn", "scenario": "poland-1939"}


def only(found, *fields):
    return [{field: each[field] for field in fields} for each in found]


@pytest.mark.both_databases
def test_a_battle_is_shown_in_the_published_shape(found):
    club = found(dice="table")
    battle = club.book()
    invader = {"destroyed": 180, "ground": 2, "enemy_hq": False}
    club.do("german", "report", battle=battle, invader=invader, pole={"destroyed": 120, "ground": 1})
    assert club.send("pole", "confirm", battle=battle).json()["pending"] is True
    club.work()
    club.do("german", "enter_roll", value=47)

    document = club.get("german").json()
    state = document["state"]
    assert only([document], "slug", "name", "scenario", "pending") == [{**NEW, "slug": "autumn", "pending": False}]
    assert only(state["commands"][:2], "player", "side", "stance") == [
        {"player": "german", "side": "german", "stance": "blitzkrieg"},
        {"player": "german", "side": "polish", "stance": None},
    ]
    assert only(state["commands"][0]["awards"], "kind") == [{"kind": "plus_50"}]
    assert {"town": "mlawa", "side": "german", "player": "german"} in state["pins"]
    assert {"town": "lodz", "side": "polish", "player": None} in state["pins"]
    assert state["provisional"] == [{"town": "plock", "side": "german", "player": "german"}]
    expected = {
        **{"id": 1, "kind": "attack", "town": "plock", "invader": "german", "pole": "pole", "status": "resolved"},
        **{"allowance": {"invader": 1000, "pole": 600}, "score": {"invader": 280, "pole": 170}},
        **{"winner": "invader", "outcome": "victory", "rolls": [47]},
    }
    assert only(state["battles"], *expected) == [expected]
    assert club.everything("german", "battles/") == state["battles"] == [club.get("german", "battles/1/").json()]


def test_the_pack_and_the_scenarios_need_no_login(client):
    assert only(client.get("/api/v1/scenarios/").json()[:1], "id", "name") == [
        {"id": "poland-1939", "name": "Poland 1939"}
    ]
    pack = client.get("/api/v1/scenarios/poland-1939/pack/").json()
    assert (len(pack["towns"]), len(pack["awards"]), len(pack["maps"]["club"]["links"])) == (153, 15, 142)
    assert client.get("/api/v1/scenarios/normandy/pack/").status_code == 404


@pytest.mark.slow
def test_the_openapi_document_is_valid_and_describes_every_action(client, capsys):
    document = client.get("/api/v1/schema/").json()
    validate_schema(document)
    assert capsys.readouterr().err == ""
    shapes = document["components"]["schemas"]
    assert {"$ref": "#/components/schemas/Negate"} in shapes["Action"]["anyOf"]
    assert shapes["Book"]["properties"]["invader"]["type"] == "string"
    wanted = {ref.partition('"')[0] for ref in client.get("/api/v1/schema/").text.split("#/components/schemas/")[1:]}
    assert wanted <= set(shapes)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 81}, "name"),
        ({"name": "a\x00b"}, "name"),
        ({"name": "\u200b"}, "name"),
        ({"house_rules": {"points": True}}, "house_rules.points"),
        ({"scenario": "normandy"}, "scenario"),
        ({"dice": "loaded"}, "dice"),
        ({"house_rules": {"map": "moon"}}, "house_rules.map"),
        ({"house_rules": {"points": 0}}, "house_rules.points"),
        ({"house_rules": {"pionts": 500}}, "house_rules.pionts"),
    ],
)
@pytest.mark.both_databases
def test_a_bad_campaign_is_refused_by_its_field(api_for, change, field):
    api = api_for("umpire")
    reply = api.post("/api/v1/campaigns/", NEW | change)
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, field)
    assert api.get("/api/v1/campaigns/").json() == {"results": [], "next": None}


@pytest.mark.both_databases
def test_names_need_not_be_unique_or_latin(found):
    slugs = [found(name=name, cast={}).slug for name in ("Łódź", "Łódź", "Жуков", "Конев", "Sample")]
    assert slugs[0] == "lodz"
    assert len(set(slugs)) == 5
    assert "sample" not in slugs


@pytest.mark.both_databases
def test_one_key_starts_one_campaign(api_for):
    api = api_for("umpire")
    first, again = (api.post("/api/v1/campaigns/", NEW, headers={"Idempotency-Key": "a"}) for _ in range(2))
    assert first.json()["slug"] == again.json()["slug"]
    assert len(api.get("/api/v1/campaigns/").json()["results"]) == 1


@pytest.mark.parametrize("path", ["", "battles/", "battles/1/", "log/", "rolls/", "map.svg", "map.geojson"])
def test_only_a_public_campaign_is_read_by_outsiders(found, path):
    private, public = found(), found(public=True)
    private.book(), public.book()
    assert [private.get(who, path).status_code for who in (None, "stranger", "pole")] == [404, 404, 200]
    assert [public.get(who, path).status_code for who in (None, "stranger")] == [200, 200]
    assert only(private.api("stranger").get("/api/v1/campaigns/").json()["results"], "slug") == [{"slug": public.slug}]


def test_who_may_write(found, api_for):
    club, action = found(public=True), {"type": "jump_off", "town": "mlawa"}
    assert club.post(None, "actions/", **action).status_code == 401
    assert club.post("stranger", "actions/", **action).status_code == 403
    assert api_for("german", may_write=False).post(club.url + "actions/", action).status_code == 403
    assert club.post("soviet", "actions/", **action, player="german").status_code == 403
    assert club.post("german", "players/", username="stranger", side="german").status_code == 403
    assert club.post("german", "invitation/").status_code == 403
    assert club.post("umpire", "actions/", **action, player="german").status_code == 200


@pytest.mark.parametrize(
    ("action", "status", "rule", "words"),
    [
        ({"invader": {"ground": 3}, "pole": {"ground": 2}}, 422, "P12", "has 4 quarters, but the two sides hold 5"),
        (figures(601), 422, "P12", "cannot have lost 601 points: they had 600 at most"),
        (figures(-1), 422, None, "invader.destroyed: -1 is too low"),
        (figures("many"), 422, None, "“many” is not a whole number"),
        (figures(True), 422, None, "Give a whole number"),
        (figures(10**30), 422, None, "too high"),
        ({**figures(), "battle": 9}, 404, None, "There is no battle 9"),
        ({**figures(), "revision": 7}, 409, "P3", "has changed since"),
        ({"invader": {}}, 422, None, "pole: This is needed"),
        ({**figures(), "type": "resolve"}, 422, None, "There is no such action"),
        ({**figures(), "type": ["report"]}, 422, None, "There is no such action"),
    ],
)
@pytest.mark.both_databases
def test_a_bad_report_is_refused_in_words(club, action, status, rule, words):
    club.book()
    before = club.get("german").json()
    reply = club.post("german", "actions/", **{"type": "report", "battle": 1} | action)
    assert (reply.status_code, reply["Content-Type"]) == (status, "application/problem+json")
    assert reply.json()["rule"] == rule
    assert words in reply.json()["detail"]
    assert club.get("german").json() == before


@pytest.mark.parametrize("body", ["[]", "null", '"report"', "{", '{"type": "jump_off", "player": "\\ud800"}'])
def test_a_body_that_is_no_action_is_refused(club, body):
    assert club.api("german").post(club.url + "actions/", body, content_type="application/json").status_code == 422


def test_a_poll_is_answered_304_until_something_changes(club):
    tag = club.get("pole")["ETag"]
    assert club.get("pole", headers={"If-None-Match": tag}).status_code == 304
    assert club.get("pole", headers={"If-None-Match": f"W/{tag}"}).status_code == 304
    club.do("german", "jump_off", town="mlawa")
    assert club.get("pole", headers={"If-None-Match": tag}).status_code == 200


@pytest.mark.both_databases
def test_a_past_bound_is_shown_as_it_closed(club):
    club.fight()
    club.close()
    club.fight(start=None, town="kutno")
    club.close()

    def german_pins(bound):
        pins = club.get("pole", f"?bound={bound}").json()["state"]["pins"]
        features = club.get("pole", f"map.geojson?bound={bound}").json()["features"]
        towns = {pin["town"] for pin in pins if pin["side"] == "german"}
        assert towns == {each["properties"]["town"] for each in features if each["properties"]["side"] == "german"}
        return towns

    assert [german_pins(bound) for bound in (0, 1, 2)] == [set(), {"mlawa", "plock"}, {"mlawa", "plock", "kutno"}]
    assert only(club.get("pole", "?bound=1").json()["state"]["battles"], "town") == [{"town": "plock"}]
    assert [club.get("pole", f"?bound={bad}").status_code for bad in (4, -1, "x")] == [404, 422, 422]


@pytest.mark.parametrize(("path", "kind"), [("map.svg", "image/svg+xml"), ("map.geojson", "application/geo+json")])
def test_a_client_may_ask_for_a_map_by_its_own_type(club, path, kind):
    reply = club.get("pole", path, headers={"Accept": kind})
    assert (reply.status_code, reply["Content-Type"]) == (200, kind)


def test_a_preview_tells_and_stores_nothing(club):
    battle = club.book()
    club.do("german", "report", battle=battle, **figures(100))
    before = club.get("umpire").json()
    changes = club.post("umpire", "actions/?preview=true", type="close_bound", bound=1).json()["changes"]
    assert "Płock falls to Third Army." in changes
    assert club.post("umpire", "actions/?preview=yes", type="close_bound", bound=1).status_code == 422
    assert club.get("umpire").json() == before
    assert club.everything("umpire", "rolls/") == []


@pytest.mark.both_databases
def test_listings_give_each_item_once_while_more_are_added(club, monkeypatch):
    monkeypatch.setattr("campaign.http.rest.base.PAGE_SIZE", 2)
    club.both_invaders_win()
    club.close()
    club.fight(start=None, town="kutno")
    firsts = {path: club.get("pole", path).json() for path in ("battles/", "log/")}
    cursor = club.get("pole").json()["log_cursor"]
    club.fight("soviet", None, "kowel")
    club.close()
    for path, first in firsts.items():
        rest = club.everything("pole", path + first["next"].partition(path)[2])
        assert first["results"] + rest == club.everything("pole", path)
    assert [battle["id"] for battle in club.everything("pole", "battles/")] == [1, 2, 3, 4]
    assert club.everything("pole", f"log/?cursor={cursor}")[0]["text"].endswith("at Kowel")
    assert club.get("pole", "log/?cursor=%00").status_code == 422


@pytest.mark.both_databases
def test_members_join_by_invitation_and_claim_kept_places(club):
    code = club.post("umpire", "invitation/").json()["code"]
    joined = club.api("latecomer").post(f"/api/v1/invitations/{code}/", {"side": "soviet", "title": "Fifth Army"})
    assert joined.json()["players"][-1]["titles"]["soviet"] == "Fifth Army"

    kept = club.post("umpire", "players/", name="Tenth Army's player", side="german").json()["players"][-1]
    club.do("umpire", "jump_off", town="wielun", player=kept["username"])
    code = club.post("umpire", f"invitation/?player=%23{kept['username'][1:]}").json()["code"]
    assert club.api("german").post(f"/api/v1/invitations/{code}/", {}).status_code == 409
    claimed = club.api("claimant").post(f"/api/v1/invitations/{code}/", {}).json()
    assert {"town": "wielun", "side": "german", "player": "claimant"} in claimed["state"]["pins"]
    assert club.api("another").post(f"/api/v1/invitations/{code}/", {}).status_code == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"username": "nobody", "side": "german"}, 422),
        ({"username": "stranger", "side": "french"}, 422),
        ({"username": "GERMAN", "side": "soviet"}, 409),
        ({"username": "stranger", "side": "german", "title": "third army"}, 409),
    ],
)
@pytest.mark.both_databases
def test_a_refused_player_leaves_no_place_behind(club, member, body, status):
    member("stranger")
    assert club.post("umpire", "players/", **body).status_code == status
    assert len(club.get("umpire").json()["players"]) == 4
