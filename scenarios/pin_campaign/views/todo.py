"""What each person should do next, most urgent first."""

from collections.abc import Iterator
from urllib.parse import urlencode

from scenarios.battles import todo as shared
from scenarios.battles.phrases import link
from scenarios.core.i18n import _, listed, ngettext
from scenarios.core.people import Viewer
from scenarios.core.presentation import Todo
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.lists import todo as lists
from scenarios.pin_campaign.play import booking, ground, negation, rolling, signposts, stance
from scenarios.pin_campaign.state import Battle, Command, State
from scenarios.pin_campaign.views.umpire_steps import steps
from scenarios.pin_campaign.views.wording import WORDING


def todo(state: State, viewer: Viewer) -> Iterator[Todo]:
    if state.ended:
        return
    if state.defending(viewer.player) and not state.plays(viewer.player):
        yield from _as_umpire(state, viewer) if viewer.umpire else ()
        return
    yield from _rolls(state, viewer)
    yield from lists.before_the_battle(state, viewer)
    for battle in state.tonight:
        yield from _at_table(state, battle, viewer)
    yield from lists.if_wanted(state, viewer)
    yield from _choices(state, viewer)
    if invader := state.invading(viewer.player):
        # Someone who has had his game as a defender may still invade, but nobody is waiting for him to.
        had_a_table = any(state.seat(battle, viewer.player) for battle in state.tonight)
        yield from (each.but(optional=each.optional or had_a_table) for each in _as_invader(state, invader))
    if viewer.umpire:
        yield from _as_umpire(state, viewer)
    if pole := state.defending(viewer.player):
        yield from _as_defender(state, pole, viewer)


def _rolls(state: State, viewer: Viewer) -> Iterator[Todo]:
    own = [roll for roll in rolling.to_throw(state, viewer) if rolling.thrower(state, roll) == viewer.player]
    for roll in own[:1]:
        battle, sides = state.battles[roll.battle], rolling.sides_of(state, roll)
        title = {
            "award": _("Throw a d{sides} for your award", sides=sides),
            "espionage": _("Throw a d{sides} for your espionage", sides=sides),
            "intelligence": _("Throw a d{sides} for your intelligence", sides=sides),
        }[roll.purpose]
        detail = phrases.battle(state, battle)
        yield Todo(type="enter_roll", title=title, detail=detail, button=_("Enter the roll"), link=link(battle))


def _at_table(state: State, battle: Battle, viewer: Viewer) -> Iterator[Todo]:
    if (told := shared.at_table(WORDING, state, battle, viewer)) and (role := state.seat(battle, viewer.player)):
        has_losses = told.type == "confirm" and state.secret(battle, role).force
        yield told.but(or_button=_("Check your losses first")) if has_losses else told


def _choices(state: State, viewer: Viewer) -> Iterator[Todo]:
    for battle in negation.invaders_gains(state):
        if state.commander(battle, "invader").player == viewer.player and negation.rivals(state, battle):
            town, target = state.town_name(battle.terms.town), state.negations.get(battle.id)
            title = _("Keep {town}, or negate a rival's pin?", town=town)
            detail = _("With no choice, you keep it.")
            if target:
                title = _("You are negating {town}", town=state.town_name(state.battles[target].terms.town))
                detail = _("You can change your mind until the bound closes.")
            yield Todo(
                type="negate",
                title=title,
                detail=detail,
                button=_("Choose"),
                link=link(battle, "#pin"),
                optional=bool(target),
            )
    for chance in signposts.chances(state):
        own = state.commander(chance.battle, chance.role).player == viewer.player
        if own and chance.towns and not signposts.chosen(state, chance.battle.id, chance.role):
            yield Todo(
                type="change_signposts",
                title=_("Send the enemy astray from {town}", town=state.town_name(chance.target.terms.town)),
                detail=_("Your espionage can move that pin to another town. With no choice, it stays."),
                button=_("Choose where"),
                link=link(chance.battle, "#signposts"),
            )


def _as_invader(state: State, invader: Command) -> Iterator[Todo]:
    if booking.battle_of(state, invader):
        return
    kind = stance.kinds(state, invader)[0]
    if ground.jump_offs(state, invader):
        detail = _("Pick a town on your frontier. You get its pin at once, and advance from there.")
        yield Todo(
            type="jump_off",
            title=_("Nominate your jump-off"),
            detail=detail,
            button=_("Pick a town"),
            link="jump-off/",
            or_button=_("We already played"),
            or_link="played/",
        )
    elif booking.defender_aims(state, invader) and booking.opponents(state, invader):
        title = _("Expect a counter-attack")
        detail = _("You are on the defensive. Your opponent picks one of your pins, so he books the battle.")
        yield Todo(
            type="book", title=title, detail=detail, button=_("We already played"), link="played/", optional=True
        )
    elif ground.towns_for(state, invader, kind) and booking.opponents(state, invader):
        title = _("Book your battle for bound {bound}", bound=state.bound)
        detail, button = {
            "attack": (_attack(state), _("Pick a target")),
            "meeting": (_meeting(state), _("Pick a target")),
            "counter_attack": (
                _("You are on the defensive: your opponent picks one of your pins."),
                _("Book it"),
            ),
        }[kind]
        yield shared.booking(title, detail, button)


def _attack(state: State) -> str:
    shares, offensive = state.pack.fields["attack"].shares, state.pack.words.offensive
    if shares.invader > shares.pole:
        return _("The {offensive} is yours: you attack with the larger force.", offensive=offensive)
    return _("The {offensive} is yours: you attack.", offensive=offensive)


def _meeting(state: State) -> str:
    shares = state.pack.fields["meeting"].shares
    return _("A meeting engagement, on equal points.") if shares.invader == shares.pole else _("A meeting engagement.")


def _as_defender(state: State, pole: Command, viewer: Viewer) -> Iterator[Todo]:
    if any(b.unfinished and state.seat(b, pole.player) for b in state.tonight):
        return
    kinds = {each.id: stance.kinds(state, each)[0] for each in booking.waiting_invaders(state)}
    beaten = [state.commands[id] for id, kind in kinds.items() if kind == "counter_attack"]
    if targets := [each for each in beaten if pole in booking.opponents(state, each)]:
        yield _counter_attack(state, targets, viewer)
    if state.invading(pole.player):
        return
    waiting = [id for id, kind in kinds.items() if ground.towns_for(state, state.commands[id], kind)]
    if len(waiting) > len(targets):
        detail = ngettext(
            "{n} invader has no battle in this bound.", "{n} invaders have no battle in this bound.", len(waiting)
        )
        yield shared.booking(_("Take on an invader"), detail, _("Book a battle")).but(optional=True)


def _counter_attack(state: State, invaders: list[Command], viewer: Viewer) -> Todo:
    titles, one = listed(state.title(each.id, viewer.names) for each in invaders), len(invaders) == 1
    title = _("Counter-attack {command}", command=titles) if one else _("Counter-attack an invader")
    detail = _("On the defensive: {commands}. You pick the pin to retake, or decline.", commands=titles)
    query = f"?{urlencode({'invader': viewer.names[invaders[0].player].username})}" if one else ""
    told = shared.booking(title, detail, _("Pick a pin"))
    return told.but(link=told.link + query, or_link=told.or_link + query, optional=True)


def _as_umpire(state: State, viewer: Viewer) -> Iterator[Todo]:
    yield from shared.disputes_to_settle(state, viewer)
    for roll in rolling.to_throw(state, viewer):
        person = viewer.names[rolling.thrower(state, roll)]
        if person.absent and state.plays(rolling.thrower(state, roll)):
            title, battle = _("Enter a roll for {name}", name=person.name), state.battles[roll.battle]
            detail = phrases.battle(state, battle)
            yield Todo(type="enter_roll", title=title, detail=detail, button=_("Enter the roll"), link=link(battle))
    yield shared.leading_step(steps(state, viewer))
