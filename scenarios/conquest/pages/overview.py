"""How the campaign stands, for the front page, the wall and the gazette. Each shape of campaign has its own part."""

from typing import Any, Literal

from scenarios.conquest import board, phrases
from scenarios.conquest.pack import ConquestPack, in_use
from scenarios.conquest.play import ground, standings
from scenarios.conquest.state import Fight, State, of_player, of_side
from scenarios.conquest.views import campaign_view
from scenarios.core.people import Names, Viewer

Shape = Literal["map", "ladder", "cards", "league"]


def shape_of(pack: ConquestPack) -> Shape:
    return "map" if pack.map != "none" else "ladder" if pack.front else "cards" if pack.places else "league"


def gives(state: State, place: str) -> list[str]:
    """Return what a place gives its holder, besides its value, as short sentences."""
    return phrases.gives(state.pack, state.kind_of(place))


def place_rows(state: State, ids: list[str], viewer: Viewer) -> list[dict[str, Any]]:
    looks = {side: phrases.side_look(state, side, viewer.names) for side in state.sides}
    targets, staked = set(board.targets_of(state, viewer.player)), ground.staked(state)
    return [
        {
            "id": id,
            "name": state.place[id].name,
            "home": state.place[id].home,
            "kind": state.kind_of(id),
            "gives": gives(state, id),
            "holder": looks.get(state.holders.get(id, "")),
            "taker": looks.get(state.provisional.get(id, "")),
            "battle": id in staked
            and {"id": staked[id].id, "versus": phrases.versus(Fight.of(staked[id]), viewer.names)},
            "target": id in targets,
        }
        for id in ids
    ]


def side_rows(state: State, names: Names) -> list[dict[str, Any]]:
    """Return the sides, best first. Where every player is one, a row has his record and his counters too."""
    people = {each.side: each for each in campaign_view.person_standings(state, names)} if state.pack.solo else {}
    ranked = sorted(campaign_view.side_standings(state, names), key=lambda each: each.rank)
    best = max([1, *(each.score for each in ranked)])
    return [
        {
            **dict(each),
            "look": phrases.side_look(state, each.id, names),
            "link": phrases.owner_link(state, of_side(each.id)),
            "person": people.get(each.id),
            "counters": each.counters | (people[each.id].counters if people else {}),
            "share": max(0, 100 * each.score // best),
        }
        for each in ranked
    ]


def stood_in(sides: list[dict[str, Any]]) -> str:
    """Return the wins of each player whose side has not the same as his record, since a stand-in's go to the side."""
    differing = (side for side in sides if side["person"] and side["person"].won != side["wins"])
    return ", ".join(f"{side['name']} {side['wins']}" for side in differing)


def person_rows(state: State, names: Names) -> list[dict[str, Any]]:
    """Return each person, those with the most of the first counter and then the most wins first."""
    people = campaign_view.person_standings(state, names)
    people.sort(key=lambda each: (-next(iter(each.counters.values()), 0), -each.won, -each.drawn, each.lost))
    return [
        {
            **dict(each),
            "look": phrases.side_look(state, each.side, names),
            "link": phrases.owner_link(state, of_player(each.number)),
        }
        for each in people
    ]


def _ladder(state: State, viewer: Viewer) -> dict[str, Any]:
    # The state at a close still has the round's wins, but the front has moved already.
    settled = len(state.scores) >= state.bound
    wins, moves = ground.wins_tonight(state), {} if settled else ground.changing_hands(state)
    looks = {side: phrases.side_look(state, side, viewer.names) for side in state.sides}
    aims = {} if settled else {side: ground.next_on_front(state, side) for side in state.sides}
    return {
        "tug": [(looks[side], wins[side]) for side in state.sides],
        "rungs": [
            row
            | {
                "taker": looks.get(moves.get(row["id"], "")),
                "aimed_at_by": [looks[side] for side, aim in aims.items() if aim == row["id"]],
            }
            for row in place_rows(state, ground.in_play(state), viewer)
        ],
    }


def _cards(state: State, sides: list[dict[str, Any]], viewer: Viewer) -> dict[str, Any]:
    held: dict[str | None, list[dict[str, Any]]] = {}
    for card in place_rows(state, ground.in_play(state), viewer):
        held.setdefault(state.holders.get(card["id"]), []).append(card)
    own = state.people[viewer.player].side if viewer.player in state.people else None
    hands = [{**side, "own": side["id"] == own, "cards": held.get(side["id"], [])} for side in sides]
    return {"hands": sorted(hands, key=lambda hand: not hand["own"]), "deck": held.get(None, [])}


def _league(state: State) -> dict[str, Any]:
    """Return the season's rounds with their points, or the six around this one if it has more."""
    last = max(state.bound, min(state.rules.last_round or state.bound + 5, max(6, state.bound + 3)))
    return {"rounds": [(each, state.pack.points_in(each)) for each in range(max(1, last - 5), last + 1)]}


def overview(state: State, viewer: Viewer) -> dict[str, Any]:
    """Return the context of templates/conquest/parts/ for the campaign's shape."""
    pack, names, shape = state.pack, viewer.names, shape_of(state.pack)
    sides = side_rows(state, names)
    shared = {
        "shape": shape,
        "pack": pack,
        "words": pack.words,
        "sides": sides,
        "stood_in": stood_in(sides),
        "side_counters": [each for each in in_use(pack.counters) if pack.solo or each.of == "side"],
        "ending": state.ended and phrases.victory(state, standings.winners(state), names),
    }
    if shape == "map":
        return shared | {"situation": board.situation(state, viewer)}
    if shape == "league":
        return shared | _league(state)
    return shared | (_ladder(state, viewer) if shape == "ladder" else _cards(state, sides, viewer))
