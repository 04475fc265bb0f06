"""Starts a trial, and plays it a slice at a time on the slow queue."""

import json
import logging
import time
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.accounts.models import Member
from campaign.game.serialize import digest
from campaign.infra.jobs import job
from campaign.workshop.models import Draft, Trial
from campaign.workshop.rules import CONQUEST, PINS, scenario_of
from campaign.workshop.trials import conquest, pins
from scenarios.battles.trial import CAMPAIGNS
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model
from scenarios.core.validation_errors import objections_to
from scenarios.registry import SCENARIOS

logger = logging.getLogger(__name__)

RUNNERS = {PINS: pins.RUNNER, CONQUEST: conquest.RUNNER}
SLICE_SECONDS = 1.0
"""A slice ends with the first campaign to finish after this long."""
MOST_AT_ONCE = 4
MOST_KEPT = 6
"""This many trials are kept for each pack."""


def digest_of(draft: Draft) -> str:
    return digest(json.dumps(draft.document))


def pack_of(draft: Draft) -> Model:
    if draft.errors:
        raise Refusal(
            Objection("state", None, _("The pack cannot be played yet. Put right what is wrong with it first."))
        )
    return SCENARIOS[draft.scenario].pack_type.model_validate(draft.document)


def start(draft: Draft, plan: Model, house_rules: Mapping[str, Any]) -> Trial:
    """Start a trial, or return an earlier one of the same pack and settings, which would come out the same."""
    try:
        rules = SCENARIOS[draft.scenario].house_rules(pack_of(draft)).model_validate(house_rules)
    except ValidationError as error:
        raise Refusal(objections_to(error, under="house_rules")) from None
    asked = {
        "plan": plan.model_dump(),
        "house_rules": RUNNERS[draft.scenario].settled(rules).model_dump(),
        "digest": digest_of(draft),
    }
    with transaction.atomic():
        # The lock stops two requests at once from each starting one.
        Member.objects.select_for_update(no_key=True).get(pk=draft.owner_id)
        if earlier := draft.trials.exclude(status=Trial.FAILED).filter(**asked).first():
            return earlier
        _check_room(draft)
        draft.trials.filter(pk__in=list(draft.trials.values_list("pk", flat=True)[MOST_KEPT - 1 :])).delete()
        play.enqueue()
        return Trial.objects.create(draft=draft, pack=draft.document, **asked)


def _check_room(draft: Draft) -> None:
    if own := _playing().filter(draft__owner=draft.owner_id).values_list("draft__name", flat=True).first():
        text = _("Your trial of “%(name)s” is still running. Wait for it, or cancel it.") % {"name": own}
        raise Refusal(Objection("state", None, text))
    if _playing().count() >= MOST_AT_ONCE:
        text = _("The server is playing %(most)d trials, the most that it does at once. Try again in a minute.")
        raise Refusal(Objection("state", None, text % {"most": MOST_AT_ONCE}))


def _playing() -> QuerySet[Trial]:
    return Trial.objects.filter(status=Trial.PLAYING)


@job("workshop.trials", owed=_playing, sliced=True)
def play(pk: int) -> None:
    if (trial := _playing().filter(pk=pk).first()) is None:
        return
    # If it has been cancelled meanwhile, or another worker has played this slice, nothing matches.
    unmoved = _playing().filter(pk=pk, played=trial.played)
    try:
        changes = _slice(trial)
    except Exception:
        # The same seed would fail in the same way again.
        logger.exception("Trial %d failed after %d campaigns.", pk, trial.played)
        changes = {"status": Trial.FAILED}
    unmoved.update(**changes)


def _release_gil() -> None:
    """Let other threads run. The embedded worker shares the GIL with the pages, which would wait 5 ms at each turn."""
    time.sleep(0)


def _slice(trial: Trial) -> dict[str, Any]:
    deadline = time.monotonic() + SLICE_SECONDS
    runner, outcome = RUNNERS[scenario_of(trial.pack).id], trial.outcome
    play_one = runner.playing(trial, _release_gil)
    for number in range(trial.played, CAMPAIGNS):
        outcome = play_one(number, outcome)
        if time.monotonic() >= deadline and number + 1 < CAMPAIGNS:
            return {"played": number + 1, "outcome": outcome}
    return {"played": CAMPAIGNS, "status": Trial.DONE, "outcome": {}, **runner.finished(trial, outcome)}
