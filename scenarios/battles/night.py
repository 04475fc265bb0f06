"""What every ruleset's pairing needs: who came, who has met whom, and the proposal that the umpire is given."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from pydantic import Field

from scenarios.battles.actions import MOST_PRESENT
from scenarios.battles.matching import Met
from scenarios.battles.phrases import G
from scenarios.battles.summaries import summaries
from scenarios.core.i18n import _, ngettext, plain
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model
from scenarios.core.people import Names
from scenarios.core.presentation import Ask, Context

BATTLES_RECALLED = 1000


class ProposedNight(Model):
    action: dict[str, Any] = Field(description="A `book_night`, to send as it is or to adjust")
    remarks: tuple[tuple[str, ...], ...] = Field(description="For each of its battles: what is less than ideal")
    sitting_out: tuple[str, ...]
    already_playing: tuple[str, ...] = Field(description="Those with a booked battle against someone who came")


@dataclass(frozen=True)
class PairingHistory:
    partners_meet: bool = True
    """Whether a partner counts as having met the other seat, and as having attacked or defended."""
    meetings: dict[frozenset[int], Met] = field(default_factory=dict)
    defended: Counter[int] = field(default_factory=Counter)
    """How many more battles each player has fought as a defender than as an attacker."""
    partnered: Counter[int] = field(default_factory=Counter)
    """How often each player has been a partner."""

    def met(self, one: int, other: int) -> Met:
        return self.meetings.get(frozenset((one, other)), Met())

    def add(self, bound: int, attackers: Sequence[int], defenders: Sequence[int]) -> None:
        self.partnered.update((*attackers[1:], *defenders[1:]))
        if not self.partners_meet:
            attackers, defenders = attackers[:1], defenders[:1]
        for pair in product(attackers, defenders):
            met = self.met(*pair)
            self.meetings[frozenset(pair)] = Met(met.times + 1, max(met.last_bound, bound))
        self.defended.subtract(attackers)
        self.defended.update(defenders)


def recall(ask: Ask[G], *, partners_meet: bool = True) -> PairingHistory:
    """Return the history of the latest battles."""
    past = PairingHistory(partners_meet)
    for battle in summaries(ask, most=BATTLES_RECALLED):
        if battle.status != "cancelled":
            past.add(battle.bound, *battle.seats.values())
    return past


def rematch(met: Met, bound_word: str) -> list[str]:
    """Return the remark on two players who have met before, if they have."""
    times = ngettext("They have met once", "They have met {n} times", met.times)
    return [_("{times}, last in {bound} {n}.", times=times, bound=bound_word, n=met.last_bound)] if met.times else []


def check_night(state: G, present: Collection[int], ending_rule: str) -> None:
    if state.ended:
        raise Refusal(Objection("state", ending_rule, _("The campaign has ended.")))
    if len(set(present)) > MOST_PRESENT:
        text = _("A night is paired for {most} people at most.", most=MOST_PRESENT)
        raise Refusal(Objection("input", None, text, "present"))


def expected(ask: Ask[G], recorded: Collection[int]) -> list[int]:
    """Return whom to pair unless the umpire says otherwise: those `recorded` as present, amended by the replies."""
    return sorted(each for each in {*recorded, *ask.replies} if ask.replies.get(each, True) and ask.state.plays(each))


def proposed_action(ask: Ask[G], came: Iterable[int], battles: Iterable[Model]) -> dict[str, Any]:
    """Return a `book_night` as a client would send it, with usernames for numbers."""
    names, sent = ask.viewer.names, [battle.model_dump(exclude_defaults=True) for battle in battles]
    for battle, role in product(sent, ask.state.BATTLE.ROLES):
        battle[role] = names[battle[role]].username
        if partners := battle.get(f"{role}_partners"):
            battle[f"{role}_partners"] = [names[player].username for player in partners]
    present = [names[player].username for player in came]
    return {"type": "book_night", "bound": ask.state.bound, "present": present, "battles": sent}


def posted_action(ask: Ask[G], battles: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the pairing form as a `book_night`, given the battles that the ruleset has read from it."""
    passed_on = {name: ask.typed[name] for name in ("bound", "double_up", "waive") if name in ask.typed}
    return {"type": "book_night", "battles": battles, "present": ask.several("present"), **passed_on}


def against_doubling_up(seated: Iterable[int], names: Names, rule: str | None) -> Iterator[Objection]:
    """Object to each player who is at more than one table. `seated` has a player once for each of his tables."""
    for player, count in Counter(seated).items():
        if count > 1:
            text = _("{name} is at {count} tables.", name=names[player].name, count=count)
            yield Objection("input", rule, text, "double_up")


def night_booked(present: int, battles: int, *, ahead: bool) -> str:
    """Return the line of history for a booked night. `ahead` says that Map Room booked it from the replies."""
    booked = ngettext("{n} battle is booked", "{n} battles are booked", battles)
    if not ahead:
        came = ngettext("{n} player has come", "{n} players have come", present)
        return _("Club night: {came}, and {booked}", came=came, booked=booked)
    coming = ngettext("{n} player is coming", "{n} players are coming", present)
    told = _("{came}, and {booked}", came=coming, booked=booked) if battles else coming
    return _("Next club night: {news}", news=told)


def pairing_page(
    ask: Ask[G],
    players: Sequence[int],
    ticked_at_first: Collection[int],
    person: Callable[[Ask[G], int], dict[str, Any]],
    adjusting: Callable[[Ask[G], Sequence[int]], dict[str, Any]],
) -> Context | None:
    """Return the context of templates/battles/pairings.html. `adjusting` gives its second step, or refuses."""
    if not ask.viewer.umpire:
        return None
    named = {ask.viewer.names.number(username) for username in ask.several("present")}
    present = [player for player in players if player in named]
    ticked = players if ask.text("everyone") else present or expected(ask, ticked_at_first)
    by_name = sorted(players, key=lambda player: plain(ask.viewer.names[player].name))
    people = [person(ask, player) | {"ticked": player in ticked} for player in by_name]
    context = {
        "people": people,
        "tried": bool(ask.text("pair")),
        "from_replies": ask.replies and not (present or ask.text("everyone")),
    }
    if not present or ask.text("change") or ask.state.ended:
        return context
    try:
        return context | adjusting(ask, present) | {"present": [person(ask, player) for player in present]}
    except Refusal as refusal:
        return context | {"objections": refusal.objections}
