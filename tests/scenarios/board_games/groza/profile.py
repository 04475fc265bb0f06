from scenarios.board_games.groza import events
from scenarios.board_games.groza.play import holding_box, railways
from tests.scenarios.profiles import Profile, Run


def check_step(step):
    before, after = step.before, step.after
    assert after.bound - before.bound in (0, 1)
    # A rate that is put right can leave a net overdrawn, but no move does.
    assert all(railways.left(after.rail, net) >= min(railways.left(before.rail, net), 0) for net in railways.CAPACITY)
    assert railways.axis_points_left(after) >= 0
    kinds = [plan.kind for plan in (*after.plans.values(), *after.revealed)]
    assert kinds.count("amphibious") <= 2 and kinds.count("airborne") <= 3 and kinds.count("spetsnaz") <= 4
    assert before.hungary == "neutral" or after.hungary != "neutral"
    for event in step.events:
        if isinstance(event, events.BoxEntered) and event.line.what == "left":
            assert after.box.total >= holding_box.GARRISON and after.box.mountain >= holding_box.MOUNTAIN_GARRISON
        if isinstance(event, events.PloestiDamaged):
            assert before.ploesti_damaged is None and "ploesti" in before.cities
    if after.ended:
        assert list(after.garrison_points) == [3, 4, 5, 6, 7, 8, 9]


PROFILE = Profile(
    runs=tuple(
        Run(seed, players=2 + seed % 3, moves=0, table_dice=seed % 2 == 1, shuns=shuns, reaches={"bound": 9})
        for seed, shuns in enumerate([(), (), ("report_incursion",), ("lose_city",), ("drop_plan",)])
    ),
    eagerness=dict.fromkeys(("enter_figures", "enter_note", "enter_levels", "score_chart", "count_box"), 0.15)
    | dict.fromkeys(("take_city", "lose_city", "reinforce_box"), 0.3)
    # A plan can be revealed in one turn only, which must last long enough for that to come up.
    | {"end_turn": 0.5},
    endings=("end_game",),
    # It serves an early ending alone, and test_early_endings.py reaches it.
    never_offered=frozenset({"count_pool"}),
    never_reached=frozenset({"pool_counted"}),
    check_step=check_step,
)
