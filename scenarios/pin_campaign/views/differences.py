"""What a correction changes, in the club's words."""

from collections import Counter
from collections.abc import Iterator

from scenarios.battles.phrases import sentences
from scenarios.core.contract import LedgerReader
from scenarios.core.i18n import _, ngettext
from scenarios.core.messages import Correction, Events
from scenarios.core.people import Names, Viewer
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.corrections import figures
from scenarios.pin_campaign.messages.actions import Amendment
from scenarios.pin_campaign.messages.events import BattleEvent
from scenarios.pin_campaign.pack import ROLES
from scenarios.pin_campaign.play import battle_terms
from scenarios.pin_campaign.state import Award, Battle, Command, Pin, State
from scenarios.pin_campaign.views.campaign_view import claims


class Comparison:
    """Compares the battles whose events change, and those that brought an award from the corrected one."""

    def __init__(self, past: LedgerReader[State], change: Correction) -> None:
        assert isinstance(change, Amendment)
        corrected = past.state.of_any_age(change.battle, past.battle)
        assert corrected
        self.past = past
        self.was = {corrected.id: corrected}
        self.now: dict[int, Battle] = {}
        self.places: dict[int, tuple[str, str]] = {}
        """The invader and the town of every battle that is not cancelled."""
        self._commands = {corrected.terms.commands[role] for role in ROLES}
        self._won = {roll.award.id for roll in corrected.rolls}

    def replace(self, old: Events, new: Events) -> None:
        changed = (event for event in (*old, *new) if event not in old or event not in new)
        for number in {event.battle.id for event in changed if isinstance(event, BattleEvent)} - self.was.keys():
            if battle := self.past.state.of_any_age(number, self.past.battle):
                self.was[number] = battle

    def note(self, state: State) -> None:
        for number, battle in state.battles.items():
            involved = any(battle.terms.commands[role] in self._commands for role in ROLES)
            if number in self.was or number in self.now or (involved and _brought(battle, self._won)):
                self.now[number] = battle
            self.places[number] = battle.terms.commands.invader, battle.terms.town
            if battle.status == "cancelled":
                del self.places[number]

    def differences(self, state: State, viewer: Viewer) -> Iterator[str]:
        self.note(state)
        return _differences(self.past.state, state, self, viewer.names)


def _brought(battle: Battle, among: set[str]) -> list[Award]:
    return [award for role in ROLES for award in battle.terms.brought[role] if award.id in among]


def _differences(before: State, after: State, battles: Comparison, names: Names) -> Iterator[str]:
    was, now = battles.was, {number: battles.now[number] for number in sorted(battles.now.keys() & battles.was)}
    changed = [number for number in now if now[number].result != was[number].result]
    for number in changed:
        yield _result(after, now[number])
    retyped = [number for number in now if now[number] != was[number]]
    for number in retyped:
        yield from _figures(after, was[number], now[number], names)
    yield from _pins(before, after, names)
    for command in after.commands.values():
        yield from _command(after, before.commands[command.id], command, names)
    owed = {roll.key for roll in after.owed} - {roll.key for roll in before.owed}
    if owed:
        yield ngettext("One roll is owed.", "{n} rolls are owed.", len(owed))
    yield from _rulings(before, after)
    rerolled = [n for n in retyped if n not in changed and now[n].rolls != was[n].rolls]
    yield from _standing(after, battles, [*changed, *rerolled], names)
    for revised in battle_terms.revised_terms(after):
        booked, rebooked = (state.battles[revised.battle.id] for state in (after, apply(after, revised)))
        yield from phrases.revised_terms(after, booked, rebooked, names)
    if after.ending and after.ending != before.ending:
        yield "{}. {}".format(*phrases.ending(after, after.ending))


def _result(state: State, battle: Battle) -> str:
    town = state.town_name(battle.terms.town)
    if battle.status == "cancelled":
        return _("The result at {town} is struck out, and the end of the campaign calls the battle off.", town=town)
    if battle.verdict is None:
        return _("The result at {town} is struck out.", town=town)
    verdict, score = phrases.result(state, battle, battle.verdict), phrases.scoreline(battle.verdict)
    return _("The result at {town} becomes: {verdict}, {score}.", town=town, verdict=verdict, score=score)


def _pins(before: State, after: State, names: Names) -> Iterator[str]:
    def holder(pin: Pin | None) -> str | None:
        return phrases.holder(after, pin, names) if pin else None

    old, new = ({pin.town: pin for pin in claims(state)} for state in (before, after))
    for town in after.board.towns:
        had, has = holder(before.pins.get(town.id)), holder(after.pins.get(town.id))
        if had != has and has:
            yield _("{town} is pinned by {command}.", town=town.name, command=has)
        elif had != has:
            yield _("{town} is no longer pinned.", town=town.name)
        had, has = holder(old.get(town.id)), holder(new.get(town.id))
        if had != has and has:
            yield _("{town} is provisionally pinned by {command}.", town=town.name, command=has)
        elif had != has:
            yield _("The provisional pin on {town} is withdrawn.", town=town.name)


def _command(state: State, before: Command, after: Command, names: Names) -> Iterator[str]:
    title = state.title(after.id, names)
    if before.stance and after.stance and before.stance != after.stance:
        was, now = phrases.stance(state, before.stance), phrases.stance(state, after.stance)
        yield _("The stance of {command} is {now}, not {was}.", command=title, now=now, was=was)
    if lost := _beyond(before.awards, after.awards):
        yield _("{command} no longer holds {awards}.", command=title, awards=phrases.awards(state, lost))
    if back := _beyond(after.awards, before.awards):
        yield _("{command} now holds {awards}.", command=title, awards=phrases.awards(state, back))


def _beyond(these: tuple[Award, ...], those: tuple[Award, ...]) -> list[Award]:
    """Return the awards that `these` has more of. Two of one kind are alike to their holder, whatever won them."""
    more, like = Counter(a.kind for a in these) - Counter(a.kind for a in those), {a.kind: a for a in these}
    return [like[kind] for kind in more.elements()]


def _figures(state: State, was: Battle, now: Battle, names: Names) -> Iterator[str]:
    town = state.town_name(now.terms.town)
    had = {die.key: die for die in figures.dice_of(state, was)}
    for die in figures.dice_of(state, now):
        if (old := had.get(die.key)) and old.value != die.value:
            yield _(
                "The roll of {command} at {town} is {value} ({gave}), not {was} ({had}).",
                command=state.title(now.terms.commands[die.role], names),
                town=town,
                value=die.value,
                gave=die.gave,
                was=old.value,
                had=old.gave,
            )
    if now.terms.points != was.terms.points:
        words = {"town": town, "now": now.terms.points, "was": was.terms.points}
        yield _("The agreed total at {town} is {now:,}, not {was:,}.", **words)
    for role in ROLES:
        words = {"town": town, "now": now.allowance(role), "was": was.allowance(role)}
        title = state.title(now.terms.commands[role], names)
        if now.allowance(role) != was.allowance(role):
            told = _("At {town}, {command} has {now:,} points, not {was:,}.", command=title, **words)
            yield sentences(told, _("Any list is judged again.") if now.status == "booked" else "")
        elif now.terms.fielded[role] != was.terms.fielded[role]:
            yield _("At {town}, {command} still has {now:,} points.", command=title, **words)


def _rulings(before: State, after: State) -> Iterator[str]:
    was, now = Counter(before.lapsed), Counter(after.lapsed)
    for reason in (now - was).elements():
        yield _("The ruling “{reason}” lapses, since what it was about is gone.", reason=reason)
    for reason in (was - now).elements():
        yield _("The ruling “{reason}” applies again.", reason=reason)


def _standing(state: State, battles: Comparison, changed: list[int], names: Names) -> Iterator[str]:
    """Yield a line for each later battle whose terms the mistake may have set."""
    for number in changed:
        was, now = battles.was[number], battles.now[number]
        withdrawn = {roll.award.id for roll in was.rolls} - {roll.award.id for roll in now.rolls}
        later = {id: place for id, place in battles.places.items() if id > number}
        following = next((id for id, (invader, _town) in later.items() if invader == now.terms.commands.invader), None)
        for id, (_invader, town) in later.items():
            if (battle := battles.now.get(id)) and (used := _brought(battle, withdrawn)):
                yield from _stands_with(state, battle, used, names)
            elif id == following and now.result != was.result:
                yield _("The battle at {town} stands, on the terms it was booked under.", town=state.town_name(town))


def _stands_with(state: State, battle: Battle, used: list[Award], names: Names) -> Iterator[str]:
    if battle.status == "booked":
        return
    yield ngettext(
        "The battle at {town} stands, though {awards} was brought to it.",
        "The battle at {town} stands, though {awards} were brought to it.",
        len(used),
        town=state.town_name(battle.terms.town),
        awards=phrases.awards(state, used),
    )
    for role in ROLES:
        if battle.locked[role] and any(award in used for award in battle.terms.brought[role]):
            title = state.title(battle.terms.commands[role], names)
            yield _("So does the list that {command} fielded there.", command=title)
