"""Random changes to every part of a running conquest's pack. The rules may refuse any of them."""

from tests.scenarios.conquest import unoffered

NAMED = ("kinds", "places", "counters", "results", "tallies", "purchases", "tables")
NEW_ID = r"zq\d+"
"""The id of whatever is added here. No name is like it, so a page that shows one can be told."""


def _new(chance):
    number = chance.randrange(100_000)
    return {"id": f"zq{number}", "name": f"Novelty {number}"}


def _ids(pack, part):
    return [each["id"] for each in pack[part] if not each["retired"]]


def _effect(pack, chance):
    effects = [None, {"do": chance.choice(("next_battle", "for_good")), "points": chance.choice((-25, 50))}]
    if counters := _ids(pack, "counters"):
        effects.append({"do": "counter", "counter": chance.choice(counters), "by": chance.choice((-2, 1, 40))})
    if len(kinds := _ids(pack, "kinds")) > 1:
        to = chance.choice(kinds)
        effects.append({"do": "kind", "of": [each for each in kinds if each != to], "to": to})
    return chance.choice(effects)


def rename(pack, chance):
    things = [each for part in (*NAMED, "sides") for each in pack[part][:6]]
    chance.choice(things)["name"] = _new(chance)["name"]


def retire(pack, chance):
    """Retire a thing or bring it back. A counter takes with it whatever names it."""
    part = chance.choice([name for name in NAMED if pack[name]])
    thing = chance.choice(pack[part])
    thing["retired"] = not thing["retired"]
    if part != "counters" or not thing["retired"]:
        return
    amounts = [pack["draw"], *(each[role] for each in pack["results"] for role in ("winner", "loser"))]
    for each in (*amounts, *(each["income"] or {} for each in (*pack["kinds"], *pack["places"]))):
        each.pop(thing["id"], None)
    for each in (*pack["tallies"], *pack["purchases"], *pack["tables"]):
        each["retired"] |= f"'counter': '{thing['id']}'" in str(each)


def add_counter(pack, chance):
    new = _new(chance) | {"of": chance.choice(("side", "player")), "scores": chance.random() < 0.5}
    pack["counters"].append(new | {"start": chance.choice((0, 5))})
    chance.choice(pack["results"])[chance.choice(("winner", "loser"))][new["id"]] = 2


def add_result(pack, chance):
    pack["results"].insert(chance.randint(0, 1), _new(chance) | {"takes": chance.random() < 0.7})


def add_tally(pack, chance):
    pack["tallies"].append(_new(chance) | {"counter": chance.choice([None, *_ids(pack, "counters")]), "most": 3})


def add_purchase(pack, chance):
    if counters := _ids(pack, "counters"):
        terms = {"counter": chance.choice(counters), "cost": 1, "text": "A favour", "effect": _effect(pack, chance)}
        pack["purchases"].append(_new(chance) | terms)


def add_table(pack, chance):
    """Add a table, or give an old one other dice and another time."""
    sides = chance.choice((4, 6, 20))
    table = {
        "when": chance.choice(("booking", "win", "draw", "loss", "close", "umpire")),
        "rolled_for": chance.choice(("each_side", "each_player", "everyone")),
        "dice": f"d{sides}",
        "rows": [{"up_to": most, "text": "Fortune", "effect": _effect(pack, chance)} for most in (2, sides)],
    }
    if pack["tables"] and chance.random() < 0.4:
        chance.choice(pack["tables"]).update(table)
    else:
        pack["tables"].append(_new(chance) | table)


def add_place(pack, chance):
    if not pack["places"]:
        return
    old, new = chance.choice(pack["places"]), _new(chance)
    step = 2 if pack["map"] == "hexes" else chance.uniform(0.05, 0.2)
    moved = {axis: old[axis] + step for axis in ("lon", "x") if old[axis] is not None}
    place = old | moved | new | {"home": False, "holder": chance.choice((None, old["holder"]))}
    pack["places"].insert(chance.randint(1, len(pack["places"])), place)
    pack["links"] += [[old["id"], new["id"]]] if pack["links"] else []


def edit_place(pack, chance):
    if pack["places"]:
        place = chance.choice(pack["places"])
        if chance.random() < 0.3:
            pack["kinds"].append(chance.choice(pack["kinds"]) | _new(chance))
        place |= chance.choice([{"home": not place["home"]}, {"kind": pack["kinds"][-1]["id"]}, {"value": 4}])


def change_ending(pack, chance):
    pack["ending"] = {
        "last_round": chance.choice((None, chance.randint(1, 15))),
        "score": chance.choice((None, 5, 60)),
        "every_place": bool(pack["places"]) and chance.random() < 0.5,
    }


def change_setting(pack, chance):
    settings = {
        "reach": ("anywhere", "adjacent"),
        "deal": (0, 1, 3),
        "more_decks": (True, False),
        "most_for_good": (None, 30),
        "underdog": (None, {"step": 10, "most": 100}),
        "rewarded": (None, 1),
        "force_lists": (True, False),
        "words": ({}, {"round": "moon", "rounds": "moons", "place": "fief", "places": "fiefs"}),
    }
    name = chance.choice(list(settings))
    pack[name] = chance.choice(settings[name])


EDITS = (
    *(rename, retire, retire, retire, add_counter, add_result, add_tally, add_purchase, add_table, add_table),
    *(add_place, edit_place, change_ending, change_setting),
)


def change_pack(table, chance):
    pack = table.state.pack.model_dump(mode="json")
    chance.choice(EDITS)(pack, chance)
    return {"type": "change_pack", "pack": pack, **unoffered.REASON}
