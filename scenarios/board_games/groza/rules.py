"""Which rule checks and decides each action."""

from scenarios.board_games.groza import actions as a
from scenarios.board_games.groza.play import (
    holding_box,
    occupation,
    plans,
    play_aid,
    railways,
    scoring,
    sequence,
    setting_up,
)
from scenarios.board_games.groza.state import State
from scenarios.board_games.shared import seating
from scenarios.core.messages import Join
from scenarios.core.rulebook import Rulebook

RULEBOOK = Rulebook[State](
    end_rule="G19",
    rules={
        Join: (seating.check_join, seating.join),
        a.WorkOnGrozaSetup: (setting_up.check, setting_up.decide),
        a.PlanGrozaOperation: (plans.check_operation, plans.plan_operation),
        a.NameGrozaSpetsnaz: (plans.check_spetsnaz, plans.name_spetsnaz),
        a.DropGrozaPlan: (plans.check_drop, plans.drop),
        a.RevealGrozaPlan: (plans.check_reveal, plans.reveal),
        a.OpenGrozaTurn: (sequence.check_opening, sequence.open_turn),
        a.EndGrozaTurn: (sequence.check_ending, sequence.end_turn),
        a.MoveByGrozaRail: (railways.check_move, railways.move),
        a.BuyGrozaRail: (railways.check_purchase, railways.purchase),
        a.CountGrozaBox: (holding_box.check_count, holding_box.count),
        a.ReinforceGrozaBox: (holding_box.check_arrival, holding_box.arrive),
        a.LeaveGrozaBox: (holding_box.check_departure, holding_box.depart),
        a.TakeGrozaCity: (occupation.check_capture, occupation.capture),
        a.LoseGrozaCity: (occupation.check_loss, occupation.lose),
        a.ReportGrozaIncursion: (occupation.check_incursion, occupation.incursion),
        a.EnterGrozaFigures: (play_aid.check_figures, play_aid.enter_figures),
        a.EnterGrozaNote: (play_aid.check_note, play_aid.enter_note),
        a.ScoreGrozaChart: (scoring.check_chart, scoring.score_chart),
        a.EnterGrozaLevels: (scoring.check_levels, scoring.enter_levels),
        a.CountGrozaPanzers: (scoring.check_panzers, scoring.count_panzers),
        a.CountGrozaPool: (scoring.check_pool, scoring.count_pool),
        a.EndGroza: (scoring.check_end, scoring.end),
    },
)
