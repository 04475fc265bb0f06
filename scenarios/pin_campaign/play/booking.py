"""P2 and P3: who may fight whom, and where."""

from collections import Counter
from collections.abc import Iterator

from scenarios.battles.seats import own_battle, speaks_for
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign import awards, phrases, seats
from scenarios.pin_campaign.messages.actions import Book, NamePartners, Pairing
from scenarios.pin_campaign.messages.events import BattleBooked, Fight, PartnersNamed
from scenarios.pin_campaign.pack import ROLES, Both, Kind, both
from scenarios.pin_campaign.play import ground, rolling, stance
from scenarios.pin_campaign.play.battle_terms import same_side, terms_for
from scenarios.pin_campaign.state import Battle, Command, State, Terms

MOST_TOWNS_NAMED = 8


def battle_of(state: State, invader: Command) -> Battle | None:
    return next((battle for battle in state.tonight if battle.terms.commands.invader == invader.id), None)


def waiting_invaders(state: State) -> list[Command]:
    return [c for c in state.commands.values() if c.stance and c.in_play and not battle_of(state, c)]


def opponents(state: State, invader: Command) -> list[Command]:
    """Return the commands that may defend against an invader, with his own side's players last."""
    poles = [c for c in state.commands.values() if not c.stance and c.in_play and c.player != invader.player]
    own_side = {c.player for c in state.commands.values() if c.side == invader.side and not c.retired}
    rivals = [pole for pole in poles if pole.player not in own_side]
    return rivals + [pole for pole in poles if pole.player in own_side and state.rules.poles_against_own_side]


def commands_in(state: State, action: Pairing, actor: Viewer) -> Both[Command]:
    if not (actor.acts_for(action.invader) or actor.acts_for(action.pole)):
        raise Refusal(Objection("who", "P3", _("A battle is booked by one of its players, or by the umpire.")))
    if action.invader == action.pole:
        raise Refusal(Objection("input", "P2", _("Nobody fights himself. Choose another opponent."), "pole"))
    invader, pole = (
        seats.invader_command(state, action.invader, actor, "invader"),
        state.defending(action.pole),
    )
    if pole is None:
        text = _("{name} has not taken a side yet.", name=actor.names[action.pole].name)
        raise Refusal(Objection("input", "P1", text, "pole"))
    return Both(invader=invader, pole=seats.still_playing(pole, actor, "pole"))


def kind_of(state: State, action: Pairing, invader: Command) -> Kind:
    return action.kind or stance.kinds(state, invader)[0]


def defender_aims(state: State, invader: Command) -> bool:
    """Say whether his next battle is a counter-attack with more than one pin for the defender to pick from (P10)."""
    return stance.kinds(state, invader)[0] == "counter_attack" and len(ground.counter_targets(state, invader)) > 1


def check_book(state: State, action: Book, actor: Viewer, *, proposed: bool = False) -> Iterator[Objection]:
    """Judge a booking. `proposed` means that its town is the one that Map Room proposes, and so nobody's pick."""
    yield from against_pairing(state, action, actor)
    invader = commands_in(state, action, actor).invader
    if actor.player != action.invader:
        return
    if action.kind in stance.kinds(state, invader)[1:]:
        text = _("Only the defender, or the umpire, can decline a counter-attack. Ask him to book it.")
        yield Objection("who", "P9", text, "kind", waivable=True)
    elif kind_of(state, action, invader) == "counter_attack" and defender_aims(state, invader) and not proposed:
        text = _("The defender picks the pin that he counter-attacks. Ask him to book it.")
        yield Objection("who", "P10", text, "town", waivable=True)


def against_pairing(state: State, action: Pairing, actor: Viewer) -> Iterator[Objection]:
    commands = commands_in(state, action, actor)
    invader, title = commands.invader, state.title(commands.invader.id, actor.names)
    seats.known_town(state, action.town)
    if action.bound not in (None, state.bound):
        text = _("The bound has closed since you opened this form. If the battle is not entered yet, send it again.")
        yield Objection("state", "P4", text)
    if other := battle_of(state, invader):
        text = _(
            "{command} already has its battle for this bound, at {town}.",
            command=title,
            town=state.town_name(other.terms.town),
        )
        yield Objection("state", "P3", text, "invader")
        return
    if ground.jump_offs(state, invader):
        yield Objection("state", "P6", _("{command} must nominate a jump-off first.", command=title), "jump_off")
        return
    yield from _against_own_side(state, invader, (action.pole,), "pole")
    yield from _against_own_side(state, invader, action.pole_partners, "partners")
    yield from _against_place(state, action, invader, title)
    seated = {action.invader, action.pole}
    yield from _against_partners(state, (*action.invader_partners, *action.pole_partners), seated, actor)


def _against_own_side(state: State, invader: Command, defenders: tuple[int, ...], field: str) -> Iterator[Objection]:
    poles = filter(None, map(state.defending, defenders))
    if not state.rules.poles_against_own_side and any(same_side(state, invader, pole) for pole in poles):
        text = _("In this campaign nobody defends against his own side. Choose another opponent.")
        yield Objection("input", "P2", text, field, waivable=True)


def _against_place(state: State, action: Pairing, invader: Command, title: str) -> Iterator[Objection]:
    kind, allowed = kind_of(state, action, invader), stance.kinds(state, invader)
    if kind not in allowed:
        text = _("The next battle of {command} is this kind: {kind}.", command=title, kind=phrases.kind(allowed[0]))
        yield Objection("state", "P9", text, "kind", waivable=True)
    legal = ground.towns_for(state, invader, kind)
    if action.town in legal:
        return
    names = listed(state.town_name(town) for town in legal[:MOST_TOWNS_NAMED]) or _("nowhere")
    values = {"town": state.town_name(action.town), "command": title, "legal": names}
    if kind == "counter_attack":
        text = _("{command} cannot be counter-attacked at {town}. It can at: {legal}.", **values)
        own = any(pin.town == action.town for pin in state.pins_of(invader.id))
        yield Objection("state", "P10", text, "town", waivable=own)
    elif action.town in ground.open_towns(state):
        text = _("{command} cannot reach {town}. It can attack: {legal}.", **values)
        yield Objection("state", "P7", text, "town", waivable=True)
    else:
        text = _("{town} is taken, or has a battle in this bound. {command} can attack: {legal}.", **values)
        yield Objection("state", "P6", text, "town")


def _against_partners(state: State, partners: tuple[int, ...], seated: set[int], actor: Viewer) -> Iterator[Objection]:
    for at, player in enumerate(partners):
        name = actor.names[player].name
        if player in seated or player in partners[:at]:
            yield Objection("input", "P2", _("{name} is already at this table.", name=name), "partners")
        elif not state.defending(player):
            yield Objection("input", "P2", _("{name} has not taken a side yet.", name=name), "partners")
        elif not state.plays(player):
            yield Objection("state", "P1", _("{name} has left the campaign.", name=name), "partners")


def booked(state: State, action: Pairing, terms: Terms, dice: Dice) -> Iterator[Event]:
    fight = Fight(id=state.next_battle, town=terms.town, commands=terms.commands)
    yield BattleBooked(battle=fight, terms=terms)
    partners = Both[tuple[int, ...]](invader=action.invader_partners, pole=action.pole_partners)
    for role in ROLES:
        if partners[role]:
            yield PartnersNamed(battle=fight, role=role, partners=partners[role])
        yield from rolling.espionage_at_booking(state, fight, role, terms.brought[role], dice)


def book(state: State, action: Book, actor: Viewer, dice: Dice) -> Iterator[Event]:
    commands = commands_in(state, action, actor)
    brought = both(lambda role: awards.to_bring(state, commands[role]))
    kind, points = kind_of(state, action, commands.invader), action.points or state.rules.points
    yield from booked(state, action, terms_for(state, commands, kind, action.town, points, brought), dice)


def check_partners(state: State, action: NamePartners, actor: Viewer) -> Iterator[Objection]:
    battle, _seat = own_battle(state, action.battle, actor)
    if not speaks_for(state, battle, action.role, actor):
        yield Objection("who", "P2", _("Each side names its own partners."))
    elif actor.player in action.partners and not state.seat(battle, actor.player):
        yield Objection("who", "P2", _("A partner sees that side's list, so the umpire cannot name himself."))
    elif battle.status != "booked":
        yield Objection("state", "P2", _("Partners are named before the result is reported."))
    elif action.was not in (None, len(battle.partners[action.role])):
        yield Objection("state", "P2", _("The partners have changed since you opened the page. Look again."))
    else:
        seated = {state.commander(battle, role).player for role in ROLES}
        seated.update(battle.partners.invader, battle.partners.pole)
        # Those who keep their seats are not judged again, or one who has since left would keep everyone else out.
        new = tuple((Counter(action.partners) - Counter(battle.partners[action.role])).elements())
        yield from _against_partners(state, new, seated, actor)
        if action.role == "pole":
            yield from _against_own_side(state, state.commander(battle, "invader"), new, "partners")


def name_partners(state: State, action: NamePartners, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield PartnersNamed(battle=Fight.of(state.battles[action.battle]), role=action.role, partners=action.partners)
