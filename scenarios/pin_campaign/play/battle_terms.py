"""P11: the terms that a battle is fought on, and revising those of one that is still to be fought."""

from collections.abc import Iterator

from scenarios.pin_campaign import awards
from scenarios.pin_campaign.messages.events import Fight, TermsRevised
from scenarios.pin_campaign.pack import ROLES, Both, Kind, both
from scenarios.pin_campaign.play import ground
from scenarios.pin_campaign.state import Award, Battle, Command, State, Terms


def same_side(state: State, invader: Command, pole: Command) -> bool:
    other = state.invading(pole.player)
    return other is not None and other.side == invader.side


def shares(state: State, kind: Kind, points: int) -> Both[int]:
    """Return each seat's points. The stronger side gets the whole total, and the weaker its share, rounded down."""
    ratio = state.pack.fields[kind].shares
    return both(lambda role: points * ratio[role] // max(ratio.invader, ratio.pole))


def terms_for(
    state: State,
    commands: Both[Command],
    kind: Kind,
    town: str,
    points: int,
    brought: Both[tuple[Award, ...]],
) -> Terms:
    return Terms(
        kind=kind,
        town=town,
        origin=None if kind == "counter_attack" else ground.origin(state, commands.invader, town),
        commands=both(lambda role: commands[role].id),
        points=points,
        share=shares(state, kind, points),
        bonus=_bonus(state, brought),
        brought=brought,
        own_side=same_side(state, commands.invader, commands.pole),
    )


def _bonus(state: State, brought: Both[tuple[Award, ...]]) -> Both[int]:
    return both(lambda role: sum(state.award[award.kind].bonus for award in brought[role]))


def revised_terms(state: State) -> Iterator[TermsRevised]:
    """Revise the unfought battles after a correction. Only awards that nothing else can take away are looked at."""
    for battle in state.tonight:
        first = battle.booked_with or battle.terms.brought
        brought = _still_held(state, battle, _retyped(state, battle, first))
        if battle.status == "booked" and brought != battle.terms.brought:
            terms = battle.terms.but(brought=brought, bonus=_bonus(state, brought))
            yield TermsRevised(battle=Fight.of(battle), terms=terms, booked_with=None if brought == first else first)
            state = state.with_battle(battle, terms=terms)


def _retyped(state: State, battle: Battle, brought: Both[tuple[Award, ...]]) -> Both[tuple[Award, ...]]:
    """Return the awards brought, with a corrected die's in place of the wrong one. Espionage waits for a booking."""
    tied, rows = awards.reservations(state), state.award
    held = (award for role in ROLES for award in state.commander(battle, role).awards)
    free = {a.source: a for a in held if tied.get(a.id, battle.id) == battle.id and not rows[a.kind].espionage}
    return both(lambda role: tuple(free.get(a.source, a) for a in brought[role]))


def _still_held(state: State, battle: Battle, brought: Both[tuple[Award, ...]]) -> Both[tuple[Award, ...]]:
    held = {(award.id, award.kind) for role in ROLES for award in state.commander(battle, role).awards}
    sure = {row.id for row in state.award.values() if row.lasts in ("kept", "next_battle")}
    return both(
        lambda role: tuple(award for award in brought[role] if (award.id, award.kind) in held or award.kind not in sure)
    )


def terms_without(state: State, gone: Award) -> Iterator[TermsRevised]:
    """Yield new terms without an award. It leaves `booked_with` too, or the next correction would bring it back."""

    def without(awards: Both[tuple[Award, ...]]) -> Both[tuple[Award, ...]]:
        return both(lambda role: tuple(award for award in awards[role] if award.id != gone.id))

    for battle in state.tonight:
        if battle.status == "booked" and (brought := without(battle.terms.brought)) != battle.terms.brought:
            terms = battle.terms.but(brought=brought, bonus=_bonus(state, brought))
            first = battle.booked_with and without(battle.booked_with)
            yield TermsRevised(battle=Fight.of(battle), terms=terms, booked_with=first)
