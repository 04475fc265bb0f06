"""Ticking who came, and adjusting the pairings. The form has a card for each table, and an empty one to add another."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.battles import latecomers
from scenarios.battles.actions import MOST_PRESENT
from scenarios.battles.night import PairingHistory, check_night, pairing_page, posted_action, recall
from scenarios.conquest import phrases
from scenarios.conquest.messages.actions import MOST_PARTNERS, ConquestPairing
from scenarios.conquest.night import partners, proposal
from scenarios.conquest.night.stakes import Choice, Stakes
from scenarios.conquest.play import booking
from scenarios.conquest.state import ROLES, Battle, Role, State
from scenarios.core.i18n import _, plain
from scenarios.core.messages import Objection, Refusal
from scenarios.core.presentation import Ask, Context, whole_number

ANY_STAKE = "*"
SLOTS = ("leader", *(f"partner{n}" for n in range(1, MOST_PARTNERS + 1)))
Card = dict[str, str]
"""One table's fields as the form spells them, such as `attacker_leader`, `defender_side` and `place`."""


def pairings(ask: Ask[State]) -> Context | None:
    return pairing_page(ask, proposal.players(ask.state), proposal.still_here(ask.state), _person, _adjusting)


def _person(ask: Ask[State], player: int) -> dict[str, Any]:
    own = {battle.status for battle in ask.state.tonight if player in battle.players}
    note = _("Has a battle booked") if "booked" in own else _("Has played") if own else ""
    person, side = ask.viewer.names[player], ask.state.people[player].side
    return {"username": person.username, "name": person.name, "side": side, "note": note}


def _card(ask: Ask[State], battle: ConquestPairing) -> Card:
    card = {"place": battle.place or ""}
    for role in ROLES:
        card[f"{role}_side"] = getattr(battle, f"{role}_side") or ""
        for slot, player in zip(SLOTS, battle.players(role), strict=False):
            card[f"{role}_{slot}"] = ask.viewer.names[player].username
    return card


def _seat(card: Card, role: Role) -> list[str]:
    """Return the usernames in a seat. With no commander, the first partner takes over."""
    return [card[name] for slot in SLOTS if card.get(name := f"{role}_{slot}")]


def _sent(card: Card) -> dict[str, Any]:
    sent: dict[str, Any] = {"place": card.get("place") or None}
    for role in ROLES:
        leader, *others = _seat(card, role)
        sent |= {role: leader, f"{role}_partners": others, f"{role}_side": card.get(f"{role}_side") or None}
    return sent


def _battle(ask: Ask[State], card: Card) -> ConquestPairing | None:
    """Return the battle that a card describes, or None unless both seats hold players."""
    seats = {role: [ask.viewer.names.number(name) for name in _seat(card, role)] for role in ROLES}
    if not all(seat and all(map(ask.state.plays, seat)) for seat in seats.values()):
        return None
    fields = _sent(card)
    for role, (leader, *others) in seats.items():
        fields |= {role: leader, f"{role}_partners": tuple(others)}
    return ConquestPairing.model_construct(**fields)


def _choice(stakes: Stakes, battle: ConquestPairing | None) -> Choice:
    if battle is None:
        return 0
    sides = {booking.side_of(stakes.state, battle, role): role for role in ROLES}
    return stakes.between(*sides) if len(sides) == 2 and sides.keys() <= stakes.targets.keys() else 0


def _typed(ask: Ask[State], stakes: Stakes) -> list[Card]:
    """Return the cards as they were posted, with a stake found for each that asks for any."""
    given = [each for each in ask.group("table").values() if isinstance(each, Mapping)][: MOST_PRESENT + 1]
    cards = [{name: value for name, value in each.items() if isinstance(value, str)} for each in given]
    taken = sum({stakes.bit.get(card.get("place", ""), 0) for card in cards if _battle(ask, card)})
    asking = {at: _battle(ask, card) for at, card in enumerate(cards) if card.get("place") == ANY_STAKE}
    found = stakes.allot(
        {
            at: (choice & ~taken, booking.side_of(ask.state, battle, "defender"))
            for at, battle in asking.items()
            if battle and (choice := _choice(stakes, battle))
        }
    )
    return [card | {"place": found[at]} if at in found else card for at, card in enumerate(cards)]


def _adjusting(ask: Ask[State], present: Sequence[int]) -> dict[str, Any]:
    state, names, past = ask.state, ask.viewer.names, recall(ask)
    check_night(state, present, "Q13")
    stakes, busy = Stakes(state), proposal.at_a_table(state, present)
    if ask.posted:
        cards = _typed(ask, stakes)
    else:
        cards = [_card(ask, battle) for battle in proposal.battles_for(state, present, past)]
    if not cards or any(_seat(cards[-1], role) for role in ROLES):
        cards.append({"place": ANY_STAKE})
    seated = Counter(name for card in cards for role in ROLES for name in _seat(card, role))
    by_name = sorted(present, key=lambda player: plain(names[player].name))
    places = {id: _place_name(ask, id) for id in stakes.places}
    own = _("Himself") if state.pack.solo else _("His own {side}", side=state.pack.words.side)
    shown = [_shown(ask, card, stakes, places, past) for card in cards]
    idle = [each for each in by_name if each not in busy and names[each].username not in seated]
    late = [] if seated else [_latecomer(ask, each, present) for each in idle]
    return {
        "cards": shown,
        "offers_seats": [person for person in late if person["seats"]],
        "tables": [card for card in shown if card["used"]],
        "has_stakes": proposal.has_stakes(state),
        "player_options": (("", _("Nobody")), *((names[each].username, _name(ask, each)) for each in by_name)),
        "side_options": (("", own), *((id, phrases.side_title(state, id, names)) for id in state.sides)),
        "side_of": json.dumps([(names[each].username, state.people[each].side) for each in present]),
        "busy": [names[each].name for each in by_name if each in busy],
        "idle": [names[each].name for each in idle],
        "doubled": [names[each].name for each in by_name if seated[names[each].username] > 1],
        "contested": [
            state.place[id].name
            for id, count in Counter(card.get("place", "") for card in cards if _battle(ask, card)).items()
            if count > 1 and id in state.place
        ],
    }


def _latecomer(ask: Ask[State], player: int, present: Sequence[int]) -> dict[str, Any]:
    seats = latecomers.seats_for(ask, player, present, partners.misfit, _partners_changed, _seat_name)
    return _person(ask, player) | {"number": player, "seats": seats}


def _partners_changed(ask: Ask[State], battle: Battle) -> bool:
    """Return whether a partner may have left a battle in which he could see a list."""
    lines = ask.history.lines(topic=f"battle:{battle.id}") if ask.state.rules.force_lists else ()
    return any(line.type == "partners_seated" for line in lines)


def _seat_name(ask: Ask[State], battle: Battle, role: Role) -> str:
    state, names, seat = ask.state, ask.viewer.names, battle.seats[role]
    words = {"name": names[seat.players[0]].name, "side": phrases.side(state, seat.side, names)}
    return _("Partner of {name}", **words) if state.pack.solo else _("Partner of {name}, for {side}", **words)


def _name(ask: Ask[State], player: int) -> str:
    state, names = ask.state, ask.viewer.names
    side = phrases.side_title(state, state.people[player].side, names)
    return names[player].name if state.pack.solo else f"{names[player].name} ({side})"


def _place_name(ask: Ask[State], id: str) -> str:
    state, holder = ask.state, ask.state.holders.get(id)
    whose = phrases.side_title(state, holder, ask.viewer.names) if holder else _("unheld")
    return f"{state.place[id].name} ({state.kind_of(id).name.lower()}, {whose})"


def _shown(
    ask: Ask[State], card: Card, stakes: Stakes, places: Mapping[str, str], past: PairingHistory
) -> dict[str, Any]:
    battle, chosen = _battle(ask, card), card.get("place", "")
    offered = {*stakes.named(_choice(stakes, battle)), *([chosen] if chosen in places else [])}
    stake_options = sorted(((id, places[id]) for id in offered), key=lambda option: option[1])
    used = any(_seat(card, role) for role in ROLES)
    shown = {
        "fields": {f"{role}_{slot}": "" for role in ROLES for slot in (*SLOTS, "side")} | {"place": ""} | card,
        "used": used,
        # A proposal's remarks name its partners and stand-ins, so their fields are shown only once he is editing.
        "unusual": ask.posted and any(card.get(f"{role}_{slot}") for role in ROLES for slot in (*SLOTS[1:], "side")),
        "stake_options": (("", _("No stake")), (ANY_STAKE, _("The best that is left")), *stake_options),
        "faults": [_unfinished()] if used and not battle else [],
    }
    if battle is None:
        return shown
    battle = battle.but(place=None) if chosen == ANY_STAKE else battle
    if faults := [each.text for each in booking.objections_to(ask.state, battle, ask.viewer)]:
        return shown | {"faults": faults}
    return shown | {"remarks": list(proposal.remarks(ask.state, battle, past, ask.viewer.names))}


def _unfinished() -> str:
    return _("A table needs both an attacker and a defender. Fill its empty seat, or empty the other.")


def read_pairings(ask: Ask[State]) -> dict[str, Any]:
    if ask.viewer.umpire and (late := whole_number(ask.text("latecomer"))) and late in ask.state.people:
        battle, role, _was = latecomers.chosen_seat(ask, late)
        return {"type": "add_partner", "battle": battle.id, "role": role, "player": ask.viewer.names[late].username}
    battles = []
    for card in _typed(ask, Stakes(ask.state)) if ask.viewer.umpire else ():
        seats = [_seat(card, role) for role in ROLES]
        if all(seats):
            battles.append(_sent(card | {"place": ""} if card.get("place") == ANY_STAKE else card))
        elif any(seats):
            raise Refusal(Objection("input", "Q4", _unfinished()))
    return posted_action(ask, battles)
