"""The game's pages."""

from scenarios.hof_gap.pages import columns, forces, front, reference
from scenarios.hof_gap.state import State
from scenarios.showing import Page
from scenarios.words import gettext_noop

PAGES: dict[str, Page[State]] = {
    "": Page("hof_gap/front.html", front.show, tab=gettext_noop("Turn"), live=True, read=front.read),
    "arrivals": Page("hof_gap/arrivals.html", forces.arrivals, tab=gettext_noop("Arrivals")),
    "arrivals/*": Page("hof_gap/arrivals.html", forces.arrivals),
    "forces": Page("hof_gap/forces.html", forces.order_of_battle, tab=gettext_noop("Forces")),
    "rules": Page("hof_gap/rules.html", reference.rules, tab=gettext_noop("Rules")),
    "march/*": Page("hof_gap/march.html", columns.show, read=columns.read),
    "deploy": Page("hof_gap/deploy.html", reference.deploy, read=reference.read_deploy),
    "ledgers": Page("hof_gap/ledgers.html", reference.ledgers, live=True),
    "verdict": Page("hof_gap/verdict.html", reference.verdict),
}
