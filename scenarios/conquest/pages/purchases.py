"""What a player has to spend, and what it buys."""

from typing import Any

from scenarios.conquest import phrases
from scenarios.conquest.pack import in_use
from scenarios.conquest.play import buying, points
from scenarios.conquest.state import State
from scenarios.core.i18n import _
from scenarios.core.presentation import Ask, Context

LATEST = 20


def tool_name(state: State) -> str | None:
    return _("Buy for a player") if in_use(state.pack.purchases) else None


def purse_of(state: State, player: int | None) -> dict[str, Any] | None:
    """Return a player's counters, his side's among them, and the bonuses that his next battle would have."""
    if not player or not state.plays(player):
        return None
    owners = {counter.id: buying.purse(state, counter.id, player) for counter in in_use(state.pack.counters)}
    bonuses = points.bonuses_for(state, (player,), state.people[player].side)
    balances = {id: state.balance(owner, id) for id, owner in owners.items()}
    purse = {
        "counters": [
            (balance, state.pack.counter[id].called(balance), f"{phrases.owner_link(state, owners[id])}#counter-{id}")
            for id, balance in balances.items()
        ],
        "bonuses": [(bonus.name, phrases.bonus(bonus)) for bonus in bonuses],
        "can_spend": bool(in_use(state.pack.purchases)),
    }
    return purse if owners or bonuses else None


def purchases(ask: Ask[State]) -> Context | None:
    state, viewer, names = ask.state, ask.viewer, ask.viewer.names
    if not state.pack.purchases:
        return None
    named = names.number(ask.text("player")) if viewer.umpire and ask.text("player") else viewer.player
    buyer = named if state.plays(named) and not state.ended else None
    return {
        "buyer": buyer and names[buyer],
        "for_another": buyer != viewer.player,
        "purse": purse_of(state, buyer),
        "words": state.pack.words,
        "players": [names[each] for each in state.people if state.plays(each)]
        if viewer.umpire and not state.ended
        else [],
        "offered": [
            {
                "purchase": purchase,
                "cost": phrases.amounts(state.pack, {purchase.counter: purchase.cost}),
                "effect": phrases.effect(state.pack, purchase.effect),
                "hindrance": buyer and buying.hindrance(state, purchase, buyer, names),
                "places": [state.place[id] for id in buying.places_for(state, purchase, buyer)] if buyer else [],
            }
            for purchase in in_use(state.pack.purchases)
        ],
        "lines": ask.history.lines(topic="purchases", most=LATEST),
    }
