"""Tries a conquest's pack."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.maps import symbol
from campaign.workshop.findings import placed
from campaign.workshop.models import Trial
from campaign.workshop.rules import CONQUEST
from campaign.workshop.trials.runner import Pause, Runner
from scenarios.conquest.house_rules import ConquestRules
from scenarios.conquest.pack import ConquestPack, Team
from scenarios.conquest.trial.plan import DRAWS, LONGEST, ConquestPlan
from scenarios.conquest.trial.playing import MOST_TALLIED, Playthrough, Run
from scenarios.conquest.trial.report import ConquestTrialReport, report
from scenarios.core.authoring import Document, Finding
from scenarios.core.i18n import capital
from scenarios.core.maps import Side
from scenarios.registry import SCENARIOS


def _playing(trial: Trial, pause: Pause) -> Callable[[int, Document], Document]:
    asked = ConquestPack.model_validate(trial.pack), ConquestRules(**trial.house_rules), ConquestPlan(**trial.plan)

    def play(number: int, outcome: Document) -> Document:
        run = Playthrough(SCENARIOS[CONQUEST], *asked, number).run(pause)
        return {"runs": [*outcome.get("runs", ()), run.model_dump()]}

    return play


def _finished(trial: Trial, outcome: Document) -> dict[str, Any]:
    pack = ConquestPack.model_validate(trial.pack)
    pack = pack.but(ending=pack.ending.but(score=trial.house_rules["winning_score"]))
    players = len(ConquestPlan(**trial.plan).sides(pack))
    return {"report": report([Run(**run) for run in outcome["runs"]], pack, players).model_dump(mode="json")}


def _context(trial: Trial) -> dict[str, Any]:
    pack = ConquestPack.model_validate(trial.pack)
    odds = _(ConquestPlan.model_json_schema()["properties"]["odds"]["choices"][trial.plan["odds"]])
    context = {"pack": pack, "odds": odds, "draws": DRAWS, "longest": LONGEST, "tallied": MOST_TALLIED}
    if not trial.report:
        return context
    found = ConquestTrialReport.model_validate(trial.report)
    share = round(100 * found.leader_won / found.led) if found.led else 0
    lengths = [
        (f"{capital(pack.words.round)} {n}", found.lengths.get(n, 0), None)
        for n in range(min(found.lengths), max(found.lengths) + 1)
    ]
    starts = [
        (each.name, each.wins, _look(pack.sides[at]) if pack.sides else None) for at, each in enumerate(found.starts)
    ]
    return context | {
        "share": share,
        "fair": round(found.campaigns / len(starts)),
        "advice": [(each, placed(trial.pack, Finding(each.text, each.path)).link) for each in found.advice],
        "lengths": _bars(lengths),
        "starts": _bars(starts, found.campaigns / len(starts)),
        "leader": _bars([(_("In this pack"), share, None), (_("By luck alone"), found.by_luck, None)], top=100),
    }


def _look(side: Team) -> dict[str, str]:
    return {"colour": side.colour, "mark": symbol(Side(**dict(side), adjective=side.name, people=side.name))}


def _bars(rows: list[tuple[str, int, Any]], mark: float = 0, top: float = 0) -> dict[str, Any]:
    """Lay out a bar chart in hundredths of its width. A row is a label, a figure and any side's look."""
    top = top or max(1, 2 * mark, *(figure for _label, figure, _side in rows))
    return {
        "rows": [(label, figure, side, f"{100 * figure / top:.1f}") for label, figure, side in rows],
        "mark": f"{100 * mark / top:.1f}" if mark else "",
    }


RUNNER = Runner(
    templates="workshop/trials/conquest/",
    promise=gettext_noop("how long they last, whether the starts are fair, and whether the leader can be caught"),
    plan=ConquestPlan,
    rules_form=lambda pack, last, sent: forms.Form(sent),
    settled=lambda rules: rules,
    playing=_playing,
    finished=_finished,
    context=_context,
)
