"""What one viewer is shown, keyed by name so that a case can point at one fact."""

from collections import Counter
from types import SimpleNamespace

from scenarios.core.presentation import Ask
from scenarios.pin_campaign.pages import standings
from tests.scenarios.cases import part


def _holders(pins):
    return {pin["town"]: "polish" if pin["side"] == "polish" else pin["player"] for pin in pins}


def _command(table, username, command):
    awards = command["awards"]
    no_battles = SimpleNamespace(battles=lambda topic: [])
    page = standings.command(Ask(table.state, table.viewer(username), no_battles, command["id"], {}))
    return command | {
        "awards": [award["kind"] for award in awards],
        "texts": " ".join(award.text for award in page["awards"]),
        "reserved": [award["reserved_for"] or 0 for award in awards],
    }


def _list(force):
    if force is None:
        return None
    judged = force["judgement"] or {"legal": None, "problems": [], "notices": []}
    return force | {
        "units": [unit["name"] for unit in force["units"]],
        "traits": [trait for unit in force["units"] for trait in unit["traits"]],
        "legal": judged["legal"],
        "breaches": [f"{breach['rule']} {breach['points']}" for breach in judged["problems"]],
        "notices": " ".join([*force["dropped"], *judged["notices"]]),
    }


def _battle(battle):
    seats = battle["seats"]
    return battle | {
        "brought": {role: [award["kind"] for award in seat["awards"]] for role, seat in seats.items()},
        "list": {role: _list(seat["list"]) for role, seat in seats.items()},
        "intelligence": {role: next(iter(seat["intelligence"]), None) for role, seat in seats.items()},
        "espionage": {role: seat["espionage"] for role, seat in seats.items()},
    }


def summary(table, username, wanted):
    """Return what he is shown. Of the commands, whose pages are slow to make, it has only those that are `wanted`."""
    view, offers = table.view(username), table.offers(username)
    commands = {}
    for command in view["commands"]:
        name = command["player"]
        commands[f"{name}_as_pole" if name in commands else name] = command
    towns = {}
    for offer in offers:
        mine = username in (offer.action.get("invader"), offer.action.get("player"))
        for blank in offer.blanks:
            if blank.field == "town" and (mine or offer.action["type"] == "change_signposts"):
                towns[offer.action.get("kind", offer.action["type"])] = [town for town in blank.options if town]
    return {
        **view,
        **{name: _command(table, username, command) for name, command in commands.items() if name in wanted},
        "pins": _holders(view["pins"]),
        "pin_count": Counter(pin["side"] for pin in view["pins"]),
        "provisional": _holders(view["provisional"]),
        "battle": {str(battle["id"]): _battle(battle) for battle in view["battles"]},
        "to_throw": [f"{roll['player']} d{roll['sides']}" for roll in view["to_throw"]],
        "towns": towns,
        "town_count": {kind: len(offered) for kind, offered in towns.items()},
        "todo": [item.type for item in table.todo(username)],
    }


def assert_shows(table, username, expected):
    shown = part(summary(table, username, expected), expected)
    assert expected
    assert shown == expected, f"{username} is shown {shown}"
