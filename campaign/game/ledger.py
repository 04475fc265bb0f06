"""The only writer of game state. Each write locks the campaign, checks, decides and appends in one transaction."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.game import dice, editions, map_cache, previews, projections, serialize, state_cache, topics
from campaign.infra import queue, rate_limits
from campaign.infra.snapshot import long_snapshot, snapshot
from campaign.models import Campaign, Entry, Player, new_code
from scenarios.common.places import first_number
from scenarios.core import titles
from scenarios.core.messages import Action, ChangeSide, Correction, Events, Leave, Objection, Refusal, TakeBack
from scenarios.core.people import Viewer
from scenarios.engine import play, timeline


def locked(campaign_id: int) -> Campaign:
    # SQLite ignores this, and has the whole database locked from the start of the transaction.
    return Campaign.everything.select_for_update().get(pk=campaign_id)


@contextmanager
def writing(campaign_id: int) -> Iterator["Ledger"]:
    """Lock a campaign, yield its ledger and save it. Any exception, including a refusal, rolls everything back."""
    with transaction.atomic():
        ledger = Ledger(locked(campaign_id))
        if ledger.outdated:
            ledger.refold()
        yield ledger
        ledger.save()


@contextmanager
def _read_only(campaign_id: int, *, long: bool = False) -> Iterator["Ledger"]:
    """Yield a campaign's ledger in a read-only snapshot, without its lock. An outdated one is locked and refolded."""
    with long_snapshot() if long else snapshot():
        ledger = Ledger(Campaign.everything.get(pk=campaign_id))
        if not ledger.outdated:
            yield ledger
            return
    with writing(campaign_id) as refolded:
        yield refolded


def submit(campaign_id: int, member_id: int | None, sent: Mapping[str, Any], key: str = "") -> Events:
    """Apply an action that a person sent, and return its events. A repeated key and body change nothing."""
    with writing(campaign_id) as ledger:
        actor = ledger.actor(member_id)
        # Players choose keys without knowing of each other, and one's key must not tell on another's secret.
        person = first_number(actor.player or 0, ledger.state.oversight.hand_overs)
        key = key and serialize.digest(json.dumps([person, key]))
        extra = {"key": key, "body_digest": serialize.digest(json.dumps(sent, sort_keys=True)) if key else ""}
        if (events := ledger.earlier_events(**extra)) is not None:
            return events
        action = _parsed(ledger, sent, actor, member_id)
        if not isinstance(action, Correction):
            events = ledger.take(action, actor, **extra)
            if not (isinstance(action, Leave) and action.player == actor.player):
                ledger.accept(member_id)
            return events
        ledger.prepare_for(action, actor)
    return _submit_correction(campaign_id, member_id, action, extra)


def _submit_correction(campaign_id: int, member_id: int | None, change: Correction, extra: Mapping[str, str]) -> Events:
    """Apply a correction. It reads the whole ledger, so it is prepared before the lock is taken."""
    prepared = None
    # A refusal is met again below, unless it came of the same request having just been taken from another tap.
    with _read_only(campaign_id, long=True) as ledger, suppress(Refusal):
        if not ledger.campaign.owes_since:
            prepared = previews.prepare(ledger.campaign, ledger.state, change, ledger.actor(member_id))
    with writing(campaign_id) as ledger:
        actor = ledger.actor(member_id)
        if (events := ledger.earlier_events(**extra)) is not None:
            return events
        events = ledger.correct(change, actor, extra, prepared)
        ledger.accept(member_id)
        return events


def preview(campaign_id: int, member_id: int | None, sent: Mapping[str, Any]) -> previews.Preview:
    """Return what an action would do, or refuse it as `submit` would. Nothing is stored."""
    with _read_only(campaign_id) as ledger:
        actor = ledger.actor(member_id)
        action = _parsed(ledger, sent, actor, member_id)
        if not isinstance(action, Correction):
            return previews.preview(ledger.campaign, ledger.state, action, actor)
        play.judge(ledger.scenario.check(ledger.state, action, actor), action, actor)
    with _read_only(campaign_id, long=True) as ledger:
        return previews.preview(ledger.campaign, ledger.state, action, ledger.actor(member_id))


def _parsed(ledger: "Ledger", sent: Mapping[str, Any], actor: Viewer, member_id: int | None) -> Action:
    action = play.parse(ledger.scenario, sent, actor.names)
    if isinstance(action, Correction | TakeBack):
        # Each goes through the whole ledger.
        rate_limits.spend(rate_limits.CORRECTIONS, member_id)
    return action


def drain(campaign_id: int) -> None:
    with writing(campaign_id) as ledger:
        ledger.drain()


def unpark(campaign_id: int) -> None:
    with writing(campaign_id) as ledger:
        ledger.campaign.failures, ledger.changed = 0, True


class Ledger:
    """One campaign's ledger, state and roster. The methods that write need the campaign locked."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.scenario = serialize.scenario_of(campaign)
        self.changed = self._shows_change = False

    @property
    def outdated(self) -> bool:
        """Return whether the stored state was folded by another version of the rules."""
        return self.campaign.state_version != self.scenario.state_version

    @cached_property
    def state(self) -> Any:
        return state_cache.of(self.campaign)

    @cached_property
    def roster(self) -> list[Player]:
        return serialize.roster_of(self.campaign)

    def as_player(self, player: Player) -> Viewer:
        return Viewer(player.number, player.umpire, serialize.names_of(self.roster))

    def actor(self, member_id: int | None) -> Viewer:
        if member_id is None:
            raise Refusal(Objection("who", None, _("Log in to do that.")))
        for player in self.roster:
            if player.member_id == member_id:
                return self.as_player(player)
        raise Refusal(Objection("who", None, _("You are not in this campaign. Ask its umpire for an invitation.")))

    def accept(self, member_id: int | None) -> None:
        """Record that this member accepts his place."""
        for player in self.roster:
            if player.member_id == member_id and not player.accepted:
                player.accepted, self.changed = True, True
                player.save(update_fields=["accepted"])

    def show_change(self) -> None:
        """Make every open page refresh, for a change to what is shown beside the game."""
        self.changed = self._shows_change = True

    def earlier_events(self, key: str, body_digest: str) -> Events | None:
        """Return the events of an earlier request with this key, if any. Refuse a key reused with another body."""
        # The index holds only the entries that have a key, and SQLite uses it only if the query says as much.
        earlier = self.campaign.entries.exclude(key="").filter(key=key).first() if key else None
        if earlier and earlier.body_digest != body_digest:
            text = _("This was sent once already, with other details. See what stands before you send it again.")
            raise Refusal(Objection("state", None, text))
        return serialize.parse_events(self.scenario, earlier.events) if earlier else None

    def take(self, action: Action, actor: Viewer, **extra: str) -> Events:
        *amendments, action = previews.restated(self.campaign, self.state, action, actor)
        for amendment in amendments:
            self.take(amendment, actor)
        if isinstance(action, Correction):
            return self.correct(action, actor, extra)
        if isinstance(action, TakeBack):
            return self._take_back(action, actor, extra)
        rolls = dice.StoredDice(self.campaign)
        steps = play.perform(self.scenario, self.state, action, actor, rolls)
        rolls.save()
        self._append(steps, extra)
        if isinstance(action, ChangeSide):
            self.name_commands(next(player for player in self.roster if player.number == action.player))
        return steps[-1].events

    def name_commands(self, player: Player, title: str = "") -> None:
        names, sides = serialize.names_of(self.roster), self.scenario.sides(self.state)
        player.titles = titles.for_new_commands(player.number, names, sides, title)
        player.save()

    def drain(self) -> None:
        rolls = dice.StoredDice(self.campaign)
        steps = list(play.drain(self.scenario, self.state, rolls, self.scenario.due))
        rolls.save()
        self._append(steps, {})

    def forget_quoted_lines(self) -> None:
        """Drop the line that each take-back quoted, which may name a player. Nothing reads it once it is stored."""
        self.campaign.entries.exclude(takes_back=None).update(action=TakeBack().model_dump(mode="json"))

    def refold(self) -> None:
        self._rewrite(projections.Rewrite(self.campaign, serialize.events_of(self.campaign)))

    def prepare_for(self, change: Correction, actor: Viewer) -> None:
        """Check that a correction is allowed, and do the pending work, which must come before it."""
        play.judge(self.scenario.check(self.state, change, actor), change, actor)
        self.drain()

    def correct(
        self, change: Correction, actor: Viewer, extra: Mapping[str, str], prepared: previews.Prepared | None = None
    ) -> Events:
        self.prepare_for(change, actor)
        if prepared is None or prepared.stamp != self.campaign.stamp or self.changed:
            prepared = previews.prepare(self.campaign, self.state, change, actor)
        plan, replacements = prepared.plan, prepared.replacements
        step = timeline.commit(self.scenario, plan, change, actor)
        for roll in dice.corrected_rolls(self.campaign, plan.faces):
            roll.save(update_fields=["value"])
        for number, events in replacements.items():
            self.campaign.entries.filter(number=number).update(replaced=events)
        topics.replace(self.campaign.pk, {at + 1: events for at, events in plan.replacements.items()})
        self._rewrite(prepared.rows)
        self._append([step], {**extra, "replacements": replacements})
        return step.events

    def save(self) -> None:
        if not self.changed:
            return
        campaign, owes = self.campaign, bool(self.scenario.due(self.state))
        state_cache.put(campaign, self.state)
        campaign.stamp = new_code()
        if self._shows_change:
            # Not sooner, or what was read halfway through the write would be cached as the new edition.
            campaign.edition = editions.new_edition()
        campaign.owes_since = (campaign.owes_since or timezone.now()) if owes else None
        campaign.failures = campaign.failures if owes else 0
        campaign.save()
        if owes:
            transaction.on_commit(partial(queue.enqueue_drain, campaign.pk))

    def _append(self, steps: Sequence[play.Step[Any]], extra: Mapping[str, Any]) -> None:
        """Store `steps` as entries. `extra` are set on the last, which is the one that a person asked for."""
        if not steps:
            return
        entries = Entry.objects.bulk_create([self._entry(step, extra if step is steps[-1] else {}) for step in steps])
        topics.add(self.campaign.pk, enumerate((topics.of(step.events) for step in steps), entries[0].number))
        folded = timeline.fold_ledger(self.scenario, self.state, (event for step in steps for event in step.events))
        projections.update(self.campaign, self.state, folded)
        if self.scenario.board(folded.state) != self.scenario.board(self.state):
            self.campaign.map = map_cache.map_of(self.scenario, folded.state)
        self._set_state(folded.state)

    def _entry(self, step: play.Step[Any], extra: Mapping[str, Any]) -> Entry:
        self.campaign.head += 1
        return Entry(
            campaign=self.campaign,
            number=self.campaign.head,
            bound=step.before.bound,
            chapter=self.campaign.seal,
            player=step.actor.player,
            umpire=step.actor.umpire,
            action=step.action.model_dump(mode="json"),
            events=serialize.dump_events(step.events),
            waived=step.waived,
            **extra,
        )

    def _set_state(self, state: Any) -> None:
        campaign, moved = self.campaign, state.bound != self.campaign.bound
        # The end published both secrets, so neither may be rolled under again.
        reopened = campaign.ended and not state.ended
        self.state, self.changed = state, True
        campaign.bound, campaign.ended, campaign.pack_name = state.bound, state.ended, serialize.name_of(state.pack)
        if reopened:
            campaign.seal = campaign.secret_seal = campaign.seal + 1
            dice.seal(campaign, campaign.secret_seal)
        if moved or reopened:
            campaign.seal += 1
            dice.seal(campaign, campaign.seal)

    def _rewrite(self, rewrite: projections.Rewrite) -> None:
        rewrite.write()
        self.campaign.map = map_cache.map_of(self.scenario, rewrite.state)
        self._set_state(rewrite.state)

    def _take_back(self, action: TakeBack, actor: Viewer, extra: Mapping[str, str]) -> Events:
        number = serialize.last_slip(self.campaign, self.state, action, actor).position
        self.campaign.entries.filter(number=number).update(replaced=[], taken_back=True)
        undoing = {**extra, "takes_back": number, "replacements": {number: []}}
        self._rewrite(projections.Rewrite(self.campaign, serialize.events_of(self.campaign, {number: []})))
        self._append([play.Step(action, actor, (), (), self.state, self.state)], undoing)
        return ()
