"""Boards of equal sides, and situations such as a club would have on them."""

from functools import cache
from random import Random

from campaign.maps import survey
from scenarios.conquest.hexes import hex_map
from scenarios.conquest.normandy import normandy
from scenarios.core.maps import STOCK_SIDES, Backdrop, Board, Feature, Mark, Side, Situation, Town


def side(side_id, colour, shape, name=None):
    name = name or side_id.title()
    return Side(id=side_id, name=name, adjective=name, people=name, colour=colour, shape=shape)


SIDES = [side(*each) for each in STOCK_SIDES]


@cache
def ground(name):
    """A board, its layout, its places and its sides. `name` is "normandy", or the sides and size of a map of hexes."""
    if name == "normandy":
        made, sides = normandy(), [side("allies", "#1c5fb0", "circle"), side("axis", "#b8281f", "square")]
        backdrop = Backdrop(countries=made["land"], **{key: made[key] for key in ("rivers", "seas", "frame", "credit")})
    else:
        sides, backdrop = SIDES[: name[0]], Backdrop()
        made = hex_map([each.id for each in sides], 1, *name[1:])
    towns = [
        Town(
            **{key: value for key, value in place.items() if key in Town.model_fields},
            rank="city" if place["kind"] == "city" else "town",
        )
        for place in made["places"]
    ]
    board = Board(towns=towns, links=made["links"], backdrop=backdrop, hexes=name != "normandy")
    return board, survey(board), made["places"], sides


def played(name, rounds=2):
    """Each side takes a place a round. Its last is provisional or a battle, and the viewer is the first side."""
    board, _layout, places, sides = ground(name)
    chance = Random(1)
    holders = {place["id"]: place["holder"] for place in places if place["holder"]}
    closed = {place["id"] for place in places if place["home"]}

    def reach(side):
        pairs = ((town, held) for held in holders if holders[held] == side for town in sorted(board.neighbours[held]))
        return {town: held for town, held in pairs if holders.get(town) != side and town not in closed}

    for each in sides * rounds:
        if free := [town for town in reach(each.id) if town not in holders]:
            holders[chance.choice(free)] = each.id
    latest = []
    for each in sides if rounds else ():
        town, origin = chance.choice(list(reach(each.id).items()))
        latest.append(Mark(town=town, side=each.id, label=each.name, origin=origin))
        closed.add(town)
    return Situation(
        bound=rounds + 1,
        sides=sides,
        pins=[Mark(town=town, side=holder, label=holder.title()) for town, holder in holders.items()],
        provisional=latest[::2],
        battles=latest[1::2],
        features=[
            Feature(town=p["id"], symbol=p["kind"].replace("open", "plain"), name=p["kind"].title(), home=p["home"])
            for p in places
        ],
        targets=list(reach(sides[0].id)),
        place_word="place",
        bound_word="round",
        place_pages="places",
    )
