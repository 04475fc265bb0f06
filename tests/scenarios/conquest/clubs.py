"""Starts a preset of conquest on the server, with players named after armies."""

from scenarios.conquest.packs import PRESETS

ARMIES = ("guards", "lancers", "rangers", "sappers", "hussars", "marines", "gunners", "dragoons")


def start(found, preset, players, **settings):
    """Return the club, and each player's side. The sides are dealt in turn."""
    sides = [side["id"] for side in PRESETS[preset].pack(PRESETS[preset].usual_sides).get("sides", [])] or [None]
    cast = {army: sides[at % len(sides)] for at, army in enumerate(ARMIES[:players])}
    return found(name=preset, scenario="conquest", preset=preset, cast=cast, **settings), cast
