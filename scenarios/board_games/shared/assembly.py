"""Adding to one game's own rules all that every board game has."""

from scenarios.board_games.shared.corrections.hooks import CorrectionHooks
from scenarios.board_games.shared.corrections.scenario import with_corrections
from scenarios.board_games.shared.ending.hooks import E, EndingHooks
from scenarios.board_games.shared.ending.scenario import correcting, reopening, with_early_ending
from scenarios.board_games.shared.reseating import with_reseating
from scenarios.common.hooks import Hooks
from scenarios.common.scenario import with_common
from scenarios.core.contract import Scenario


def board_game(
    game: Scenario[E], common: Hooks[E], ending: EndingHooks[E], corrections: CorrectionHooks[E]
) -> Scenario[E]:
    whole = with_common(with_early_ending(with_reseating(game), ending), reopening(common))
    return with_corrections(whole, correcting(corrections, ending))
