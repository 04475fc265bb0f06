"""P15: how awards are brought, played, spent and lost."""

from collections.abc import Iterator
from typing import Literal

from scenarios.battles.seats import own_battle, speaks_for
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign.messages.actions import PlayAward
from scenarios.pin_campaign.messages.events import AwardPlayed, AwardsGone, Fight
from scenarios.pin_campaign.pack import ROLES, Role, enemy_of
from scenarios.pin_campaign.state import Award, Battle, Command, State, Verdict


def reservations(state: State) -> dict[str, int]:
    """Return the battle that each one-battle award is tied to, by the award's id."""
    tied = {}
    for battle in state.battles.values():
        for award in (*battle.terms.brought.invader, *battle.terms.brought.pole) if battle.unfinished else ():
            lasts = state.award[award.kind].lasts
            if lasts == "next_battle" or (lasts == "until_played" and award.id in _marked(battle)):
                tied[award.id] = battle.id
    return tied


def _marked(battle: Battle) -> set[str]:
    return {*battle.played, *(battle.result.spent if battle.result else ())}


def to_bring(state: State, command: Command) -> tuple[Award, ...]:
    tied = reservations(state)
    free = [award for award in command.awards if award.id not in tied]
    waiting = [award for award in free if state.award[award.kind].espionage][1:]
    return tuple(award for award in free if award not in waiting)


def markable(state: State, battle: Battle, role: Role) -> list[Award]:
    """Return the awards whose fate only the players know: a loan's morale, and whether a card was played."""
    return [a for a in battle.terms.brought[role] if state.award[a.kind].lasts in ("loan", "until_played")]


def askable(state: State, battle: Battle, role: Role) -> list[Award]:
    """Return the `markable` awards that no other battle has used up."""
    if not (cards := markable(state, battle, role)):
        return []
    free = {award.id for award in state.commander(battle, role).awards} - set(reservations(state)) | _marked(battle)
    return [award for award in cards if award.id in free]


def in_hand(state: State, battle: Battle, role: Role) -> list[Award]:
    """Return the awards that were brought, less any loan or card that went before the battle could be fought."""
    brought = battle.terms.brought[role]
    if battle.status != "booked":
        return list(brought)
    held = {award.id for award in state.commander(battle, role).awards} | {*battle.played}
    lost = {award.id for award in markable(state, battle, role)} - held
    return [award for award in brought if award.id not in lost]


def playable(state: State, battle: Battle, role: Role) -> list[Award]:
    if battle.status != "booked":
        return []
    rows = ((award, state.award[award.kind]) for award in askable(state, battle, role))
    cards = [award for award, row in rows if row.lasts == "until_played" and not row.intelligence]
    return [award for award in cards if award.id not in battle.played]


def gone(state: State, battle: Battle, role: Role, verdict: Verdict) -> Iterator[Event]:
    # Kept awards pile up over a long campaign, so they are passed over quickly.
    kept, held = state.pack.kept_awards, state.commander(battle, role).awards
    why = [(award, _why_gone(state, battle, role, verdict, award)) for award in held if award.kind not in kept]
    for cause in ("spent", "morale", "defeat"):
        if lost := tuple(award for award, its in why if its == cause):
            yield AwardsGone(battle=Fight.of(battle), role=role, why=cause, awards=lost)


def _why_gone(
    state: State, battle: Battle, role: Role, verdict: Verdict, award: Award
) -> Literal["spent", "defeat", "morale"] | None:
    row, marked = state.award[award.kind], award.id in _marked(battle)
    if row.lasts == "loan":
        beaten = verdict.counts and verdict.winner == enemy_of(role)
        return "morale" if marked else "defeat" if beaten else None
    unrolled = row.espionage and battle.sabotage[role] is None
    # From the newest, since an award that lasts one battle is seldom old.
    used = row.lasts == "next_battle" and any(each.id == award.id for each in reversed(battle.terms.brought[role]))
    return "spent" if marked or (used and not unrolled) else None


def play(state: State, action: PlayAward, actor: Viewer) -> AwardPlayed:
    battle, _seat = own_battle(state, action.battle, actor)
    for role in ROLES:
        for award in playable(state, battle, role):
            if award.id == action.award and speaks_for(state, battle, role, actor):
                return AwardPlayed(battle=Fight.of(battle), role=role, award=award)
    text = _("That award cannot be played here. It must be your own, unplayed, and the result still to come.")
    raise Refusal(Objection("state", "P15", text, "award"))
