"""Q10: purchases."""

from collections.abc import Iterator

from scenarios.battles.seats import acting_for
from scenarios.conquest import phrases
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import BonusEffect, CounterEffect, KindEffect, Purchase
from scenarios.conquest.play import naming, points, rewards
from scenarios.conquest.state import Owner, State
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Event, Objection
from scenarios.core.people import Names, Viewer


def purse(state: State, counter: str, player: int) -> Owner:
    """Return whose counter a player spends: his own, or his side's."""
    return rewards.owners(state, counter, rewards.to_player(state, player))[0]


def places_for(state: State, purchase: Purchase, player: int) -> list[str]:
    effect = purchase.effect
    return rewards.changeable(state, effect, state.people[player].side) if isinstance(effect, KindEffect) else []


def hindrance(state: State, purchase: Purchase, player: int, names: Names) -> str | None:
    """Return why a player cannot buy something now, whichever place he chose."""
    pack, effect, owner = state.pack, purchase.effect, purse(state, purchase.counter, player)
    has = state.balance(owner, purchase.counter)
    if pack.counter[purchase.counter].retired:
        return _("{counter} can no longer be spent.", counter=pack.counter[purchase.counter].name)
    if isinstance(effect, CounterEffect) and pack.counter[effect.counter].retired:
        return _("It would give nothing: {counter} is out of play.", counter=pack.counter[effect.counter].name)
    if isinstance(effect, KindEffect) and pack.kind[effect.to].retired:
        return _("It would give nothing: {kind} is out of play.", kind=pack.kind[effect.to].name)
    if has < purchase.cost:
        cost, who = phrases.amounts(pack, {purchase.counter: purchase.cost}), phrases.owner(state, owner, names)
        return _("It costs {cost}, and the balance of {who} is {has}.", cost=cost, who=who, has=phrases.figure(has))
    if isinstance(effect, KindEffect) and not places_for(state, purchase, player):
        kinds = listed(pack.kind[kind].name for kind in effect.of)
        return _("You hold no {place} that it can change: {kinds}.", place=pack.words.place, kinds=kinds)
    if isinstance(effect, BonusEffect) and effect.do == "for_good" and pack.most_for_good is not None:
        held = points.bonuses_for(state, (player,), state.people[player].side)
        if effect.points > 0 and sum(bonus.points for bonus in held if bonus.for_good) >= pack.most_for_good:
            return _("It would add nothing: lasting bonuses stop at {most:,} points.", most=pack.most_for_good)
    return None


def check(state: State, action: a.Buy, actor: Viewer) -> Iterator[Objection]:
    player = acting_for(state, action.player, actor, "Q10")
    naming.playing(state, player, actor, "player")
    purchase, word = naming.one_of(state.pack.purchases, action.purchase, "Q10", "purchase"), state.pack.words.place
    if text := hindrance(state, purchase, player, actor.names):
        yield Objection("state", "Q10", text)
    elif not isinstance(purchase.effect, KindEffect):
        if action.place is not None:
            yield Objection(
                "input", "Q10", _("No {place} is needed for {name}.", name=purchase.name, place=word), "place"
            )
    elif action.place is None:
        yield Objection("input", "Q10", _("Say which {place} it is for.", place=word), "place")
    elif naming.place(state, action.place, "Q10").id not in places_for(state, purchase, player):
        kinds = listed(state.pack.kind[kind].name for kind in purchase.effect.of)
        words = {"name": phrases.place(state, action.place), "place": word, "kinds": kinds}
        text = _("{name} will not do. It must be your own {place}, and of this kind: {kinds}.", **words)
        yield Objection("state", "Q10", text, "place")


def bought(state: State, action: a.Buy, actor: Viewer) -> Iterator[Event]:
    player, purchase = acting_for(state, action.player, actor), state.pack.purchase[action.purchase]
    to, name = rewards.to_player(state, player), purchase.name
    yield from rewards.paid(state, {purchase.counter: -purchase.cost}, to, why="cost", about=name)
    yield from rewards.effect_of(state, purchase.effect, to, f"bought.{state.serial + 1}", action.place, about=name)
    yield e.Bought(player=player, side=to.sides[0], purchase=purchase.id, name=name, text=purchase.text)


def buy(state: State, action: a.Buy, actor: Viewer, dice: Dice) -> Iterator[Event]:
    return bought(state, action, actor)
