"""Answers what a scenario's pages ask about a campaign's past."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.game import serialize, topics
from campaign.game.reading.log import Dispatch, Log
from campaign.models import Battle, Campaign, Pack, Player
from scenarios.common.events import handed_on
from scenarios.core.contract import Game, TimelineEntry
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.core.presentation import PastMoment, TypedEntry

MOST_OWN_CAMPAIGNS = 5
MOST_OWN_ENTRIES = 100


@dataclass(frozen=True)
class History:
    campaign: Campaign
    state: Game
    viewer: Viewer
    log: Log

    def at(self, bound: int) -> Any:
        """Return the state at a bound's close, with today's oversight of secrets, as a list can outlive its bound."""
        if bound == 0:
            return serialize.start_of(self.campaign)
        if bound >= self.state.bound:
            return self.state if bound == self.state.bound else None
        closed = self.campaign.closed_bounds.filter(number=bound).first()
        return closed and serialize.state_from(self.campaign, closed.state).but(oversight=self.state.oversight)

    def battle(self, number: int) -> Mapping[str, Any] | None:
        facts: Mapping[str, Any] | None = (
            self.campaign.battles.filter(number=number).values_list("facts", flat=True).first()
        )
        return facts

    def battles(
        self, *, topic: str | None = None, bound: int | None = None, most: int | None = None
    ) -> list[Mapping[str, Any]]:
        found = self._battles_about(topic)
        return list((found if bound is None else found.filter(bound=bound)).values_list("facts", flat=True)[:most])

    def battle_topics(self, *, topic: str | None = None, most: int | None = None) -> list[tuple[int, int, list[str]]]:
        found = self._battles_about(topic).values_list("number", "bound", "topics")[:most]
        return [(number, bound, text.split()) for number, bound, text in found]

    def _battles_about(self, topic: str | None) -> QuerySet[Battle]:
        found = self.campaign.battles.reverse()
        return found if topic is None else found.filter(topics__contains=serialize.topics_text([topic]))

    def battles_after(self, number: int, most: int) -> list[tuple[int, Mapping[str, Any]]]:
        return list(self.campaign.battles.filter(number__gt=number).values_list("number", "facts")[:most])

    def lines(self, *, topic: str | None = None, news: bool = False, most: int = 200) -> list[Dispatch]:
        return self.log.lines(topic=topic, news=news, most=most)

    def own_events(self, topic: str) -> Iterator[tuple[str | None, Event]]:
        here = self.campaign.players.filter(number=self.viewer.player or 0, member__isnull=False)
        # By name, so that his lists follow him into a later edition of a pack, and not into another war.
        same_game = {
            "campaign__scenario": self.campaign.scenario,
            "campaign__pack__name__in": Pack.objects.filter(pk=self.campaign.pack_id).values("name"),
        }
        # Anyone can give him a place, and an imported one comes with lists that he never typed.
        chosen = Q(accepted=True) | Q(campaign=self.campaign.pk)
        places = Player.objects.filter(chosen, member__in=here.values("member"), campaign__deleted=None, **same_game)
        scenario = serialize.scenario_of(self.campaign)
        for campaign, number, slug in places.order_by("-campaign").values_list("campaign", "number", "campaign__slug")[
            :MOST_OWN_CAMPAIGNS
        ]:
            # What an earlier holder of his place typed may be the secrets of others.
            since = topics.entries_about(campaign, handed_on(number)).filter(number__gt=OuterRef("number"))
            entries = topics.entries_about(campaign, topic).filter(~Exists(since), player=number).reverse()
            for entry in entries[:MOST_OWN_ENTRIES]:
                for event in serialize.parse_events(scenario, entry.events):
                    if topic in event.topics():
                        yield None if campaign == self.campaign.pk else slug, event

    def typed_entries(self) -> Sequence[TypedEntry]:
        scenario = serialize.scenario_of(self.campaign)
        if not scenario.retyping or self.viewer.player is None:
            return ()
        return scenario.retyping.typed_entries(serialize.start_of(self.campaign), self._timeline(), self.viewer)

    def past_moments(self) -> Sequence[PastMoment]:
        scenario = serialize.scenario_of(self.campaign)
        if not scenario.retyping or self.viewer.player is None:
            return ()
        return scenario.retyping.past_moments(serialize.start_of(self.campaign), self._timeline(), self.viewer)

    def _timeline(self) -> list[TimelineEntry]:
        return [serialize.on_timeline(self.log.recent.scenario, entry) for entry in self.log.recent.ledger]
