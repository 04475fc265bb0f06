"""The game's pages."""

from scenarios.board_game.pages import CALCULATORS_PAGE
from scenarios.hof_gap.pages import columns, forces, front, reference
from scenarios.hof_gap.state import State
from scenarios.showing import Page
from scenarios.words import gettext_noop

PAGES: dict[str, Page[State]] = {
    "": Page(
        "hof_gap/turn.html",
        front.show,
        gettext_noop("Turn"),
        live=True,
        read=front.read,
        keeps_secrets=front.keeps_secrets,
    ),
    "march/*": Page("hof_gap/march.html", columns.show, under="", read=columns.read),
    "arrivals": Page("hof_gap/arrivals.html", forces.arrivals, gettext_noop("Forces"), name=gettext_noop("Arrivals")),
    "arrivals/*": Page("hof_gap/arrivals.html", forces.arrivals),
    "forces": Page("hof_gap/forces.html", forces.order_of_battle, under="arrivals", name=gettext_noop("Counters")),
    "deploy": Page(
        "hof_gap/deploy.html",
        reference.deploy,
        under="arrivals",
        name=gettext_noop("Hexes"),
        read=reference.read_deploy,
    ),
    "ledgers": Page(
        "hof_gap/ledgers.html", reference.ledgers, under="arrivals", name=gettext_noop("Ledgers"), live=True
    ),
    "score": Page("hof_gap/score.html", reference.score, gettext_noop("Score"), live=True),
    "rules": Page("hof_gap/rules.html", reference.rules, gettext_noop("Rules"), name=gettext_noop("Rules")),
    "calculators": CALCULATORS_PAGE,
}
