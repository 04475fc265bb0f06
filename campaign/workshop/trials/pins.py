"""Tries a pin campaign's pack."""

from collections.abc import Callable, Iterator
from typing import Any

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign import maps
from campaign.http.forms import HouseRulesForm
from campaign.maps.heat import SHADES, heat_svg
from campaign.workshop.models import Trial
from campaign.workshop.rules import PINS
from campaign.workshop.trials.runner import Pause, Runner
from scenarios.core.authoring import Document
from scenarios.core.house_rules import value_in_words
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.house_rules import HouseRules, house_rules_for
from scenarios.pin_campaign.pack import Pack
from scenarios.pin_campaign.play import battle_terms
from scenarios.pin_campaign.trial.outcome import Outcome
from scenarios.pin_campaign.trial.plan import Plan, widest_margin
from scenarios.pin_campaign.trial.playing import Playthrough
from scenarios.pin_campaign.trial.report import report
from scenarios.registry import SCENARIOS

RULES_THAT_MATTER = ("map", "points", "advance", "blitzkrieg_returns", "winning_draw_counts")


def _rules_form(pack: Pack, last: Trial | None, sent: Any) -> forms.Form:
    rules = HouseRulesForm(house_rules_for(pack), sent)
    rules.fields = {name: rules.fields[name] for name in RULES_THAT_MATTER if name != "map" or len(pack.maps) > 1}
    if "map" in rules.fields:
        rules.fields["map"].help_text = ""
    if last:
        follows = {"points": last.pack["points"] == pack.points, "map": last.house_rules["map"] in pack.maps}
        rules.initial = {name: value for name, value in last.house_rules.items() if follows.get(name, True)}
    return rules


def _asked(trial: Trial) -> tuple[Pack, HouseRules, Plan]:
    return (
        Pack.model_validate(trial.pack),
        HouseRules.model_validate(trial.house_rules),
        Plan.model_validate(trial.plan),
    )


def _playing(trial: Trial, pause: Pause) -> Callable[[int, Document], Document]:
    asked = _asked(trial)

    def play(number: int, outcome: Document) -> Document:
        nights = Playthrough(SCENARIOS[PINS], *asked, number).nights(pause)
        return Outcome.model_validate(outcome).adding(nights).model_dump()

    return play


def _finished(trial: Trial, outcome: Document) -> dict[str, Any]:
    board = Pack.model_validate(trial.pack).boards[trial.house_rules["map"]]
    found = report(Outcome.model_validate(outcome), board)
    figures = {town.id: 100 * town.lost // found.campaigns for town in found.towns}
    label = _("A map of how often the invaders hold each town. The table of towns has the same figures.")
    return {"report": found.model_dump(), "drawing": heat_svg(maps.survey(board), figures, label, "picture.jpg")}


def _assumed(found: Trial) -> dict[str, Any]:
    pack, rules, plan = _asked(found)
    state = SCENARIOS[PINS].begin(pack, rules, table_dice=False)
    shares = {kind: battle_terms.shares(state, kind, rules.points) for kind in pack.fields}
    about = Plan.model_json_schema()["properties"]
    return {
        "pack": pack,
        # `heat_svg` drew it, and escaped every name.
        "drawing": SafeString(found.drawing),
        "shades": SHADES,
        "map_name": pack.maps[rules.map].name if len(pack.maps) > 1 else "",
        "chances": [(phrases.kind(k), each, round(100 * plan.invaders_chance(each))) for k, each in shares.items()],
        "rules_changed": list(_rules_changed(rules)),
        "margin": widest_margin(rules),
        "chosen": {name: _(about[name]["choices"][found.plan[name]]) for name in ("games", "odds", "aim")},
        "players": [list(plan.sides(pack).values()).count(side.id) for side in pack.invaders],
    }


def _rules_changed(rules: HouseRules) -> Iterator[tuple[str, str]]:
    for name, about in HouseRules.model_json_schema()["properties"].items():
        if name not in ("map", "points") and (value := getattr(rules, name)) != about["default"]:
            yield _(about["title"]), value_in_words(about, value)


RUNNER = Runner(
    templates="workshop/trials/pins/",
    promise=gettext_noop("how far the invaders usually get"),
    plan=Plan,
    rules_form=_rules_form,
    # A last bound before the last night would end the campaigns early, unseen.
    settled=lambda rules: rules.but(last_bound=None),
    playing=_playing,
    finished=_finished,
    context=_assumed,
)
