"""Who may correct which entry, and the plan for one correction."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal

from scenarios.board_games.shared import seating
from scenarios.board_games.shared.corrections import carrying, figures, inserted, trace
from scenarios.board_games.shared.corrections.differences import Comparison, Timeline
from scenarios.board_games.shared.corrections.forgotten import Forgotten
from scenarios.board_games.shared.corrections.hooks import B
from scenarios.board_games.shared.corrections.messages import (
    AddEntry,
    Amendment,
    Carried,
    EntryAdded,
    EntryCorrected,
    EntryCorrection,
    RestateEntry,
    RestoreEntry,
    VoidEntry,
)
from scenarios.board_games.shared.corrections.replay import RecordedDice, Replay, Replayed, stored_events
from scenarios.core.contract import CorrectionPlan, LedgerReader, TimelineEntry
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Correction, Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.core.presentation import PastMoment, TypedEntry
from scenarios.engine import play, timeline

HOW: dict[str, Literal["amended", "voided", "restored"]] = {
    "amend_entry": "amended",
    "restate_entry": "amended",
    "void_entry": "voided",
    "restore_entry": "restored",
}


def check(state: seating.Seated, actor: Viewer) -> Iterator[Objection]:
    if not (actor.umpire or state.side_of(actor)):
        yield Objection("who", None, _("Only a player or the umpire can correct an entry."))


def _refusal(text: str) -> Refusal:
    return Refusal(Objection("state", None, text))


def _voidable(replayed: Replayed[B]) -> bool:
    recorded = (*replayed.entry.decided, *replayed.events)
    return bool(replayed.kind and replayed.kind.voidable) and all(event.can_be_taken_back() for event in recorded)


def _status(replayed: Replayed[B]) -> str:
    if not replayed.events:
        return "voided" if replayed.voided else "dropped"
    return "stands" if replayed.action == replayed.first else "amended"


@dataclass(frozen=True)
class Planner(Generic[B]):
    replay: Replay[B]

    def typed_entries(self, start: B, entries: Sequence[TimelineEntry], viewer: Viewer) -> list[TypedEntry]:
        old = self._timeline(start, self.replay.standing(start, entries))
        state = old.folded.state
        if any(check(state, viewer)):
            return []
        own = (each for each in old.entries if each.kind and not self._why_barred(state, each, viewer))
        return [shown for each in own if (shown := self._shown(state, each, viewer)).figures or shown.can_void]

    def past_moments(self, start: B, entries: Sequence[TimelineEntry], viewer: Viewer) -> list[PastMoment]:
        standing = self.replay.standing(start, entries)
        now = play.fold(self.replay.scenario, standing[-1].before, standing[-1].events) if standing else start
        return [] if any(check(now, viewer)) else list(Forgotten(self.replay, standing, now).moments(viewer))

    def plan(self, start: B, entries: Sequence[TimelineEntry], change: Correction, actor: Viewer) -> CorrectionPlan[B]:
        old = self._timeline(start, self.replay.standing(start, entries))
        play.judge(check(old.folded.state, actor), change, actor)
        if isinstance(change, AddEntry):
            return self._plan_addition(start, old, change, actor)
        assert isinstance(change, EntryCorrection)
        at = self._find(old, change, actor)
        changed, waived = self._changed(old.entries[at], change, actor)
        restoring = isinstance(change, RestoreEntry)
        restated = change.figures if isinstance(change, RestateEntry) else ()
        rewritten = carrying.carry(
            self.replay.hooks, old.entries, old.folded.state, at, changed, restoring=restoring, restated=restated
        )
        new = self._timeline(start, list(self.replay.corrected(old.entries, rewritten)))
        self._refuse_dropping_needed(old, new, actor)
        for place in () if restoring else rewritten.keys() - {at}:
            self._refuse_contradiction(old.entries[place], new.entries[place], actor)
        comparison = Comparison(self.replay, old, new, at)
        event = self._trace(comparison, change, actor, rewritten)
        return _planned(comparison, trace.heading(event), event, waived, actor)

    def _plan_addition(self, start: B, old: Timeline[B], change: AddEntry, actor: Viewer) -> CorrectionPlan[B]:
        """Plan it as the return of a voided entry that had been there all along."""
        at, added, waived = Forgotten(self.replay, old.entries, old.folded.state).entry(change, actor)
        closing, absent = old.entries[at], replace(added, voided=True, events=())
        old = replace(old, entries=[*old.entries[:at], absent, *old.entries[at:]])
        new = self._timeline(start, list(self.replay.corrected(old.entries, {at: added})))
        self._refuse_dropping_needed(old, new, actor)
        comparison, onlooker = Comparison(self.replay, old, new, at), Viewer(names=actor.names)
        shown, moment = self._shown(new.folded.state, new.entries[at], onlooker), self.replay.hooks.moment(added.before)
        assert moment
        event = EntryAdded(
            entry=added.id,
            before=closing.id,
            action=added.action.model_dump(mode="json"),
            decided=inserted.wrap(added.id, added.events),
            reason=change.reason,
            stage=moment.name,
            title=shown.text,
            detail=shown.detail and f"{shown.detail.removesuffix('.')}.",
            consequences=tuple(comparison.consequences(onlooker)),
        )
        return _planned(comparison, [f"{trace.added(event)}. {event.detail}".strip()], event, waived, actor)

    def restated(self, past: LedgerReader[B], action: Action, actor: Viewer) -> Sequence[Action]:
        state, kind = past.state, self.replay.hooks.kinds.get(type(action))
        if not kind or not (given := kind.restates(state, action)):
            return [action]
        play.judge(self.replay.scenario.check(state, action, actor), action, actor)
        if not self._changes(state, action, actor):
            return [action]
        entries = [entry for _at, entry in past.entries()]
        standing = self.replay.standing(past.start, entries)
        [subject] = kind.subjects(state, action)
        home = next((standing[at] for at in carrying.holders(standing, subject)), None)
        if not home or not carrying.taken_by(home, given):
            return [action]
        typed = {each.field: given[each.field] for each in home.figures if carrying.can_take(each, given)}
        change = RestateEntry(entry=home.id, figures=typed, reason=_("Entered again"), waive=action.waive)
        after = self.plan(past.start, entries, change, actor).state
        return [change, action] if not after.ended and self._changes(after, action, actor) else [change]

    def _changes(self, state: B, action: Action, actor: Viewer) -> bool:
        scenario = self.replay.scenario
        return play.fold(scenario, state, scenario.decide(state, action, actor, RecordedDice({}))) != state

    def _timeline(self, start: B, entries: Sequence[Replayed[B]]) -> Timeline[B]:
        events = (event for each in entries for event in each.events)
        return Timeline(entries, timeline.fold_ledger(self.replay.scenario, start, events))

    def _secret_of(self, state: B, replayed: Replayed[B]) -> str | None:
        return replayed.kind.secret if replayed.kind and self.replay.hooks.keeps_secrets(state) else None

    def _why_barred(self, state: B, replayed: Replayed[B], viewer: Viewer) -> str | None:
        """Return why the viewer may not correct an entry, or None. A secret needs sight of it, even for an umpire."""
        if side := self._secret_of(state, replayed):
            adjective = state.side(side).adjective
            barred = not seating.sees(state, side, viewer)
            return _("That is a secret, so only the {side} side can correct it.", side=adjective) if barred else None
        barred = not viewer.acts_for(replayed.entry.player)
        return _("Only whoever made that entry, or the umpire, can correct it.") if barred else None

    def _shown(self, state: B, replayed: Replayed[B], viewer: Viewer) -> TypedEntry:
        first, *rest = self.replay.lines(state, replayed.events or replayed.entry.decided, viewer)
        return TypedEntry(
            id=replayed.id,
            type=replayed.action.type,
            bound=replayed.before.bound,
            stage=self.replay.stage(replayed),
            text=first.text,
            detail=" ".join([first.detail, *(f"{line.text}. {line.detail}".strip() for line in rest)]).strip(),
            status=_status(replayed),
            secret=self._secret_of(state, replayed) is not None,
            added=replayed.added,
            can_void=_voidable(replayed),
            figures=replayed.figures,
        )

    def _find(self, old: Timeline[B], change: EntryCorrection, actor: Viewer) -> int:
        """Return the position of the entry to correct, or refuse. A hidden entry looks like one that does not exist."""
        state = old.folded.state
        for at, each in enumerate(old.entries):
            if each.id == change.entry and self.replay.lines(state, each.entry.decided, actor):
                if each.entry.taken_back:
                    raise _refusal(_("That entry was taken back."))
                # Whoever may enter a figure again has been judged by the rules, and need not have entered it first.
                if not isinstance(change, RestateEntry) and (text := self._why_barred(state, each, actor)):
                    raise Refusal(Objection("who", None, text))
                return at
        raise Refusal(Objection("unknown", None, _("There is no such entry."), "entry"))

    def _changed(self, was: Replayed[B], change: EntryCorrection, actor: Viewer) -> tuple[Replayed[B], tuple[str, ...]]:
        if not (was.figures or _voidable(was)):
            raise _refusal(_("Nothing in that entry can be corrected. Map Room's dice, draws, bids and reveals stand."))
        if isinstance(change, Amendment):
            return self._amended(was, change, actor)
        if isinstance(change, VoidEntry):
            if not _voidable(was):
                raise _refusal(_("The game cannot do without that entry. Amend its figures instead."))
            if was.voided:
                raise _refusal(_("That entry is void already."))
            return replace(was, voided=True), ()
        if not was.voided and was.action == was.first:
            raise _refusal(_("That entry is as it was first entered."))
        return replace(was, voided=False, action=was.first), ()

    def _amended(self, was: Replayed[B], change: Amendment, actor: Viewer) -> tuple[Replayed[B], tuple[str, ...]]:
        if was.voided:
            raise _refusal(_("That entry is void. Put it back first."))
        if not was.events:
            raise _refusal(_("Another correction dropped that entry. It can be amended once its reason is back."))
        now = replace(was, action=figures.amended(was.action, was.figures, change.figures))
        if now.action == was.action:
            raise Refusal(Objection("input", None, _("Those are the figures that stand already.")))
        if change.waive and self.replay.hooks.anyone_waives:
            now = replace(now, action=now.action.but(waive=True))
        # What was played already is not judged again.
        known = [*self.replay.objections(was), *self.replay.objections(replace(was, action=was.first))]
        # A new name that is taken is for the registers to refuse, since they know each record's whole life.
        fresh = (each for each in self.replay.objections(now) if each not in known and each.field != "new")
        raised = map(figures.about_figures, fresh)
        waived = play.judge(raised, change, actor)
        if not self.replay.decide(now):
            raise _refusal(_("The entry could not stand with those figures."))
        return now, waived

    def _refuse_dropping_needed(self, old: Timeline[B], new: Timeline[B], actor: Viewer) -> None:
        for was, now in zip(old.entries, new.entries, strict=True):
            if was.kind and was.kind.needed and was.events and not now.events:
                text = self.replay.lines(old.folded.state, was.events, actor)[0].text
                raise _refusal(_("That would undo “{text}”, which stands.", text=text))

    def _refuse_contradiction(self, was: Replayed[B], now: Replayed[B], actor: Viewer) -> None:
        """Refuse to carry a figure into an entry whose other figures contradict it."""
        if not was.events or was.action == now.action:
            return
        known = {(each.rule, each.field) for each in self.replay.objections(was)}
        for each in self.replay.objections(now):
            if each.cause == "input" and not each.waivable and (each.rule, each.field) not in known:
                other = self.replay.lines(was.before, was.events, actor)[0].text
                text = _("“{text}” has that figure too. Amend that entry instead: {why}", text=other, why=each.text)
                raise _refusal(text)

    def _trace(
        self, comparison: Comparison[B], change: EntryCorrection, actor: Viewer, rewritten: Mapping[int, Replayed[B]]
    ) -> EntryCorrected:
        old = comparison.old.entries
        was, now = old[comparison.at], comparison.new.entries[comparison.at]
        return EntryCorrected(
            entry=was.id,
            how=HOW[change.type],
            action=now.action.model_dump(mode="json"),
            reason=change.reason,
            stage=self.replay.stage(was),
            title=self._shown(comparison.old.folded.state, was, actor).text,
            changes=tuple(figures.changes((*was.figures, *now.figures), was.first, was.action, now.action)),
            consequences=tuple(comparison.consequences(Viewer(names=actor.names))),
            side=was.kind.secret if was.kind else None,
            carried={old[at].id: _carried(old[at], each) for at, each in rewritten.items() if at != comparison.at},
        )


def _planned(
    comparison: Comparison[B], heading: Iterable[str], event: Event, waived: tuple[str, ...], actor: Viewer
) -> CorrectionPlan[B]:
    lines = (*heading, *(comparison.consequences(actor) or [_("Nothing else changes.")]))
    was, now = (stored_events(each.entries) for each in (comparison.old, comparison.new))
    replacements = {position: events for position, events in now.items() if events != was[position]}
    return CorrectionPlan(replacements, waived, comparison.new.folded.state, lines, (event,))


def _carried(was: Replayed[B], now: Replayed[B]) -> Carried:
    actions = {"was": was.action, "action": now.action, "first": now.first}
    return Carried(**{name: action.model_dump(mode="json") for name, action in actions.items()})
