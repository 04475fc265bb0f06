from functools import partial

from tests.scenarios.conquest import conquest_invariants, packs, unoffered
from tests.scenarios.profiles import Profile, Run


def run(seed, pack, **more):
    return Run(seed, pack=partial(packs.pack, pack), **{"unoffered": 0.5, "moves": 70} | more)


PROFILE = Profile(
    runs=(
        run(1, "hex-empires", players=5),
        run(8, "marches", players=5, table_dice=True, moves=150, house_rules={"force_lists": True}),
        run(3, "two-sided-front"),
        run(4, "territory-cards", players=5, table_dice=True),
        run(5, "ladder"),
        run(6, "league"),
        run(7, "free-for-all", players=5),
    ),
    eagerness={
        "close_bound": 0.35,
        "cancel": 0.3,
        "dispute": 0.4,
        "save_list": 0.3,
        "book": 0.15,
        "already_played": 0.15,
        "report": 0.5,
        "challenge": 0.4,
        "leave": 0.02,
        "change_side": 0.15,
    },
    endings=("end_campaign",),
    # Only the sweep sends this, and test_season.py reaches it.
    never_offered=frozenset({"seat_partners"}),
    never_reached=frozenset({"player_returned"}),
    page_items={
        "battles": ["1", "2", "3"],
        "places": ["caen", "utah"],
        "sides": ["allies", "axis"],
        "people": ["2", "3"],
        "rulings": ["counter", "place", "grant"],
    },
    draw_unoffered=unoffered.draw,
    check_step=conquest_invariants.check_step,
    check_preview=conquest_invariants.check_preview,
)
