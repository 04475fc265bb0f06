"""The names that clients rely on, through the REST API and the Python API."""

import pytest

import maproom
from scenarios.conquest.packs import PRESETS
from tests.conquest.club import valley
from tests.scenarios.cases import part

SIDES = {"two-sided-front": ("allies", "axis"), "hex-empires": ("red", "blue"), "ladder": ("red", "blue")}
MAPS = ("map.svg", "map.png", "map.geojson", "map.svg?bound=0")


def cast_for(preset):
    return dict(zip(("orcs", "elves"), SIDES.get(preset, (None, None)), strict=True))


@pytest.mark.quick
def test_a_battle_and_its_close_have_the_promised_shape(found):
    club = found(cast={"r1": "red", "b1": "blue"})
    club.do("r1", "book", attacker="r1", defender="b1", place="cross")
    club.do("b1", "report", battle=1, winner="attacker")
    club.do("r1", "confirm", battle=1)
    club.work()
    state = club.state("r1")
    promised = {
        "sides": {"id": "red", "score": 3, "counters": {"gold": 0}},
        "people": {"player": "r1", "side": "red", "played": 1, "won": 1, "drawn": 0, "lost": 0}
        | {"counters": {"league": 3}},
        "places": {"id": "red-home", "kind": "city", "holder": "red"},
        "provisional": {"place": "cross", "side": "red"},
        "battles": {"id": 1, "attacker": "r1", "defender": "b1", "place": "cross", "status": "resolved"}
        | {"allowance": {"attacker": 1000, "defender": 1000}, "winner": "attacker"},
    }  # fmt: skip
    assert part({name: state[name][0] for name in promised}, promised) == promised
    assert (state["bound"], state["ended"], state["winners"], club.holders()["cross"]) == (1, False, [], None)
    state = club.do("umpire", "close_bound", bound=1)
    assert (state["bound"], state["battles"], state["provisional"], club.holders()["cross"]) == (2, [], [], "red")
    club.do("umpire", "adjust", counter="gold", side="red", by=5, reason="A gift")
    club.do("umpire", "adjust", counter="league", player="b1", by=2, reason="A gift")
    club.do("umpire", "amend", battle=1, winner=None, reason="A draw after all")
    assert (club.counter("gold")["red"], club.counter("league")) == (5, {"r1": 1, "b1": 3})


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_starts_and_so_does_its_pack_and_only_a_map_is_drawn(found, client_for, preset):
    club = found(preset=preset, cast={})
    for username, side in cast_for(preset).items():
        club.api(username)
        assert club.post("umpire", "players/", username=username, **{"side": side} if side else {}).status_code == 201
    pack = club.get("orcs", "pack/").json()
    assert [(x["id"], x["kind"]) for x in pack["places"]] == [(x["id"], x["kind"]) for x in club.state()["places"]]
    assert {type(x["home"]) for x in pack["places"]} <= {bool}
    assert {len(link) for link in pack["links"]} <= {2}
    again = club.api("umpire").post("/api/v1/campaigns/", {"name": "Again", "pack": pack})
    assert (again.status_code, again.json()["scenario"]) == (201, "conquest")

    club.fight("orcs", "elves")
    club.close()
    drawn = preset in ("two-sided-front", "hex-empires")
    assert {club.get("orcs", each).status_code for each in MAPS} == {200 if drawn else 404}
    assert club.get("orcs", "replay.gif").status_code == (202 if drawn else 404)
    assert client_for("orcs").get(club.page + "overlay/").status_code == (200 if drawn else 404)
    assert ("map.png" in client_for("orcs").get(club.page + "downloads/").text) == drawn
    assert "orcs" in club.get("orcs", "standings.csv").text and "orcs" in club.get("orcs", "battles.csv").text


def test_a_refusal_names_its_rule_and_its_field_and_changes_nothing(club):
    club.book()
    head, pair = club.campaign.head, {"attacker": "red", "defender": "blue"}
    for who, sent, status, rule, field in [
        ("red", {"type": "book", **pair, "place": "marsh"}, 409, "Q4", "place"),
        ("red", {"type": "book", **pair, "place": "atlantis"}, 422, "Q4", "place"),
        ("green", {"type": "book", **pair}, 403, "Q4", None),
        ("red", {"type": "report", "battle": 1, "winner": "attacker", "result": "rout"}, 422, "Q6", "result"),
        ("red", {"type": "report", "battle": 1, "winner": "red"}, 422, None, "winner"),
        ("red", {"type": "report", "battle": 1}, 422, None, "winner"),
        ("red", {"type": "buy", "purchase": "dragon"}, 422, "Q10", "purchase"),
        ("red", {"type": "enter_roll", "value": 3}, 409, "Q11", None),
        ("red", {"type": "adjust", "counter": "gold", "side": "red", "by": 1, "reason": "Mine"}, 403, "Q14", None),
        ("umpire", {"type": "adjust", "counter": "gold", "side": "red", "by": 1.5, "reason": "Half"}, 422, None, "by"),
        ("umpire", {"type": "amend", "battle": 1, "winner": None, "reason": "Early"}, 409, "Q15", None),
    ]:
        reply = club.post(who, "actions/", **sent)
        fields = [each["field"] for each in reply.json().get("errors", ())]
        assert (reply.status_code, reply.json().get("rule"), fields) == (status, rule, [field or ""]), sent
    assert club.campaign.head == head


def test_table_dice_are_entered_late_and_corrected(found):
    club = found(pack=valley(kinds={"mine": {"income": {"gold": "2d6x10"}}}), dice="table")
    [owed] = club.close()["throws"]
    assert (owed["dice"], owed["players"]) == ("2d6", ["blue"])
    club.fight(place="pit")
    club.do("blue", "enter_roll", value=12)
    assert [(roll["key"], roll["value"]) for roll in club.everything("red", "rolls/")] == [(owed["key"], 12)]
    club.do("umpire", "amend_roll", key=owed["key"], value=2, reason="Mistyped")
    assert (club.counter("gold")["blue"], club.everything("red", "rolls/")[0]["value"]) == (20, 2)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_python_api_plays_each_preset(preset):
    def played():
        game = maproom.new_game("conquest", preset=preset, seed=1)
        for username, side in cast_for(preset).items():
            game.enlist(username, side)
        game.act("orcs", {"type": "already_played", "attacker": "orcs", "defender": "elves", "winner": "attacker"})
        game.act("umpire", {"type": "close_bound", "bound": 1})
        return game

    game = played()
    assert game.log() == played().log()
    game.act("umpire", {"type": "amend", "battle": 1, "winner": "defender", "reason": "The wrong way round"})
    assert [(each["won"], each["lost"]) for each in game.state()["people"]] == [(0, 1), (1, 0)]
    assert [battle["winner"] for battle in game.battles()] == ["defender"]
    with pytest.raises(maproom.Refusal) as refusal:
        game.act("orcs", {"type": "buy", "purchase": "dragon"})
    assert refusal.value.rule == "Q10"
