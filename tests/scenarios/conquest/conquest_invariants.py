"""What is always true of a conquest, worked out from the rules' text and not by the rules' code."""

from collections import Counter

from scenarios.conquest.messages import events as e
from scenarios.conquest.play import standings
from scenarios.conquest.state import ROLES


def _figure(state, place, name):
    own = state.place[place]
    kind = state.pack.kind[state.kinds.get(place, own.kind)]
    return getattr(kind if getattr(own, name) is None else own, name)


def scores(state):
    """Q12."""
    total = dict.fromkeys(state.sides, 0)
    for place, side in state.holders.items():
        total[side] += 0 if state.place[place].retired else _figure(state, place, "value")
    scoring = [counter.id for counter in state.pack.counters if counter.scores and not counter.retired]
    for owner, counters in state.counters.items():
        of, _, id = owner.partition(":")
        total[id if of == "side" else state.people[int(id)].side] += sum(counters.get(each, 0) for each in scoring)
    return total


def check_state(state):
    worked_out = scores(state)
    assert standings.scores(state) == worked_out
    assert not any(state.place[place].home or state.place[place].retired for place in state.provisional)
    for owner, counters in state.counters.items():
        assert all(owner.startswith(state.pack.counter[id].of) for id, amount in counters.items() if amount)
    assert all(state.holders.get(place) != side for place, side in state.provisional.items())
    if state.ended:
        order = {side: (score, state.wins.get(side, 0)) for side, score in worked_out.items()}
        assert set(standings.winners(state)) == {side for side in order if order[side] == max(order.values())}
        assert not state.provisional


def check_ledger(table):
    """Each counter is the sum of its entries, each record the sum of its battles, and no die stands twice."""
    entries, records, dice = Counter(), Counter(), Counter()
    for event in table.events:
        dice.update(event.rolls().keys())
        if isinstance(event, e.CounterChanged):
            entries[event.owner, event.counter] += event.by
        elif isinstance(event, e.BattleResolved):
            for role in ROLES:
                how = {None: "drawn", role: "won"}.get(event.result.winner, "lost")
                records.update((player, how) for player in event.battle.players[role])
    state = table.state
    assert entries == Counter({(owner, id): n for owner, own in state.counters.items() for id, n in own.items()})
    hows = ("won", "drawn", "lost")
    assert records == Counter({(n, how): getattr(each, how) for n, each in state.people.items() for how in hows})
    assert set(dice.values()) <= {1}, "one die has counted twice"


def _check_booking(state, event):
    """Q4 and Q5."""
    place, seats, score = event.battle.place, event.seats, scores(state)
    assert seats["attacker"].side != seats["defender"].side
    if place:
        assert not state.place[place].home
        assert place not in state.provisional
        assert not any(battle.place == place and battle.unfinished for battle in state.battles.values())
        assert state.holders.get(place) in (None, seats["defender"].side)
    for role, other in (ROLES, ROLES[::-1]):
        parts, underdog = Counter(), state.pack.underdog
        for part in seats[role].working:
            parts[part.why] += part.points
        behind = max(0, score[seats[other].side] - score[seats[role].side])
        assert parts["round"] == [step.points for step in state.pack.schedule if step.round <= state.bound][-1]
        assert parts["underdog"] == (min(underdog.most, behind * underdog.step) if underdog else 0)
        defends = role == "defender" and place in state.holders
        assert parts["defence"] == (_figure(state, place, "defence") if defends else 0)


def check_step(step):
    check_state(step.after)
    if bookings := [event for event in step.events if isinstance(event, e.BattleBooked)]:
        _check_booking(step.before, bookings[0])
    for event in step.events:
        if isinstance(event, e.CounterChanged) and event.why == "cost":
            assert step.before.balance(event.owner, event.counter) + event.by >= 0, "he spent what he lacked"
    for id, side in step.before.holders.items():
        assert step.after.holders.get(id) == side or not step.before.place[id].home, "a home has changed hands"
    if not any(isinstance(x, e.PlaceTaken | e.PlaceGiven | e.PlacesDealt | e.PackChanged) for x in step.events):
        assert step.after.holders == step.before.holders


def check_preview(before, username, sent, after, steps):
    check_ledger(after)
    if sent["type"] not in ("book", "book_night", "buy", "close_bound", "end_campaign"):
        return
    closing = sent["type"] in ("close_bound", "end_campaign")
    if before.scenario.due(before.state) and not closing:
        before = before.fork()
        before.drain()
    said = " ".join(before.preview(username, sent))
    if "still to fall" in said:
        return
    told = e.PlaceTaken | e.CampaignEnded if closing else e.BattleBooked | e.Bought | e.Consequence
    events = [event for event in steps[-1].events if isinstance(event, told)]
    if closing:
        assert (f"{before.state.bound + 1} opens." in said) != after.state.ended
    elif sent["type"] != "buy":
        events = [event for event in events if isinstance(event, e.BattleBooked)]
    for line in after.log(username, [event for event in events if not isinstance(event, e.CampaignEnded)]):
        assert line.text in said
