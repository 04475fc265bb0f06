"""Opens every address of a campaign, and compares each status with the one that its viewer is due."""

import re

from campaign.game.reading import read
from scenarios.conquest.pack import in_use
from tests.web.routes import api_addresses, page_addresses

# An address is given from its campaign's own. Those of the API begin with `api/`.
WRITE_ONLY = (
    r"(api/)?chat/retry/|retry/|api/(actions|accept|hand-overs|umpires|invitation|export)/|api/players/.*"
    r"|api/(calculators|write-ups|announcements)/.+|api/nights/\d+/|api/battles/\d+/(write-up|photos)/"
)
NEVER_MADE = r".*/(none|nowhere)\b.*|map\.jpg|(nights|announcements)/1/|(api/)?nights/1/reply/"
WITH_A_MAP = r"overlay/|api/(map\..*|replay\.gif)"
WITH_BATTLES = (
    r"downloads/|calculators/force-list/|(api/)?(chronicle/|people/.*)|(api/)?battles/\d.*"
    r"|api/(lists/|pairings/|standings\.csv|battles\.csv|deadline/)|(api/)?season/"
)
UMPIRES_OWN = r"(passwords|desk|chat|export|who-is-who|delete|season|nights/1|announcements/1)/"
UMPIRES_OWN += r"|api/(outstanding|pairings|chat)/"
UMPIRES_RULES = r"(pairings|briefings|close|end|reopen)/|rulings/.*|battles/\d+/(amend|void|points|dice|allowances)/"
ONCE_THERE = (
    r"(api/)?(gazette|entries|corrections)/.+|(api/)?chronicle/|result/|losses/.*|(airbases|march|arrivals)/.+|commands/.*"
    r"|(api/)?battles/\d+/(list/|import/|briefing/|\w+\.csv)"
)
"""What these name comes and goes with the game, or is shown to one side alone."""
ONES_OWN = r"players/\d+/|battles/\d+/story/"


def _unused(club):
    """Return a pattern of the addresses that this campaign has no use for."""
    reading = read(club.slug, club.campaign.players.filter(umpire=True).exclude(member=None)[0].member)
    state = reading.state
    if not reading.scenario.theatre:
        return f"{WITH_A_MAP}|{WITH_BATTLES}"
    if reading.scenario.id != "conquest":
        return NEVER_MADE
    used = {
        "calculators/force-list/": False,
        WITH_A_MAP: state.pack.map != "none",
        "places/.*|rulings/place/": state.pack.places,
        "rulings/counter/": in_use(state.pack.counters),
        "purchases/": in_use(state.pack.purchases),
        "throws/": state.table_dice or any(table.when == "umpire" for table in in_use(state.pack.tables)),
        "api/lists/": state.rules.force_lists,
    }
    return "|".join(pattern for pattern, is_used in used.items() if not is_used)


def statuses_due(path, role, unused, ended):
    """Return the statuses that may answer a GET. There are two only where the game or the viewer's seat decides."""
    cases = [
        (WRITE_ONLY, True, {405}),
        (UMPIRES_OWN, role == "stranger" and path.startswith("api/"), {401}),
        (r"api/nights/\d+/reply/", role == "stranger", {401}),
        (UMPIRES_OWN, role != "umpire", {403}),
        ("end/", WITH_BATTLES in unused, {200}),
        ("forgotten/", role == "stranger", {404}),
        (UMPIRES_RULES, role != "umpire", {404}),
        (NEVER_MADE, True, {404}),
        (unused, True, {404}),
        (r"api/pairings/", ended, {409}),
        (ONES_OWN, role != "umpire", {403} if role == "stranger" else {200, 403}),
        (ONCE_THERE, True, {200, 404}),
        (r"api/replay\.gif", True, {202}),
    ]
    return next((due for pattern, applies, due in cases if applies and re.fullmatch(pattern, path)), {200})


def crawl(club, client, role, missing=None):
    """Return the reply of each address, by its path, having checked its status.

    The role is `umpire`, `player`, or `stranger` if the campaign is public. `missing` is a pattern of the paths that
    name something which this campaign lacks, such as a third battle.
    """
    campaign, replies, wrong = club.campaign, {}, {}
    unused = _unused(club)
    for address in [*page_addresses(club), *api_addresses(club)]:
        path = address.removeprefix(club.page).replace(club.url, "api/")
        replies[path] = reply = client.get(address)
        due = statuses_due(path, role, unused, campaign.ended)
        if missing and re.search(missing, path) and due != {405}:
            due = {404}
        if reply.status_code not in due:
            wrong[path] = reply.status_code
    assert not wrong, f"As {role}: {wrong}"
    return replies


def markup_in(replies):
    """Return the text of each reply that is a page or a drawing."""
    return {
        path: reply.text
        for path, reply in replies.items()
        if not reply.streaming and re.search("html|svg", reply.get("Content-Type", ""))
    }
