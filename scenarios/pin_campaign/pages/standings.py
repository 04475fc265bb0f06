"""The standings, each command's and each person's own page, and the final result."""

from typing import Any

from scenarios.core.charts import Series, chart
from scenarios.core.i18n import _
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Context, whole_number
from scenarios.pin_campaign import awards, phrases
from scenarios.pin_campaign.play import ground, ranking
from scenarios.pin_campaign.state import State, start
from scenarios.pin_campaign.views import campaign_view
from scenarios.pin_campaign.views.battle_view import award_view, listed_battle_view
from scenarios.pin_campaign.views.people import person_records

AT_FIRST = 20


def ranked(state: State, viewer: Viewer, *, invaders: bool) -> list[campaign_view.CommandView]:
    wanted = (each for each in state.commands.values() if bool(each.stance) == invaders)
    commands = campaign_view.command_views(state, viewer, wanted)
    # Someone who first picked the wrong side leaves an empty command behind.
    shown = (each for each in commands if not each.retired or each.pins or each.wins or each.losses or each.ties)
    return sorted(shown, key=lambda each: each.place)


def front(state: State) -> list[dict[str, Any]]:
    """Return each side's share of the towns, with the defender after the first invader, as on the map."""
    counts = ranking.pin_counts(state) | {state.defender: len(state.board.towns) - len(ground.invaded(state))}
    first, *others = state.pack.invaders
    shares, start = [], 0
    for side in (first, state.pack.defender, *others):
        shares.append({"side": side, "towns": counts[side.id], "start": start, "defends": side.id == state.defender})
        start += counts[side.id]
    return [share | {"of": start} for share in shares]


def _pins_chart(state: State) -> dict[str, Any]:
    counts = (ranking.pin_counts(start(state.pack, state.rules)), *state.pin_counts)
    lines = [Series(side.people, side, [each[side.id] for each in counts]) for side in state.pack.side.values()]
    return chart(_("Bound"), [_("Start"), *map(str, range(1, len(counts)))], lines)


def standings(ask: Ask[State]) -> Context:
    state = ask.state
    sides = [(side, ranking.progress(state, side.id)) for side in state.pack.invaders]
    return {
        "sides": [(side, made, f"{float(made.pins_per_battle):.2f}") for side, made in sides],
        "per_battle": state.rules.winner_by == "pins_per_battle",
        "defender": state.pack.defender,
        "cities": ranking.cities_kept(state),
        "invaders": ranked(state, ask.viewer, invaders=True),
        "defenders": ranked(state, ask.viewer, invaders=False),
        "people": person_records(state, ask.viewer),
        "chart": _pins_chart(state) if state.pin_counts else None,
        "provisional": len(state.provisional),
        "ended": state.ended,
    }


def result(ask: Ask[State]) -> Context | None:
    state = ask.state
    if state.ending is None:
        return None
    return {
        **standings(ask),
        "ending": phrases.ending(state, state.ending),
        "situation": campaign_view.situation(state, ask.viewer),
    }


def _commands_of(state: State, viewer: Viewer, player: int) -> tuple[campaign_view.CommandView, ...]:
    return campaign_view.command_views(state, viewer, (x for x in state.commands.values() if x.player == player))


def command(ask: Ask[State]) -> Context | None:
    state, viewer = ask.state, ask.viewer
    if ask.item not in state.commands:
        return None
    own = state.commands[ask.item]
    views = _commands_of(state, viewer, own.player)
    led = [listed_battle_view(state, facts, viewer) for facts in ask.history.battles(topic=f"command:{own.id}")]
    joined = [listed_battle_view(state, facts, viewer) for facts in ask.history.battles(topic=f"partner:{own.player}")]
    tied = awards.reservations(state)
    return {
        "awards": [award_view(state, award, own.side, tied.get(award.id)) for award in own.awards],
        "command": next(each for each in views if each.id == own.id),
        "side": state.pack.side[own.side],
        "number": own.player,
        "may_rename": viewer.acts_for(own.player),
        "others": [each for each in views if each.id != own.id],
        "pins": [state.board.town[pin.town] for pin in reversed(state.pins_of(own.id))],
        "provisional": [state.board.town[pin.town] for pin in campaign_view.claims(state) if pin.command == own.id],
        "battles": led,
        "as_partner": joined,
    }


def person(ask: Ask[State]) -> Context | None:
    state, viewer, player = ask.state, ask.viewer, whole_number(ask.item)
    record = next((each for each in person_records(state, viewer) if each.number == player), None)
    if record is None:
        return None
    tied, most = awards.reservations(state), None if ask.text("all") else AT_FIRST
    own = _commands_of(state, viewer, record.number)
    fought = ask.history.battles(topic=f"player:{player}", most=most and most + 1)
    return {
        "person": record,
        "commands": [
            (each, [award_view(state, x, each.side, tied.get(x.id)) for x in state.commands[each.id].awards])
            for each in own
        ],
        "battles": [listed_battle_view(state, facts, viewer) for facts in fought[:most]],
        "more": most is not None and len(fought) > most,
    }
