"""The few settings that an organiser chooses at set-up. The pack gives their defaults."""

from typing import Any

from pydantic import create_model

from scenarios.conquest.pack import MOST_ROUNDS, ConquestPack
from scenarios.core.house_rules import house_rule
from scenarios.core.i18n import _
from scenarios.core.model import Model


class ConquestRules(Model):
    last_round: int | None = None
    winning_score: int | None = None
    force_lists: bool = False


def from_pack(pack: ConquestPack) -> ConquestRules:
    ending = pack.ending
    return ConquestRules(last_round=ending.last_round, winning_score=ending.score, force_lists=pack.force_lists)


def house_rules_for(pack: ConquestPack) -> type[ConquestRules]:
    """Return the model of the house rules, with a pack's defaults and words."""
    usual, word = from_pack(pack), pack.words.round
    last = house_rule(
        usual.last_round,
        "Q13",
        _("Last {round}", round=word),
        _("Its close ends the campaign. Leave it empty to play on until the umpire ends it."),
        ge=1,
        le=MOST_ROUNDS,
        strict=True,
    )
    score = house_rule(
        usual.winning_score,
        "Q13",
        _("Winning score"),
        _("Reaching it ends the campaign at a close, from {round} {n} on.", round=word, n=pack.ending.score_from),
        ge=1,
        le=100_000,
        strict=True,
    )
    lists = house_rule(
        usual.force_lists,
        "Q16",
        _("Force lists"),
        _("Players can file a list of names and points, which is secret until the result is confirmed."),
    )
    number: Any = int | None
    return create_model(
        "ConquestRules",
        __base__=ConquestRules,
        last_round=(number, last),
        winning_score=(number, score),
        force_lists=(bool, lists),
    )
