"""P17: intelligence. The enemy learns of its use only if he is asked a question, or when the result is confirmed."""

from collections.abc import Callable, Iterator

from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.core.rulebook import one_event
from scenarios.pin_campaign import awards
from scenarios.pin_campaign.force_list import Spying
from scenarios.pin_campaign.list_tables import ARMS, Arm
from scenarios.pin_campaign.lists import access, categories
from scenarios.pin_campaign.messages import list_actions as a
from scenarios.pin_campaign.messages import list_events as e
from scenarios.pin_campaign.messages.events import Fight
from scenarios.pin_campaign.pack import ROLES, Role, enemy_of
from scenarios.pin_campaign.state import Award, Battle, OwedRoll, State

SIDES, PICK, QUESTION = 6, 4, 6
LEARNS: dict[int, tuple[Arm, ...]] = {1: ("infantry",), 2: ("artillery",), 3: ("tanks",), 5: ARMS}


def brought(state: State, battle: Battle, role: Role) -> list[Award]:
    """Return the intelligence awards that a seat brought. Like every award, they are public."""
    return [award for award in awards.askable(state, battle, role) if state.award[award.kind].intelligence]


def unused(state: State, battle: Battle, role: Role) -> list[Award]:
    used = {spying.award for kept in state.secrets.values() for spying in kept[role].spying}
    return [award for award in brought(state, battle, role) if award.id not in used and battle.status == "booked"]


def use(state: State, battle: Battle, role: Role, dice: Dice) -> Iterator[Event]:
    for award in unused(state, battle, role):
        key = e.intelligence_key(award.id)
        yield _used(state, battle, role, award.id, dice.roll(key, SIDES, secret=True) if dice.ready(key) else None)


def _used(state: State, battle: Battle, role: Role, award: str, die: int | None) -> Event:
    seat = state.players_at(battle, role)
    return e.IntelligenceUsed(battle=Fight.of(battle), role=role, seen_by=seat, award=award, die=die)


def to_throw(state: State, viewer: Viewer) -> Iterator[OwedRoll]:
    for battle in (state.battles[number] for number in state.secrets):
        for role in ROLES:
            for spying in state.secret(battle, role).spying:
                if spying.die is None and battle.status == "booked" and access.holds(state, battle, role, viewer):
                    key = e.intelligence_key(spying.award)
                    about = {"battle": battle.id, "role": role, "award": spying.award}
                    yield OwedRoll.model_validate({"key": key, "purpose": "intelligence", "automatic": False, **about})


def thrown(state: State, roll: OwedRoll, value: int, dice: Dice) -> Event:
    die = dice.roll(roll.key, SIDES, value, secret=True)
    return _used(state, state.battles[roll.battle], roll.role, roll.award, die)


def learnt(state: State, battle: Battle, role: Role, spying: Spying) -> dict[Arm, int | None]:
    """Return the figures that the die entitles him to, and no more. One that the enemy has yet to give is None."""
    enemy = state.secret(battle, enemy_of(role))
    locked = enemy.force if battle.locked[enemy_of(role)] else None
    figures = categories.strength(state.pack, locked) if locked else enemy.figures or {}
    return {arm: figures.get(arm) for arm in LEARNS.get(spying.die or 0, spying.picks)}


def owes_figures(state: State, battle: Battle, role: Role) -> bool:
    """Return whether a seat must give figures. It must whenever the enemy could spy, so being asked reveals nothing."""
    given = battle.locked[role] or state.secret(battle, role).figures is not None
    return battle.status == "booked" and not given and bool(brought(state, battle, enemy_of(role)))


def check_declare(state: State, action: a.DeclareReconnaissance, actor: Viewer) -> Iterator[Objection]:
    battle, role = access.own_seat(state, action, actor)
    if not unused(state, battle, role):
        yield Objection("state", "P17", _("You have no intelligence to use in this battle."))
    elif state.secret(battle, role).force or state.rules.lists_required:
        yield Objection(
            "state", "P17", _("Put the {scouts} in your list, and lock it.", scouts=state.pack.words.scouts)
        )


def declare(state: State, action: a.DeclareReconnaissance, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return use(state, *access.own_seat(state, action, actor), dice)


def check_give(state: State, action: a.GiveFigures, actor: Viewer) -> Iterator[Objection]:
    if not owes_figures(state, *access.own_seat(state, action, actor)):
        yield Objection("state", "P17", _("No figures are wanted from you. Once given, they stand."))


def give(state: State, action: a.GiveFigures, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = access.own_seat(state, action, actor)
    yield e.FiguresGiven(battle=Fight.of(battle), role=role, figures={arm: getattr(action, arm) for arm in ARMS})


def awaits_picks(spying: Spying) -> bool:
    return spying.die == PICK and not spying.picks


def awaits_question(spying: Spying) -> bool:
    return spying.die == QUESTION and spying.question is None


def awaits_answer(spying: Spying) -> bool:
    return spying.question is not None and spying.answer is None


def _first(state: State, battle: Battle, role: Role, awaits: Callable[[Spying], bool], otherwise: str) -> str:
    for spying in state.secret(battle, role).spying:
        if awaits(spying):
            return spying.award
    raise Refusal(Objection("state", "P17", otherwise))


def _picked(state: State, action: a.PickFigures, actor: Viewer) -> Event:
    battle, role = access.own_seat(state, action, actor)
    award = _first(state, battle, role, awaits_picks, _("You have no figures to pick. Once picked, they stand."))
    if action.first == action.second:
        raise Refusal(Objection("input", "P17", _("Pick two different figures."), "second"))
    seat, picks = state.players_at(battle, role), (action.first, action.second)
    return e.FiguresPicked(battle=Fight.of(battle), role=role, seen_by=seat, award=award, picks=picks)


def _both_seats(state: State, battle: Battle) -> tuple[int, ...]:
    return tuple(player for role in ROLES for player in state.players_at(battle, role))


def _asked(state: State, action: a.AskQuestion, actor: Viewer) -> Event:
    battle, role = access.own_seat(state, action, actor)
    award = _first(state, battle, role, awaits_question, _("You have no question to ask. A 6 gives one."))
    fight, table = Fight.of(battle), _both_seats(state, battle)
    return e.QuestionAsked(battle=fight, role=role, seen_by=table, award=award, question=action.question)


def _answered(state: State, action: a.AnswerQuestion, actor: Viewer) -> Event:
    battle, role = access.own_seat(state, action, actor)
    award = _first(state, battle, enemy_of(role), awaits_answer, _("No question is waiting for your answer."))
    fight, table = Fight.of(battle), _both_seats(state, battle)
    return e.QuestionAnswered(battle=fight, role=enemy_of(role), seen_by=table, award=award, answer=action.answer)


PICKING, ASKING, ANSWERING = one_event(_picked), one_event(_asked), one_event(_answered)
