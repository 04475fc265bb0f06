"""The actions that a viewer may take now, for clients and for the random player."""

from collections.abc import Iterator

from scenarios.battles.actions import CloseBound, EndCampaign, EnterRoll
from scenarios.battles.offers import Candidate, any_player, disputing_or_cancelling, offered
from scenarios.conquest import rules
from scenarios.conquest.messages import actions as a
from scenarios.conquest.pack import Handful, in_use
from scenarios.conquest.play import buying, ground, rewards, throwing
from scenarios.conquest.state import ROLES, Battle, State
from scenarios.core.messages import ChangeSide, Leave
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank, Offer, one_of


def offers(state: State, viewer: Viewer) -> Iterator[Offer]:
    return offered(state, viewer, _candidates(state, viewer), rules.allowed)


def _candidates(state: State, viewer: Viewer) -> Iterator[Candidate]:
    for roll in throwing.to_throw(state):
        totals = Handful.of(roll.dice).totals
        yield EnterRoll(key=roll.key, value=totals[0]), (Blank(field="value", least=totals[0], most=totals[-1]),)
    if state.ended:
        return
    for attackers, defenders, stakes in _pairings(state, viewer):
        who = {"attacker": attackers[0], "defender": defenders[0]}
        blanks: tuple[Blank, ...] = (
            any_player("attacker", attackers, viewer),
            any_player("defender", defenders, viewer),
        )
        blanks += (one_of("place", [None, *stakes]),) if stakes else ()
        yield a.ConquestBook(**who), blanks
        yield a.ConquestAlreadyPlayed(**who, winner=None), (*blanks, *_result(state))
        if attackers == [viewer.player]:
            asked = {each.defender for each in state.challenges.values() if each.attacker == viewer.player}
            if fresh := [each for each in defenders if each not in asked]:
                yield a.MakeChallenge(defender=fresh[0]), (any_player("defender", fresh, viewer), *blanks[2:])
    for id in state.challenges:
        yield from ((a.AnswerChallenge(challenge=id, accept=accept), ()) for accept in (True, False))
        yield a.WithdrawChallenge(challenge=id), ()
    for battle in state.tonight:
        if battle.unconfirmed and (viewer.umpire or viewer.player in battle.players):
            yield from _for_battle(state, battle)
    yield from _for_players(state, viewer)
    yield from ((a.RollOnTable(table=table.id), ()) for table in rewards.tables_for(state, "umpire"))
    yield CloseBound(bound=state.bound), ()
    yield EndCampaign(bound=state.bound), ()


def _pairings(state: State, viewer: Viewer) -> Iterator[tuple[list[int], list[int], list[str]]]:
    """Yield attackers, defenders, and the stakes that suit any two of them."""
    members = {side: list(own) for side in state.sides if (own := state.members(side))}
    own_side = state.people[viewer.player].side if viewer.player and state.plays(viewer.player) else None
    for side, attackers in members.items():
        targets, others = ground.targets(state, side), {id: each for id, each in members.items() if id != side}
        if viewer.player and side == own_side:
            for enemy, defenders in others.items():
                yield [viewer.player], defenders, [id for id in targets if state.holders.get(id) in (None, enemy)]
        elif viewer.player and own_side:
            yield attackers, [viewer.player], [id for id in targets if state.holders.get(id) in (None, own_side)]
        elif viewer.umpire and others:
            defenders = [player for each in others.values() for player in each]
            yield attackers, defenders, [id for id in targets if id not in state.holders]


def _result(state: State) -> Iterator[Blank]:
    yield one_of("winner", (*ROLES, None))
    for tally in in_use(state.pack.tallies):
        yield from (Blank(field=f"tallies.{role}.{tally.id}", most=tally.most) for role in ROLES)


def _for_battle(state: State, battle: Battle) -> Iterator[Candidate]:
    seen = {"battle": battle.id, "revision": battle.revision}
    yield a.ConquestReport(**seen, winner=None), tuple(_result(state))
    for grade in in_use(state.pack.results)[1:]:
        graded = a.ConquestReport(**seen, winner="attacker", result=grade.id)
        yield graded, (one_of("winner", ROLES), *list(_result(state))[1:])
    yield a.ConquestConfirm(**seen), ()
    yield from disputing_or_cancelling(battle)
    yield from ((a.ConquestSaveList(battle=battle.id, role=role), ()) for role in ROLES if state.rules.force_lists)


def _for_players(state: State, viewer: Viewer) -> Iterator[Candidate]:
    for purchase in in_use(state.pack.purchases) if viewer.player and state.plays(viewer.player) else ():
        if places := buying.places_for(state, purchase, viewer.player or 0):
            yield a.Buy(purchase=purchase.id, place=places[0]), (one_of("place", places),)
        else:
            yield a.Buy(purchase=purchase.id), ()
    own = [player for player in state.people if state.plays(player) and viewer.acts_for(player)]
    if own:
        yield Leave(player=own[0]), (any_player("player", own, viewer),)
    for side in state.pack.side if viewer.umpire else ():
        if others := [player for player in own if state.people[player].side != side]:
            yield ChangeSide(player=others[0], side=side), (any_player("player", others, viewer),)
