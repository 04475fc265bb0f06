"""What each person should do next, most urgent first."""

from collections.abc import Iterator

from scenarios.battles import todo as shared
from scenarios.battles.phrases import link
from scenarios.conquest import board, phrases
from scenarios.conquest.pack import in_use
from scenarios.conquest.play import buying, lists, throwing
from scenarios.conquest.state import ArmyList, Owed, State
from scenarios.conquest.views import challenges, desk
from scenarios.core.i18n import _, listed, ngettext
from scenarios.core.people import Viewer
from scenarios.core.presentation import Todo


def todo(state: State, viewer: Viewer) -> Iterator[Todo]:
    player, waiting = viewer.player, throwing.to_throw(state)
    if player and state.plays(player):
        yield from _throws(state, [roll for roll in waiting if player in throwing.throwers(state, roll)])
        yield from () if state.ended else _as_player(state, player, viewer)
    if viewer.umpire:
        present = {each for each in state.people if state.plays(each) and not viewer.names[each].absent}
        yield from _throws(state, [roll for roll in waiting if present.isdisjoint(throwing.throwers(state, roll))])
    if viewer.umpire and not state.ended:
        yield from shared.disputes_to_settle(state, viewer)
        yield shared.leading_step(desk.steps(state, viewer))


def _throws(state: State, rolls: list[Owed]) -> Iterator[Todo]:
    for roll in rolls[:1]:
        title = _("Throw {dice} for {what}", dice=roll.dice, what=phrases.owed(state, roll))
        more = ngettext("There is one more roll after it.", "There are {n} more rolls after it.", len(rolls) - 1)
        yield Todo(
            type="enter_roll", title=title, detail=more if rolls[1:] else "", button=_("Enter the roll"), link="throws/"
        )


def _as_player(state: State, player: int, viewer: Viewer) -> Iterator[Todo]:
    own = [battle for battle in state.tonight if player in battle.players]
    for battle in own:
        if told := shared.at_table(desk.WORDING, state, battle, viewer):
            yield told.but(or_button=_("See the report")) if told.type == "confirm" and told.action else told
        role = state.seat(battle, player)
        if role and state.rules.force_lists and battle.status == "booked":
            yield from _list(state, battle.id, lists.shown(state, battle, role, viewer), battle.seats[role].allowance)
    yield from challenges.to_answer(state, viewer)
    side = state.people[player].side
    has_opponent = any(each.side != side and not each.left for each in state.people.values())
    if has_opponent and not any(battle.status in ("booked", "disputed") for battle in own):
        has_challenged = any(each.attacker == player for each in state.challenges.values())
        yield _booking(state, player, again=bool(own)).but(optional=bool(own) or has_challenged)
    affordable = [
        each.name for each in in_use(state.pack.purchases) if not buying.hindrance(state, each, player, viewer.names)
    ]
    if affordable:
        detail = _("You can afford: {purchases}.", purchases=listed(affordable))
        yield Todo(
            type="buy",
            title=_("There is something to buy"),
            detail=detail,
            button=_("See the purchases"),
            link="purchases/",
            optional=True,
        )


def _list(state: State, battle: int, force: ArmyList | None, allowance: int) -> Iterator[Todo]:
    name, page = state.battle_name(state.battles[battle]), link(state.battles[battle], "list/")
    if force is None:
        title, detail = _("File your list for {battle}", battle=name), _("Up to {points:,} points.", points=allowance)
        yield Todo(type="save_list", title=title, detail=detail, button=_("Write the list"), link=page, optional=True)
    elif force.total > allowance:
        title = _("Your list for {battle} is too large", battle=name)
        detail = _("It has {total:,} points, and you may field {points:,}.", total=force.total, points=allowance)
        yield Todo(type="save_list", title=title, detail=detail, button=_("Change the list"), link=page)


def _booking(state: State, player: int, *, again: bool) -> Todo:
    words, targets = state.pack.words, len(board.targets_of(state, player))
    title = _("Fight again?") if again else _("Book your battle for {round} {n}", round=words.round, n=state.bound)
    if not targets:
        detail = _("Battles are of {points:,} points.", points=state.pack.points_in(state.bound))
        return shared.booking(title, detail, _("Pick an opponent"))
    named = {"place": words.place, "places": words.places}
    detail = ngettext("You can attack {n} {place}.", "You can attack {n} {places}.", targets, **named)
    return shared.booking(title, detail, _("Pick a target"))
