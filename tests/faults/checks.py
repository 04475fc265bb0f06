"""What must hold afterwards. The tables are read directly, so that no code under test vouches for itself."""

import json
import re
from collections import Counter, defaultdict

SHOWN_WITH_A_BATTLE = re.compile(r"(\d+)\.[^.]+\.[^.]+|battle\.(\d+)\..+")
"""The key of one of Poland's awards, or of a conquest's roll on a table."""
TELLING_FIELDS = ("type", "battle", "town", "side", "winner", "purchase", "place")


def problems(rig, record):
    """Found one at a time, since the last check is slow."""
    entries = defaultdict(list)
    query = "SELECT slug, player, action, events FROM campaign_entry JOIN campaign_campaign c ON c.id = campaign_id"
    for slug, player, action, events in rig.query(f"{query} ORDER BY number"):
        entries[slug].append((player, json.loads(action), json.loads(events)))
    yield from _in_actions(entries, record)
    yield from _in_work(entries)
    yield from _in_deadlines(entries, record)
    yield from _in_rolls(rig, entries, record)
    yield from _in_verify(rig)


def _gist(action):
    scores = [action[role]["destroyed"] for role in ("invader", "pole") if isinstance(action.get(role), dict)]
    bound = action["bound"] if action["type"] in ("close_bound", "book_night") else None
    return (*map(action.get, TELLING_FIELDS), bound, *(scores if action["type"] == "report" else ()))


def _in_actions(entries, record):
    for slug in entries.keys() | record.accepted.keys():
        stored = Counter(_gist(action) for player, action, _events in entries[slug] if player is not None)
        accepted = Counter(map(_gist, record.accepted[slug]))
        yield from (f"{slug}: accepted but lost: {gist}" for gist in accepted - stored)
        yield from (f"{slug}: stored more often than accepted: {gist}" for gist in stored - accepted)


def _in_work(entries):
    for slug, ledger in entries.items():
        actions = [action for _player, action, _events in ledger]
        resolved = Counter(action["battle"] for action in actions if action["type"] == "resolve")
        for battle in {action["battle"] for action in actions if action["type"] == "confirm"}:
            if resolved[battle] != 1:
                yield f"{slug}: battle {battle} was resolved {resolved[battle]} times"


def _in_deadlines(entries, record):
    for slug, ledger in entries.items():
        sent = [(action["type"], action.get("bound")) for player, action, _events in ledger if player is None]
        closed, paired = ([bound for type, bound in sent if type == each] for each in ("close_bound", "book_night"))
        if closed != (due := record.deadlines.get(slug, [])):
            yield f"{slug}: deadlines passed in bounds {due}, and closed {closed}"
        if len(set(paired)) != len(paired):
            yield f"{slug}: a bound was paired twice: {paired}"


def _in_awards(slug, ledger, rolls):
    # An award's key is battle.command.index. The dice that an award causes add a word to it.
    stored = {".".join(key.split(".")[:3]) for key in rolls}
    made = Counter(action["key"] for _player, action, _events in ledger if action["type"] == "roll")
    for key in made.keys() | stored:
        if made[key] != 1 or key not in stored:
            yield f"{slug}: roll {key} was made {made[key]} times, and stored: {key in stored}"


def _dice_in(part):
    """Yields the key and face of each die and lot in some part of a conquest's events."""
    if isinstance(part, dict) and "faces" in part:
        several = len(part["faces"]) > 1
        yield from ((part["key"] + f".{n}" * several, face) for n, face in enumerate(part["faces"], 1))
    elif isinstance(part, dict | list):
        yield from part.get("lots", {}).items() if isinstance(part, dict) else ()
        for each in part.values() if isinstance(part, dict) else part:
            yield from _dice_in(each)


def _in_throws(slug, ledger, rolls):
    used, stored = Counter(_dice_in([events for _player, _action, events in ledger])), Counter(rolls.items())
    yield from (f"{slug}: a die was used more often than rolled: {die}" for die in used - stored)
    yield from (f"{slug}: a die was rolled and never used: {die}" for die in stored - used)


def _in_rolls(rig, entries, record):
    rolls, by_battle = defaultdict(dict), defaultdict(list)
    query = "SELECT slug, r.key, value FROM campaign_roll r JOIN campaign_campaign c ON c.id = campaign_id"
    for slug, key, value in rig.query(f"{query} ORDER BY number"):
        rolls[slug][key] = value
        if shown := SHOWN_WITH_A_BATTLE.fullmatch(key):
            by_battle[slug, int(shown[1] or shown[2])].append(value)
    for slug, scenario in rig.query("SELECT slug, scenario FROM campaign_campaign"):
        yield from (_in_throws if scenario == "conquest" else _in_awards)(slug, entries[slug], rolls[slug])
    for (slug, battle, place), seen in record.rolls_seen.items():
        if list(seen) != (final := by_battle[slug, battle][place : place + 1]):
            yield f"{slug}: players saw a roll of battle {battle} as {sorted(seen)}, and it is stored as {final}"


def _in_verify(rig):
    done = rig.site.run("verify", check=False)
    if done.returncode:
        yield f"maproom verify failed: {done.stderr}"
