"""A night of the largest conquest."""

from statistics import median

from tests.bench.measures import Figure

CLOSES = 5


def figures(site, options):
    club = site.clubs["largest"]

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
