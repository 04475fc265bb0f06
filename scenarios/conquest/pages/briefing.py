"""One printable page for each seat, since the hall may have no signal."""

from scenarios.battles.pages import seat_asked
from scenarios.battles.phrases import sentences
from scenarios.conquest import phrases
from scenarios.conquest.pack import in_use
from scenarios.conquest.pages.rules_text import Paragraph, grade_row, table_paragraph
from scenarios.conquest.play import ground, lists, throwing
from scenarios.conquest.state import ROLES, Battle, Result, Role, State, enemy_of
from scenarios.conquest.views.battle_view import battle_view
from scenarios.core.i18n import _, listed
from scenarios.core.presentation import Ask, Context

ROOMY_LINES = 24
"""The number of lines for units, boons, tables and results beyond which the page is set in smaller type."""
MOST_NAMED = 3


def briefing(ask: Ask[State]) -> Context | None:
    """Return the context of one seat's briefing. Anyone may have it, but only those who may see the list get that."""
    found = seat_asked(ask)
    return found and {"battle": (page := _briefing(ask, *found))["battle"], "briefing": page}


def briefings(ask: Ask[State]) -> Context | None:
    """Return the context of both seats' briefings for every battle that is still to be fought."""
    if not ask.viewer.umpire:
        return None
    pages = [
        _briefing(ask, battle, role) for battle in ask.state.tonight if battle.status == "booked" for role in ROLES
    ]
    return {"briefings": pages, "secret": any(page["seat"].list for page in pages)}


def _boons(state: State, side: str) -> list[tuple[str, str]]:
    """Return each boon that a side has, after the places that give it."""
    places: dict[str, list[str]] = {}
    for place in state.held_by(side):
        if boon := state.kind_of(place).boon:
            places.setdefault(boon, []).append(state.place[place].name)
    several = _("{first} and {n} more")
    return [
        (listed(names) if len(names) <= MOST_NAMED else several.format(first=names[0], n=len(names) - 1), boon)
        for boon, names in places.items()
    ]


def _stake(ask: Ask[State], battle: Battle, role: Role) -> Context | None:
    state, place = ask.state, battle.place
    if place is None:
        return None
    holder, taking = state.holders.get(place), [each for each in in_use(state.pack.results) if each.takes]
    takes = taking and ground.taker(state, battle, Result(winner=role, grade=taking[0].id))
    if not battle.unconfirmed:
        outcome = ""
    elif not takes:
        stays = _("A win leaves it with its holder.") if holder else _("A win leaves it unheld.")
        outcome = _("A win keeps it.") if holder == battle.seats[role].side else stays
    elif len(taking) == len(in_use(state.pack.results)):
        outcome = _("A win takes it.")
    else:
        outcome = _("Only this takes it: {grades}.", grades=_(" or ").join(each.name for each in taking))
    kind, held = state.kind_of(place), phrases.side(state, holder, ask.viewer.names)
    # Any defence is among the points already, and an unheld place gives none.
    gives = phrases.gives(state.pack, kind.but(defence=0, boon=kind.boon and _("Its boon: {boon}", boon=kind.boon)))
    return {"kind": kind, "holder": held, "gives": gives, "outcome": outcome}


def _front(state: State, battle: Battle, role: Role) -> str:
    """Return what a battle on a front is fought for."""
    if not (state.pack.front and battle.unconfirmed):
        return ""
    won, lost = (ground.next_on_front(state, battle.seats[each].side) for each in (role, enemy_of(role)))
    words = {"side": state.pack.words.side, "round": state.bound_word}
    return sentences(
        _("The {side} with more wins in this {round} moves the front at the close.", **words),
        _("Yours would take {place}.", place=state.place[won].name) if won and not state.place[won].home else "",
        _("Theirs would take {place}.", place=state.place[lost].name) if lost and not state.place[lost].home else "",
    )


def _to_throw(state: State, battle: Battle) -> list[Paragraph]:
    """Return the tables that the players will throw their own dice on, before the battle or after it."""
    own = (roll for roll in throwing.to_throw(state) if roll.battle and roll.battle.id == battle.id)
    owed = {roll.table: state.table_of(roll) for roll in own}
    afterwards = ("win", "draw", "loss") if state.table_dice and battle.unconfirmed else ()
    later = (each for each in in_use(state.pack.tables) if each.when in afterwards)
    return [table_paragraph(state.pack, table) for table in (*owed.values(), *later)]


def _briefing(ask: Ask[State], battle: Battle, role: Role) -> Context:
    state, pack, shown = ask.state, ask.state.pack, battle_view(ask.state, battle, ask.viewer)
    seat, enemy = shown.seats[role], shown.seats[enemy_of(role)]
    boons, enemy_boons = _boons(state, seat.side), _boons(state, enemy.side)
    units, tables = seat.list.units if seat.list else (), _to_throw(state, battle)
    grades, tallies = [grade_row(pack, grade) for grade in in_use(pack.results)], in_use(pack.tallies)
    lines = (
        len(units) + 2 * len([*boons, *enemy_boons, *grades, *tallies]) + sum(2 + len(table.rows) for table in tables)
    )
    return {
        "battle": shown,
        "seat": seat,
        "enemy": enemy,
        "seats": (seat, enemy),
        "stake": _stake(ask, battle, role),
        "on_map": pack.board is not None and battle.place in pack.board.town,
        "front": _front(state, battle, role),
        "missions": [roll for roll in shown.rolls if roll.role is None],
        "boons": boons,
        "enemy_boons": enemy_boons,
        "has_lists": state.rules.force_lists,
        "holds": lists.sees(state, battle.seats[role].players, ask.viewer),
        "tables": tables,
        "grades": grades,
        "draw": phrases.amounts(pack, pack.draw),
        "tallies": tallies,
        "crowded": lines > ROOMY_LINES,
    }
