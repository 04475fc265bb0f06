"""The figures of a conquest, with their goals."""

from itertools import cycle, islice
from statistics import median

from tests.bench.measures import PREVIEWS, READS, Figure, medians, ratio

CLOSES = 5
CHANGES = 30
MAPS = {"hexes": "hex empires", "normandy": "the two-sided front"}


def sizes(usual, long):
    """Return each campaign's players, rounds and preset. Poland's is there to compare with."""
    return {
        "poland": (12, usual),
        "hexes": (12, usual, "hex-empires"),
        "long-hexes": (12, long, "hex-empires"),
        "normandy": (12, usual, "two-sided-front"),
        "largest": (100, 2, "largest"),
    }


def figures(clubs, longer_by):
    yield from _reading({name: clubs[name] for name in ("poland", *MAPS)})
    yield from _amending(clubs["hexes"], clubs["long-hexes"], longer_by)
    yield from _closing(clubs["largest"])


def _reading(clubs):
    def page_of(club):
        return lambda turn: (player := club.players[turn]).open(player.page).seconds

    def first_page_of(club):
        def after_a_change(turn):
            club.redraw()
            return page_of(club)(turn)

        return after_a_change

    turns = [(turn,) for turn in range(len(clubs["poland"].players))]
    for asking, times, words in ((page_of, READS, "map page"), (first_page_of, CHANGES, "first after a change")):
        ms = medians(islice(cycle(turns), times), **{name: asking(club) for name, club in clubs.items()})
        for name, title in MAPS.items():
            yield ratio(f"Conquest, {title}: {words}, against Poland's", ms[name], ms["poland"], 1.2)


def _amending(usual, long, longer_by):
    def preview_of(club):
        first = club.umpire.get(f"{club.umpire.url}battles/1/").json()
        change = {"battle": 1, "winner": "defender" if first["winner"] == "attacker" else "attacker"}

        def preview():
            reply = club.umpire.act("amend", preview=True, reason="Misheard", **change)
            assert reply.json()["changes"]
            return reply.seconds

        return preview

    ms = medians([()] * PREVIEWS, usual=preview_of(usual), long=preview_of(long))
    yield Figure("Conquest: preview of an amendment to round 1", ms["usual"], "ms", 1000)
    yield ratio(f"The same, long against usual ({longer_by:g} is linear)", ms["long"], ms["usual"], longer_by)


def _closing(club):
    def night():
        """Return the seconds to pair everyone, to book them, and to close with no result confirmed."""
        proposed = club.propose()
        booked = club.umpire.act(**proposed.json()["action"])
        state = booked.json()["state"]
        assert len(state["battles"]) == len(club.players) // 2
        for battle in state["battles"]:
            club.named[battle["attacker"]].act("report", battle=battle["id"], winner="attacker")
        closed = club.umpire.act("close_bound", bound=state["bound"])
        after = closed.json()
        assert (after["state"]["bound"], after["state"]["battles"], after["pending"]) == (state["bound"] + 1, [], 0)
        return proposed.seconds, booked.seconds, closed.seconds

    pairing, booking, close = (1000 * median(each) for each in zip(*(night() for _close in range(CLOSES)), strict=True))
    yield Figure("The largest conquest: a close", close, "ms", 1000)
    yield Figure("Pairing its 100 players", pairing, "ms")
    yield Figure("Booking their 50 battles", booking, "ms")
