from tests.scenarios.pin_campaign import pin_invariants
from tests.scenarios.profiles import Profile, Run

SPIES = {100: (76, 76, 76, 81, 86), 6: (1,)}
SCOUTS = {100: (66,), 6: (4, 6)}
NO_LISTS = ("save_list", "claim_mechanised", "lift_limit")
RULINGS = ("set_pin", "move_pin", "set_stance", "grant_award", "add_award", "withdraw_award", "set_allowances")
PUT_RIGHT = (
    *("result_corrected", "result_struck_out", "roll_corrected", "points_corrected", "terms_revised"),
    *("pin_ruled", "stance_ruled", "award_granted", "award_added", "award_withdrawn", "allowances_ruled"),
)
CONQUEST = {
    "leaning": {"conceded": "pole"},
    "shuns": ("negate", "dispute", "cancel", "leave", "change_side", *NO_LISTS),
    "reaches": {"fallen": True},
}

PROFILE = Profile(
    runs=(
        Run(1, players=2),
        Run(2, players=3, table_dice=True, house_rules={"points": 1}),
        Run(3, players=5, moves=250, shuns=NO_LISTS, faces=SPIES, house_rules={"map": "club"}),
        Run(4, players=6, moves=250, table_dice=True, leaning={"conceded": None}),
        Run(5, players=7, moves=250, shuns=NO_LISTS, faces=SPIES, house_rules={"map": "full", "points": 90}),
        Run(6, players=4, moves=400, house_rules={"last_bound": 3}, reaches={"bound": 3}),
        Run(7, players=16, moves=80, house_rules={"map": "full"}),
        Run(8, players=6, moves=380, house_rules={"map": "club"}, **CONQUEST),
        Run(9, players=5, moves=250, table_dice=True, shuns=NO_LISTS, faces=SPIES),
        Run(10, players=4, moves=250, shuns=NO_LISTS, faces=SPIES, leaning={"conceded": None}),
        Run(11, players=3, moves=300, faces=SCOUTS, shuns=(*NO_LISTS, "leave")),
        Run(12, players=3, moves=300, faces=SCOUTS, table_dice=True, shuns=("lift_limit", "leave")),
        Run(13, players=4, moves=150, house_rules={"lists_required": True, "mechanised": "per_command"}),
    ),
    house_rules={"lists_required": False},
    eagerness={
        "lift_limit": 0.05,
        "claim_mechanised": 0.1,
        "save_list": 0.2,
        "unlock_list": 0.2,
        "close_bound": 0.2,
        "cancel": 0.15,
        "dispute": 0.3,
        "negate": 0.6,
        "leave": 0.004,
        "change_side": 0.01,
    },
    endings=("end_campaign",),
    never_offered=frozenset(
        {
            "already_played",
            "name_partners",
            "book_night",
            "amend",
            "void",
            "amend_roll",
            "amend_points",
            *RULINGS,
            "order_classes",
        }
    ),
    never_reached=frozenset(
        {"partners_named", "jump_off_withdrawn", *PUT_RIGHT, "night_booked", "classes_ordered", "player_returned"}
    ),
    page_items={
        "battles": ["1", "2", "3"],
        "rulings": ["pin", "move", "stance", "grant", "withdraw"],
        "towns": ["plock", "luck"],
        "commands": ["2-german", "2-polish", "3-soviet", "4-polish"],
    },
    check_step=pin_invariants.check_step,
    check_preview=pin_invariants.check_preview,
)
