"""The actions that a viewer may take now, for clients and for the random player."""

from collections.abc import Iterable, Iterator
from typing import Any

from scenarios.battles.actions import Cancel, CloseBound, Dispute, EndCampaign, EnterRoll, KeepBattle
from scenarios.core.messages import ChangeSide, Leave
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank, Offer
from scenarios.pin_campaign import awards, rules
from scenarios.pin_campaign.lists.offers import Candidate, candidates
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.pack import ROLES, enemy_of
from scenarios.pin_campaign.play import booking, ground, negation, rolling, signposts, stance
from scenarios.pin_campaign.state import Battle, Command, State, Tally

NOTHING = Tally()


def offers(state: State, viewer: Viewer) -> Iterator[Offer]:
    """Yield each candidate action that the rules allow, so that who may do what is written only once."""
    if state.ended or viewer.player is None:
        return
    for sample, blanks in _candidates(state, viewer):
        if rules.allowed(state, sample, viewer):
            open_fields = {blank.field.split(".")[0] for blank in blanks}
            fixed: dict[str, Any] = sample.model_dump(mode="json", exclude_unset=True, exclude=open_fields)
            for field in fixed.keys() & {"player", "invader", "pole"}:
                fixed[field] = viewer.names[fixed[field]].username
            yield Offer(action={"type": sample.type, **fixed}, blanks=blanks)


def _one_of(field: str, options: Iterable[Any]) -> Blank:
    return Blank(field=field, options=tuple(options))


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
        yield sample, (_one_of("town", [*chance.towns, None]),)
    yield from _for_players(state, viewer)
    yield CloseBound(bound=state.bound), ()
    yield EndCampaign(bound=state.bound), ()


def _for_players(state: State, viewer: Viewer) -> Iterator[Candidate]:
    def any_of(players: list[int]) -> tuple[Blank]:
        return (_one_of("player", (viewer.names[player].username for player in players)),)

    own = [c.player for c in state.commands.values() if not c.stance and c.in_play and viewer.acts_for(c.player)]
    if own:
        yield Leave(player=own[0]), any_of(own)
    busy = {state.commander(battle, "invader").player for battle in state.tonight if battle.unconfirmed}
    sides = {player: state.side_of(player) for player in own if viewer.umpire and player not in busy}
    for side in state.pack.side:
        if others := [player for player, his in sides.items() if his != side]:
            yield ChangeSide(player=others[0], side=side), any_of(others)


def _for_invader(state: State, invader: Command, viewer: Viewer) -> Iterator[Candidate]:
    if free := ground.jump_offs(state, invader):
        yield a.JumpOff(town=free[0], player=invader.player), (_one_of("town", free),)
        return
    poles = [pole.player for pole in booking.opponents(state, invader)]
    if not viewer.acts_for(invader.player):
        poles = [player for player in poles if player == viewer.player]
    for kind in stance.kinds(state, invader) if poles else ():
        if towns := ground.towns_for(state, invader, kind):
            blanks = (
                _one_of("town", towns),
                _one_of("pole", (viewer.names[pole].username for pole in poles)),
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
        yield Dispute(battle=number, revision=revision, reason="?"), (Blank(field="reason"),)
        yield Cancel(battle=number, revision=revision), ()
        yield KeepBattle(battle=number), ()
    for role in ROLES:
        yield from ((a.PlayAward(battle=battle.id, award=card.id), ()) for card in awards.playable(state, battle, role))
    if rivals := negation.rivals(state, battle):
        yield a.Negate(battle=battle.id), (_one_of("target", [*(rival.id for rival in rivals), None]),)


def _figures(state: State, battle: Battle) -> Iterator[Blank]:
    for role in ROLES:
        yield Blank(field=f"{role}.destroyed", most=battle.allowance(enemy_of(role)))
        yield Blank(field=f"{role}.ground", most=state.field(battle).ground_count, pool="ground")
        yield _one_of(f"{role}.enemy_hq", (False, True))
    yield _one_of("conceded", (None, *ROLES))
