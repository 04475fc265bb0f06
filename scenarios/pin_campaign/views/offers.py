"""The actions that a viewer may take now, for clients and for the random player."""

from collections.abc import Iterator

from scenarios.battles.actions import CloseBound, EndCampaign, EnterRoll
from scenarios.battles.offers import Candidate, any_player, disputing_or_cancelling, offered
from scenarios.core.messages import ChangeSide, Leave
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank, Offer, one_of
from scenarios.pin_campaign import awards, rules
from scenarios.pin_campaign.lists.offers import candidates
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.pack import ROLES, enemy_of
from scenarios.pin_campaign.play import booking, ground, negation, rolling, signposts, stance
from scenarios.pin_campaign.state import Battle, Command, State, Tally

NOTHING = Tally()


def offers(state: State, viewer: Viewer) -> Iterator[Offer]:
    return offered(state, viewer, () if state.ended else _candidates(state, viewer), rules.allowed)


def _candidates(state: State, viewer: Viewer) -> Iterator[Candidate]:
    for invader in booking.waiting_invaders(state):
        yield from _for_invader(state, invader, viewer)
    for battle in state.tonight:
        yield from _for_battle(state, battle)
    yield from candidates(state, viewer)
    for roll in rolling.to_throw(state, viewer):
        yield (
            EnterRoll(key=roll.key, value=1),
            (Blank(field="value", least=1, most=rolling.sides_of(state, roll)),),
        )
    for chance in signposts.chances(state):
        sample = a.ChangeSignposts(battle=chance.battle.id, target=chance.target.id)
        yield sample, (one_of("town", [*chance.towns, None]),)
    yield from _for_players(state, viewer)
    yield CloseBound(bound=state.bound), ()
    yield EndCampaign(bound=state.bound), ()


def _for_players(state: State, viewer: Viewer) -> Iterator[Candidate]:
    own = [c.player for c in state.commands.values() if not c.stance and c.in_play and viewer.acts_for(c.player)]
    if own:
        yield Leave(player=own[0]), (any_player("player", own, viewer),)
    busy = {state.commander(battle, "invader").player for battle in state.tonight if battle.unconfirmed}
    sides = {player: state.side_of(player) for player in own if viewer.umpire and player not in busy}
    for side in state.pack.side:
        if others := [player for player, his in sides.items() if his != side]:
            yield ChangeSide(player=others[0], side=side), (any_player("player", others, viewer),)


def _for_invader(state: State, invader: Command, viewer: Viewer) -> Iterator[Candidate]:
    if free := ground.jump_offs(state, invader):
        yield a.JumpOff(town=free[0], player=invader.player), (one_of("town", free),)
        return
    poles = [pole.player for pole in booking.opponents(state, invader)]
    if not viewer.acts_for(invader.player):
        poles = [player for player in poles if player == viewer.player]
    for kind in stance.kinds(state, invader) if poles else ():
        if towns := ground.towns_for(state, invader, kind):
            blanks = (
                one_of("town", towns),
                any_player("pole", poles, viewer),
            )
            yield a.Book(invader=invader.player, pole=poles[0], town=towns[0], kind=kind), blanks


def _for_battle(state: State, battle: Battle) -> Iterator[Candidate]:
    if battle.unconfirmed:
        number, revision = battle.id, battle.revision
        yield (
            a.Report(battle=number, revision=revision, invader=NOTHING, pole=NOTHING),
            tuple(_figures(state, battle)),
        )
        yield a.Confirm(battle=number, revision=revision), ()
        yield from disputing_or_cancelling(battle)
    for role in ROLES:
        yield from ((a.PlayAward(battle=battle.id, award=card.id), ()) for card in awards.playable(state, battle, role))
    if rivals := negation.rivals(state, battle):
        yield a.Negate(battle=battle.id), (one_of("target", [*(rival.id for rival in rivals), None]),)


def _figures(state: State, battle: Battle) -> Iterator[Blank]:
    for role in ROLES:
        yield Blank(field=f"{role}.destroyed", most=battle.allowance(enemy_of(role)))
        yield Blank(field=f"{role}.ground", most=state.field(battle).ground_count, pool="ground")
        yield one_of(f"{role}.enemy_hq", (False, True))
    yield one_of("conceded", (None, *ROLES))
