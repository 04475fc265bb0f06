"""Q14: the umpire's rulings, each with a reason and a public trace."""

from collections.abc import Iterator
from dataclasses import replace

from scenarios.battles.closing import against_last
from scenarios.common.events import HouseRuleChanged
from scenarios.conquest import house_rules, pack_changes, pack_checks, phrases
from scenarios.conquest.apply import apply
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import ConquestPack, in_use
from scenarios.conquest.play import naming, rewards
from scenarios.conquest.state import Bonus, Owner, Recipients, State, of_player, of_side, own_side
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.core.validation_errors import MOST_REPORTED


def _refusal(text: str, field: str) -> Refusal:
    return Refusal(Objection("input", "Q14", text, field))


def events_of(state: State, action: a.Ruling, actor: Viewer) -> list[Event]:
    """Return a ruling's events, or refuse it."""
    match action:
        case a.Adjust():
            return [_adjusted(state, action, actor)]
        case a.GivePlace():
            return [_given(state, action, actor)]
        case a.GrantBonus():
            return [_granted(state, action, actor)]
        case a.WithdrawBonus():
            if action.bonus not in state.bonuses:
                raise _refusal(_("Nobody holds that bonus. It may have been used."), "bonus")
            return [e.BonusRuled(bonus=state.bonuses[action.bonus], granted=False, reason=action.reason)]
        case a.ChangePack():
            return list(_pack_changed(state, action))


def _holder_of(state: State, action: a.Adjust, actor: Viewer) -> Owner:
    """Return whose counter is meant. Where every player is a side, either name will do."""
    counter = naming.one_of(state.pack.counters, action.counter, "Q14", "counter")
    owner, word = naming.owner(state, action, actor, "Q14"), state.pack.words.side
    if state.pack.solo:
        player = action.player or int((action.side or "")[1:])
        return of_side(own_side(player)) if counter.of == "side" else of_player(player)
    if counter.of == "side" and action.side is None:
        raise _refusal(_("Each {side} has its own {name}, so name the {side}.", side=word, name=counter.name), "side")
    if counter.of == "player" and action.player is None:
        raise _refusal(_("Each player has his own {name}, so name the player.", name=counter.name), "player")
    return owner


def _adjusted(state: State, action: a.Adjust, actor: Viewer) -> Event:
    owner = _holder_of(state, action, actor)
    if not action.by:
        raise _refusal(_("A change of 0 would do nothing."), "by")
    return e.CounterChanged(owner=owner, counter=action.counter, by=action.by, why="ruling", about=action.reason)


def _given(state: State, action: a.GivePlace, actor: Viewer) -> Event:
    place = naming.place(state, action.place, "Q14")
    side = None if action.side is None else naming.side(state, action.side, "Q14")
    if place.home:
        text = _("{place} cannot be given: a home never changes hands. Change the pack first.", place=place.name)
        raise Refusal(Objection("input", "Q2", text, "place"))
    if state.holders.get(place.id) == side and place.id not in state.provisional:
        holder = phrases.side(state, side, actor.names)
        raise _refusal(
            _("That would change nothing: the holder of {place} is {side} already.", place=place.name, side=holder),
            "side",
        )
    return e.PlaceGiven(place=place.id, side=side, reason=action.reason)


def _granted(state: State, action: a.GrantBonus, actor: Viewer) -> Event:
    owner = naming.owner(state, action, actor, "Q14")
    if not action.points:
        raise _refusal(_("A bonus of 0 would do nothing."), "points")
    terms = {"points": action.points, "for_good": action.for_good}
    bonus = Bonus(id=f"granted.{state.serial + 1}", owner=owner, name=action.reason[:80], **terms)
    return e.BonusRuled(bonus=bonus, granted=True, reason=action.reason)


def _against_ending(state: State, new: ConquestPack) -> Iterator[pack_checks.Fault]:
    last = new.ending.last_round
    if last != state.pack.ending.last_round and (text := against_last(state, last)):
        yield "ending.last_round", text


def _pack_changed(state: State, action: a.ChangePack) -> Iterator[Event]:
    old, new = state.pack, action.pack
    faults = (*pack_changes.against(old, new), *_against_ending(state, new))
    fixed = [Objection("input", None, text, f"pack.{path}") for path, text in faults[:MOST_REPORTED]]
    if objections := fixed or pack_checks.against(new, under="pack."):
        raise Refusal([replace(each, rule="Q14") for each in objections])
    if unknown := [id for id in action.reset_kinds if id not in state.place]:
        raise _refusal(_("There is no “{given}” in this campaign.", given=unknown[0]), "reset_kinds")
    named = (place for id, place in state.place.items() if id in action.reset_kinds)
    reset = [new.places_in(state.decks)[each.id] for each in named if state.kind_of(each.id).id != each.kind]
    restored = (_("{place} is {kind} again.", place=each.name, kind=new.kind[each.kind].name) for each in reset)
    changes = (*pack_changes.in_words(old, new), *restored)
    if not changes:
        raise _refusal(_("That is the pack as it stands."), "pack")
    changed = e.PackChanged(pack=new, changes=changes, reset_kinds=[each.id for each in reset], reason=action.reason)
    yield changed
    everyone = Recipients(sides=state.sides if state.entered else (), players=tuple(state.people))
    fresh = set(new.counter) - {each.id for each in in_use(old.counters)}
    yield from rewards.opening(apply(state, changed), everyone, only=fresh)
    before = house_rules.from_pack(old)
    for rule, value in house_rules.from_pack(new):
        if value not in (getattr(before, rule), was := getattr(state.rules, rule)):
            yield HouseRuleChanged(rule=rule, was=was, value=value, reason=action.reason)
