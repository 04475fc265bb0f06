"""Ways round the site that between them pass every template."""

from random import Random

from scenarios.core.presentation import Offer
from tests.accessibility.gallery import is_page, kind_of
from tests.http.table import rows
from tests.http.world import undone
from tests.scenarios.profiles import profile_of
from tests.scenarios.random_player import fill


def play_through(gallery, club, clients, moves, further=0, without=()):
    """Plays at random, then for `further` moves does only what is due, and then ends the game.

    `without` names the campaign's pages that are not visited.
    """
    chance, profile, done, asked = Random(1), profile_of(club.campaign.scenario), set(), set()
    without = tuple(club.page + each for each in without)
    for move in range(2 * moves + further):
        club.drain()
        views = {who: club.get(who).json() for who in clients}
        for who, view in views.items():
            _look_if_new(gallery, club, clients[who], view, who, asked, without)
        if move in (0, moves - 1) or club.campaign.ended:
            look_round(gallery, club, list(clients.values())[:2], without)
        if club.campaign.ended:
            return
        offers = [(who, offer) for who, view in views.items() for offer in view["offers"]]
        endings = [each for each in offers if each[1]["action"]["type"] in profile.endings]
        due = [(who, offer) for who, offer in offers if offer["action"]["type"] in _types(views[who]["todo"])]
        others = [each for each in offers if each not in endings]
        offers = ([] if move < moves else due if move < moves + further else endings) or others or endings
        # What has not been done yet comes first.
        types = [offer["action"]["type"] for _who, offer in offers]
        weights = [profile.eagerness.get(each, 1) * (1 if each in done else 8) / types.count(each) for each in types]
        [(who, offer)] = chance.choices(offers, weights)
        done.add(offer["action"]["type"])
        reply = club.api(who).post(club.url + "actions/", fill(Offer(**offer), chance))
        assert reply.status_code == 200, reply.content


def _types(items):
    return {each["type"] for each in items}


def _look_if_new(gallery, club, client, view, who, asked, without):
    """At his pages, when he is asked or offered something for the first time."""
    now = {(who, "due", type) for type in _types(view["todo"])}
    now |= {(who, "offered", type) for type in _types(each["action"] for each in view["offers"])}
    if not now <= asked:
        asked |= now
        for link in dict.fromkeys(["", *(each["link"].partition("#")[0] for each in view["todo"])]):
            for onward in gallery.look(client, club.page + link):
                # Some pages are only there, and only linked to, while a step is due.
                if not is_page(onward, within=club.page) or onward.startswith(without):
                    continue
                if (kind := (who, kind_of(onward))) not in asked:
                    asked.add(kind)
                    gallery.look(client, onward)


def look_round(gallery, club, clients, without):
    for client in clients:
        gallery.wander(client, club.page, within=club.page, without=without)


def by_the_access_tables(gallery, world, tables):
    """Each row that is not the API's, as someone who is let in. Every route has a row there."""
    for row in rows(tables, world.items):
        if not row.api:
            for role in [each for each in ("player", "umpire", "owner") if row.lets_in(each, public=False)][:2]:
                with undone():
                    gallery.add(world.client, row.address, world.send(row, role), row.method)
