"""The campaigns that `freeze.py` writes: one for each format that is new or has changed since the last folder."""

import io

from campaign.files import map_pictures
from campaign.game.reading import read
from campaign.workshop import drafts
from scenarios.conquest.authoring import amending
from scenarios.conquest.packs import PRESETS
from tests.scenarios.conquest import clubs, packs
from tests.transfer.games import MARKER, jpeg, mid_game

SETTINGS = {"public": True, "house_rules": {"force_lists": True}}


def on_a_picture():
    """Return a conquest's pack that uses every mechanism."""
    pack = packs.pack("marches").model_dump(mode="json") | {"name": "Żuławy", "map": "points"}
    pack["backdrop"]["picture"] = map_pictures.keep(io.BytesIO(jpeg("teal"))).model_dump()
    for at, place in enumerate(pack["places"]):
        place.update(x=8 + at % 4 * 16, y=8 + at // 4 * 16)
    return pack


def played(found, draft):
    """Yield each campaign with the name of its files."""
    for preset in PRESETS:
        yield f"conquest-{preset}", _mid_conquest(clubs.start(found, preset, 2, **SETTINGS)[0])
    cast = {"guards": "red", "lancers": "blue"}
    club = _mid_conquest(found(name="Own pack", scenario="conquest", saved_pack=draft.pk, cast=cast, **SETTINGS))
    unapplied = drafts.of_campaign(draft.owner, club.campaign.pk, amending.base(read(club.slug, draft.owner).state))
    drafts.change(unapplied, unapplied.revision, "Rename", lambda pack: pack.update(name="The Werder"))
    yield "conquest-own-pack", club

    club = mid_game(found(name="Poland", public=True))
    club.do("umpire", "add_award", name="Painted army", text="Every base done", bonus=25, reason="As we agreed")
    club.do("umpire", "grant_award", command="3-soviet", kind="own.1", reason="It is finished")
    club.work()
    yield "poland-1939", club


def _mid_conquest(club):
    """Play two rounds, with a change of pack between them and a correction across it, and book a third."""

    def terms(attacker, defender):
        state = club.state(attacker)
        theirs = next(each["side"] for each in state["people"] if each["player"] == defender)
        holders = {place["id"]: place["holder"] for place in state["places"]}
        stake = next((place for place in state["targets"] if holders[place] in (None, theirs)), None)
        return {"attacker": attacker, "defender": defender, "place": stake}

    def play_round(attacker, defender):
        club.do(attacker, "already_played", **terms(attacker, defender), winner="attacker")
        club.do(defender, "confirm", battle=club.state()["battles"][-1]["id"])
        club.close()
        club.work()

    play_round("guards", "lancers")
    pack = club.get("umpire", "pack/").json()
    pack["counters"].append({"id": "honours", "name": "honours", "of": "player", "start": 1, "by_umpire": True})
    pack["results"][0]["winner"]["honours"] = 2
    effect = {"do": "next_battle", "points": 50}
    pack["purchases"].append({"id": "banner", "name": "Banners", "counter": "honours", "cost": 3, "effect": effect})
    club.do("umpire", "change_pack", pack=pack, reason="By popular demand")
    play_round("lancers", "guards")
    club.do("lancers", "buy", purchase="banner")
    club.do("umpire", "amend", battle=1, winner="defender", reason="The wrong way round")
    club.work()
    club.do("guards", "book", **terms("guards", "lancers"))
    club.do("guards", "save_list", battle=3, units=[{"name": MARKER, "points": 50}])
    club.work()
    return club
