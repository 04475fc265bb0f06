"""Which entries can be added to which past moments, and whether the rules of that moment allow one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from pydantic import ValidationError

from scenarios.board_games.shared import seating
from scenarios.board_games.shared.corrections import carrying, figures
from scenarios.board_games.shared.corrections.hooks import Addable, B, Moment
from scenarios.board_games.shared.corrections.messages import AddEntry
from scenarios.board_games.shared.corrections.replay import Replay, Replayed
from scenarios.core.contract import TimelineEntry
from scenarios.core.i18n import _, listed
from scenarios.core.messages import Action, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.core.presentation import Addition, PastMoment
from scenarios.core.validation_errors import objections_to
from scenarios.engine import play


@dataclass(frozen=True)
class Forgotten(Generic[B]):
    replay: Replay[B]
    entries: Sequence[Replayed[B]]
    now: B

    def moments(self, viewer: Viewer) -> Iterator[PastMoment]:
        for moment, at in self._closes().items():
            then = self._as_judged(at)
            own = (x for x in self.replay.hooks.addable(then) if not x.side or seating.acts_for(then, x.side, viewer))
            if additions := tuple(self._addition(then, addable) for addable in own):
                yield PastMoment(id=moment.id, name=moment.name, bound=then.bound, additions=additions)

    def entry(self, change: AddEntry, actor: Viewer) -> tuple[int, Replayed[B], tuple[str, ...]]:
        """Return the new entry's position, the entry, and the rules that were waived for it. Or else refuse."""
        moment, at = self._find(change.moment)
        then, closing = self._as_judged(at), self.entries[at]
        action = self._parsed(change, moment, then)
        if change.waive and self.replay.hooks.anyone_waives:
            action = action.but(waive=True)
        waived = play.judge(map(_about_action, self.replay.scenario.check(then, action, actor)), change, actor)
        new = replace(
            closing,
            id=f"added-entry-{1 + sum(each.added for each in self.entries)}",
            added=True,
            entry=TimelineEntry(action, (), (), actor.player),
            kind=(kind := self.replay.hooks.kinds[type(action)]),
            voided=False,
            displaced={},
        )
        events = self.replay.afresh(then, action, {})
        if not events or not all(event.can_be_taken_back() for event in events):
            raise Refusal(Objection("state", None, _("That would roll dice or reveal a secret, so enter it now.")))
        action = kind.pinned(then, action, events)
        new = replace(new, entry=replace(new.entry, decided=events), first=action, action=action, events=events)
        self._refuse_second_value(new, actor)
        return at, new, waived

    def _closes(self) -> dict[Moment, int]:
        """Return the position of the entry that closed each past moment. After a reopening, the last one counts."""

        def moment_of(state: B) -> Moment | None:
            return None if state.ended else self.replay.hooks.moment(state)

        moments = [*(moment_of(each.before) for each in self.entries), moment_of(self.now)]
        return {
            moment: at
            for at, moment in enumerate(moments[:-1])
            if moment and moment not in (moments[at + 1], moments[-1])
        }

    def _as_judged(self, at: int) -> B:
        """Return the state before an entry, with no secrets, and with today's players in the seats."""
        then = self.replay.hooks.without_secrets(self.entries[at].before)
        return then.but(seats=self.now.seats, vacated=self.now.vacated, oversight=self.now.oversight)

    def _addition(self, then: B, addable: Addable) -> Addition:
        given = {"type": addable.draft.type, **addable.given}
        own = self.replay.hooks.kinds[addable.kind].figures(then, addable.draft)
        asked = (each.but(value=figures.value_at(given, each.field)) for each in own if each.field not in addable.fixed)
        return Addition(title=addable.title, action=given, figures=tuple(asked))

    def _find(self, id: str) -> tuple[Moment, int]:
        for moment, at in self._closes().items():
            if moment.id == id:
                return moment, at
        if not self.now.ended and (present := self.replay.hooks.moment(self.now)) and present.id == id:
            raise Refusal(Objection("state", None, _("{name} is not over, so enter it as usual.", name=present.name)))
        raise Refusal(Objection("unknown", None, _("There is no such moment in the turns played."), "moment"))

    def _parsed(self, change: AddEntry, moment: Moment, then: B) -> Action:
        kinds = {addable.draft.type: addable.kind for addable in self.replay.hooks.addable(then)}
        if not isinstance(wanted := change.action.get("type"), str) or wanted not in kinds:
            text = _("Only these can be added to {name}: {types}.", name=moment.name, types=listed(kinds))
            raise Refusal(Objection("input", None, text, "action.type"))
        try:
            return kinds[wanted].model_validate(change.action)
        except ValidationError as error:
            raise Refusal(objections_to(error, under="action")) from None

    def _refuse_second_value(self, new: Replayed[B], actor: Viewer) -> None:
        """Refuse an entry that differs from another on a figure that has one value, such as a city's size."""
        assert new.kind
        for subject in new.kind.subjects(new.before, new.action):
            given = {x.field: x.value for x in new.figures if subject.fields is None or x.field in subject.fields}
            for other in (self.entries[at] for at in carrying.holders(self.entries, subject)):
                if carrying.taken_by(other, given):
                    title, stage = self.replay.lines(self.now, other.events, actor)[0].text, self.replay.stage(other)
                    text = _(
                        "“{title}”, in {stage}, has other figures for that. Give the same, or amend it first.",
                        title=title,
                        stage=stage,
                    )
                    raise Refusal(Objection("state", None, text))


def _about_action(objection: Objection) -> Objection:
    return replace(objection, field=objection.field and f"action.{objection.field}")
