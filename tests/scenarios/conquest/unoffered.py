"""Draws the actions that are never offered: rulings, corrections, club nights, partners and stand-ins.

The rules may refuse any of them.
"""

from scenarios.conquest.messages import events as e
from scenarios.conquest.state import ROLES

REASON = {"reason": "The club agreed"}


def _username(table, player):
    return table.names[player].username


def _anyone(table, chance):
    return _username(table, chance.choice(list(table.state.people)))


def _owner(table, chance, of):
    return {"side": chance.choice(table.state.sides)} if of == "side" else {"player": _anyone(table, chance)}


def _pairing(table, chance, players):
    state = table.state
    attacker, defender, *partners = (_username(table, player) for player in players)
    sent = {"attacker": attacker, "defender": defender}
    for partner in partners:
        sent.setdefault(f"{chance.choice(ROLES)}_partners", []).append(partner)
    if state.place and not state.pack.front and chance.random() < 0.7:
        sent["place"] = chance.choice(list(state.place))
        sent["defender_side"] = state.holders.get(sent["place"])
    if chance.random() < 0.3:
        sent["attacker_side"] = chance.choice(state.sides)
    return sent


def _shuffled(table, chance):
    playing = [player for player in table.state.people if table.state.plays(player)]
    return chance.sample(playing, len(playing))


def book(table, chance):
    if len(players := _shuffled(table, chance)[: chance.randint(2, 4)]) > 1:
        played = {"type": "already_played", **any_result(table.state.pack, chance), "confirm": chance.random() < 0.7}
        return _pairing(table, chance, players) | {"waive": True} | chance.choice([{"type": "book"}, played])
    return None


def book_night(table, chance):
    came = _shuffled(table, chance)[: chance.randint(2, 4)]
    battles = [_pairing(table, chance, came[at : at + 2]) for at in range(0, len(came) - 1, 2)]
    return {"type": "book_night", "battles": battles, "present": [_username(table, x) for x in came], "waive": True}


def add_partner(table, chance):
    if booked := [battle.id for battle in table.state.tonight if battle.status == "booked"]:
        seat = {"battle": chance.choice(booked), "role": chance.choice(ROLES)}
        return {"type": "add_partner", **seat, "player": _anyone(table, chance)}
    return None


def save_list(table, chance):
    units = [{"name": f"Company {n}", "points": chance.randint(0, 600)} for n in range(chance.randint(1, 3))]
    battle = table.state.next_battle - 1
    return {"type": "save_list", "battle": battle, "role": chance.choice(ROLES), "units": units}


def roll_table(table, chance):
    whose = chance.choice([{}, _owner(table, chance, "side"), _owner(table, chance, "player")])
    return {"type": "roll_table", "table": chance.choice([*table.state.pack.table, "none"]), **whose}


def adjust(table, chance):
    if counters := table.state.pack.counters:
        counter = chance.choice(counters)
        by = chance.choice((-2, 1, 3) if counter.scores else (-20, 150, 300))
        return {"type": "adjust", "counter": counter.id, "by": by, **_owner(table, chance, counter.of), **REASON}
    return None


def give_place(table, chance):
    place, side = chance.choice([*table.state.place, "none"]), chance.choice([None, *table.state.sides])
    return {"type": "give_place", "place": place, "side": side, **REASON}


def rule_on_a_bonus(table, chance):
    if table.state.bonuses and chance.random() < 0.5:
        return {"type": "withdraw_bonus", "bonus": chance.choice(list(table.state.bonuses)), **REASON}
    bonus = {"points": chance.choice((-50, 25, 100)), "for_good": chance.random() < 0.5}
    return {"type": "grant_bonus", **bonus, **_owner(table, chance, chance.choice(("side", "player"))), **REASON}


def change_pack(table, chance):
    return {"type": "change_pack", "pack": changed(table.state.pack.model_dump(mode="json"), chance), **REASON}


def changed(pack, chance):
    """Return a pack's data with one of the changes that Q14 names."""
    new = f"new-{chance.randrange(10_000)}"
    part = chance.choice([name for name in ("kinds", "places", "counters", "purchases", "tables") if pack[name]] or [0])
    match chance.randrange(6):
        case 0 if part:
            thing = chance.choice(pack[part])
            thing["retired"] = not thing["retired"]
        case 1 if pack["kinds"]:
            income = {
                each["id"]: chance.choice((7, "d6", "2d6x5")) for each in pack["counters"] if each["of"] == "side"
            }
            edit = {"value": chance.randint(0, 3), "defence": 75, "income": dict([*income.items()][:1])}
            chance.choice(pack["kinds"]).update(edit)
        case 2:
            of, scores = chance.choice(("side", "player")), chance.random() < 0.5
            pack["counters"].append({"id": new, "name": new, "of": of, "scores": scores, "start": chance.randint(0, 2)})
            pack["results"][0]["winner"][new] = 1
        case 3 if pack["places"] and pack["map"] != "hexes":
            old = chance.choice(pack["places"])
            moved = {axis: old[axis] + chance.uniform(0.05, 0.2) for axis in ("lat", "lon", "x", "y") if old[axis]}
            pack["places"].append(old | moved | {"id": new, "name": new, "home": False, "holder": None})
            pack["links"] += [[old["id"], new]] if pack["links"] else []
        case 4:
            pack["results"].insert(0, {"id": new, "name": new, "takes": chance.random() < 0.7})
        case _:
            pack["schedule"][-1]["points"] += 50
    return pack


def any_result(pack, chance):
    winner = chance.choice((*ROLES, None))
    tallies = {role: {x.id: chance.randint(0, min(x.most, 3)) for x in pack.tallies if not x.retired} for role in ROLES}
    grade = winner and chance.choice([each.id for each in pack.results if not each.retired])
    return {"winner": winner, "result": grade, "tallies": tallies}


def fought(table):
    """Return the results that stand, by battle."""
    return {event.battle.id: event.result for event in table.events if isinstance(event, e.BattleResolved)}


def thrown(table):
    """Return the dice that stand and were thrown at the table."""
    return [throw for event in table.events for throw in e.throws_in(event) if throw.thrown]


def amend(table, chance):
    battle = chance.choice(list(fought(table)) or [0])
    return {"type": "amend", "battle": battle, **any_result(table.state.pack, chance), **REASON}


def void(table, chance):
    return {"type": "void", "battle": chance.choice(list(fought(table)) or [0]), **REASON}


def amend_roll(table, chance):
    if throws := thrown(table):
        throw = chance.choice(throws)
        return {"type": "amend_roll", "key": throw.key, "value": throw.total + chance.choice((-1, 1)), **REASON}
    return None


def close(table, chance):
    """It is offered, but as one among so many that a random campaign would hardly leave its first round."""
    return {"type": "close_bound", "bound": table.state.bound}


RULINGS = (adjust, give_place, rule_on_a_bonus, rule_on_a_bonus, change_pack)
PLAY = (book, book, book, book_night, book_night, add_partner, save_list, roll_table, close, close)
CORRECTIONS = (amend, void, amend_roll)


def draw(table, chance, ending, kinds=(*RULINGS, *PLAY, *CORRECTIONS)):
    if ending:
        return "umpire", {"type": "end_campaign", "bound": table.state.bound}
    sent = chance.choice(kinds)(table, chance)
    return sent and ("umpire", sent)
