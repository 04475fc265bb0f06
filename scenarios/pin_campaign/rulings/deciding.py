"""What stands against a ruling, and the events that it comes to."""

from scenarios.battles.phrases import sentences
from scenarios.battles.seats import find_battle
from scenarios.core.i18n import _, listed, plain
from scenarios.core.messages import Event, Events, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign import awards, seats
from scenarios.pin_campaign.messages import ruling_actions as a
from scenarios.pin_campaign.messages import ruling_events as e
from scenarios.pin_campaign.messages.events import Fight
from scenarios.pin_campaign.pack import Role, both
from scenarios.pin_campaign.play import battle_terms
from scenarios.pin_campaign.rulings import pins
from scenarios.pin_campaign.state import Award, Command, OwnAward, State

MOST_OWN_AWARDS = 50


def events_of(state: State, action: a.Ruling, actor: Viewer) -> Events:
    """Return a ruling's events, or raise what stands against it."""
    match action:
        case a.SetPin():
            pins.check_set(state, action)
            return (pins.ruled(state, action),)
        case a.MovePin():
            pins.check_move(state, action)
            return (pins.ruled(state, action),)
        case a.SetStance():
            return (_stance(state, action, actor),)
        case a.GrantAward():
            return (_granted(state, action),)
        case a.AddAward():
            return (_added(state, action),)
        case a.WithdrawAward():
            return _withdrawn(state, action)
    assert isinstance(action, a.SetAllowances)
    return (_allowances(state, action),)


def _stance(state: State, action: a.SetStance, actor: Viewer) -> Event:
    command = seats.known_command(state, action.command, "command")
    title = state.title(command.id, actor.names)
    if command.stance is None:
        raise Refusal(Objection("input", "P9", _("{command} defends, and has no stance.", command=title), "command"))
    if command.stance == action.stance:
        raise Refusal(Objection("state", None, _("{command} has that stance already.", command=title), "stance"))
    return e.StanceRuled(reason=action.reason, command=command.id, stance=action.stance)


def _granted(state: State, action: a.GrantAward) -> Event:
    command = seats.known_command(state, action.command, "command")
    if action.kind not in state.award:
        text = _("“{kind}” is not an award. Use one of {kinds}.", kind=action.kind, kinds=listed(state.award))
        raise Refusal(Objection("input", "P15", text, "kind"))
    award = Award(id=f"ruling.{command.id}.{state.granted + 1}", kind=action.kind)
    return e.AwardGranted(reason=action.reason, command=command.id, award=award)


def _added(state: State, action: a.AddAward) -> Event:
    name = action.name.strip()
    if any(plain(row.name) == plain(name) for row in state.award.values()):
        raise Refusal(Objection("input", "P15", _("There is an award called {name} already.", name=name), "name"))
    if len(state.own_awards) >= MOST_OWN_AWARDS:
        raise Refusal(Objection("state", "P15", _("You can add {most} awards at most.", most=MOST_OWN_AWARDS)))
    if action.bonus and action.lasts == "until_played":
        text = _("Points would count in every battle until it is played. Let it last for one battle, or for all.")
        raise Refusal(Objection("input", "P15", text, "lasts"))
    points = _("Add {points:,} points to your allowance.", points=action.bonus) if action.bonus else ""
    if not (text := sentences(action.text.strip(), points)):
        raise Refusal(Objection("input", "P15", _("Give it some words, or some points."), "text"))
    own = OwnAward(id=f"own.{len(state.own_awards) + 1}", name=name, text=text, lasts=action.lasts, bonus=action.bonus)
    return e.AwardAdded(reason=action.reason, award=own)


def _held(state: State, id: str) -> tuple[Command, Award] | None:
    return next(((c, award) for c in state.commands.values() for award in c.awards if award.id == id), None)


def _withdrawn(state: State, action: a.WithdrawAward) -> Events:
    found = _held(state, action.award)
    if found is None:
        raise Refusal(Objection("state", "P15", _("Nobody holds that award now."), "award"))
    command, award = found
    tied = awards.reservations(state).get(award.id)
    if tied and state.award[award.kind].espionage:
        text = _(
            "That espionage is at work at {town}. Call the battle off first, or set its allowances.",
            town=state.town_name(state.battles[tied].terms.town),
        )
        raise Refusal(Objection("state", "P18", text, "award"))
    withdrawn = e.AwardWithdrawn(reason=action.reason, command=command.id, award=award)
    return (*battle_terms.terms_without(state, award), withdrawn)


def _allowances(state: State, action: a.SetAllowances) -> Event:
    battle = find_battle(state, action.battle)
    if battle.status != "booked":
        text = _("Allowances are set before the result is reported. After that, correct the battle's points.")
        raise Refusal(Objection("state", "P11", text, "battle"))

    def before_sabotage(role: Role) -> int | None:
        wanted: int | None = getattr(action, role)
        if wanted is not None and battle.terms.fielded[role] is not None:
            text = _("That side has the points that it really used. Correct the battle's points instead.")
            raise Refusal(Objection("state", "P11", text, role))
        return None if wanted is None else wanted + battle.penalty(role)

    ruled = both(before_sabotage)
    if ruled == battle.ruled:
        raise Refusal(Objection("state", None, _("Those are the allowances that stand already.")))
    allowances = both(battle.but(ruled=ruled).allowance)
    return e.AllowancesRuled(reason=action.reason, battle=Fight.of(battle), ruled=ruled, allowances=allowances)


def redo(state: State, action: a.Ruling, recorded: Events) -> Events:
    """Decide a ruling again in a replay. It stands, unless what it was about is no longer there."""
    ruled = recorded[-1]
    if isinstance(action, a.SetPin | a.MovePin) and isinstance(ruled, e.PinRuled):
        return (pins.redo(state, action, ruled),)
    if isinstance(ruled, e.AwardWithdrawn):
        return (*recorded[:-1], ruled.but(lapsed=_held(state, ruled.award.id) is None))
    return recorded
