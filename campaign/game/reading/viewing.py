"""One version of a campaign, as one viewer may see it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from pydantic_core import to_json

from campaign.game import serialize
from campaign.game.reading.document import CampaignDocument, LookView, PlayerView
from campaign.game.reading.history import History
from campaign.game.reading.log import Log
from campaign.game.reading.recent import Recent
from campaign.game.reading.rolls import Rolls
from campaign.models import PARKED_AFTER, Campaign, Player
from scenarios.core.club_night import Season
from scenarios.core.contract import Theatre
from scenarios.core.maps import Board, Side, Situation
from scenarios.core.model import Model
from scenarios.core.oversight import OpenLook
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Enlistment, Offer, Todo, each_his_own


def tag_of(shown: bytes) -> str:
    return sha256(shown).hexdigest()[:32]


@dataclass
class Reading:
    campaign: Campaign
    state: Any
    """The whole state, secrets included. It is only ever handed to the scenario, together with the viewer."""
    viewer: Viewer
    roster: list[Player]
    recent: InitVar[Recent]
    stalled: bool = False

    def __post_init__(self, recent: Recent) -> None:
        self.scenario = serialize.scenario_of(self.campaign)
        self.log = Log(self.campaign, self.state, self.viewer, recent)
        self.history = History(self.campaign, self.state, self.viewer, self.log)
        self.rolls = Rolls(self.campaign, recent)
        self.rendered: dict[str, bytes] = {}
        """The page fragments that the template tag `remember` has cached."""

    @property
    def theatre(self) -> Theatre[Any]:
        if self.scenario.theatre is None:
            raise Http404
        return self.scenario.theatre

    @property
    def season(self) -> Season[Any] | None:
        """Return the rules for running a season, in a scenario that can close its bounds and pair its nights."""
        return self.scenario.club_night.season if self.scenario.club_night else None

    @property
    def map_id(self) -> str:
        if self.campaign.map_id is None:
            raise Http404
        return self.campaign.map_id

    @property
    def board(self) -> Board:
        if (board := self.scenario.board(self.state)) is None:
            raise Http404
        return board

    @property
    def parked(self) -> bool:
        return self.viewer.umpire and self.campaign.failures >= PARKED_AFTER

    @cached_property
    def sides(self) -> Sequence[Enlistment]:
        return self.scenario.sides(self.state)

    @cached_property
    def side(self) -> dict[str, Side]:
        return {offer.side.id: offer.side for offer in self.sides}

    @property
    def own_sides(self) -> bool:
        return each_his_own(self.sides)

    @cached_property
    def playing(self) -> dict[int, Side]:
        """Return each player's side, by his number."""
        return {player: offer.side for offer in self.sides for player in offer.players}

    @property
    def people(self) -> list[Player]:
        """Return the roster without the empty places of those who have moved to another or deleted their accounts."""
        return [p for p in self.roster if p.name or p.titles or p.number in self.playing]

    @property
    def umpires(self) -> list[str]:
        return [each.name for each in self.roster if each.umpire]

    @property
    def accepted(self) -> bool:
        """Return False while the viewer has been given a place, and has neither accepted it nor acted."""
        return all(each.accepted for each in self.roster if each.number == self.viewer.player)

    @property
    def looking(self) -> bool:
        return bool(self.state.oversight.looks_of(self.viewer))

    @property
    def stage(self) -> str:
        return _("Ended") if self.state.ended else self.scenario.stage(self.state, self.state.bound)

    @property
    def bound_word(self) -> str:
        return self.scenario.bound_word(self.state)

    @cached_property
    def slip(self) -> str | None:
        return None if self.viewer.player is None else self.log.slip()

    @cached_property
    def todo(self) -> tuple[Todo, ...]:
        return tuple(self.scenario.todo(self.state, self.viewer))

    @cached_property
    def json(self) -> bytes:
        return to_json(self.document())

    @cached_property
    def etag(self) -> str:
        return tag_of(self.json)

    @cached_property
    def tag(self) -> str:
        """Return the tag that an open page polls. It changes exactly when the edition or this viewer's view does."""
        # His offers follow from what he can see, and are the costliest part to work out.
        return tag_of(to_json([self._document(self.state, ()), self.campaign.time_zone, self.campaign.edition]))

    def document(self, bound: int | None = None) -> CampaignDocument:
        state = self._at(bound)
        return self._document(state, self.scenario.offers(state, self.viewer) if state is self.state else ())

    def _document(self, state: Any, offers: Iterable[Offer]) -> CampaignDocument:
        campaign, viewer, now = self.campaign, self.viewer, state is self.state
        return CampaignDocument(
            slug=campaign.slug,
            name=campaign.name,
            scenario=campaign.scenario,
            pack_name=serialize.name_of(state.pack),
            public=campaign.public,
            dice=campaign.dice,
            me=None if viewer.player is None else viewer.names[viewer.player].username,
            umpire=viewer.umpire,
            accepted=self.accepted,
            pending=campaign.owes_since is not None,
            parked=self.parked,
            stalled=self.stalled,
            players=tuple(self._player(player) for player in self.people),
            house_rules=state.rules.model_dump(),
            looks=tuple(self._look(look) for look in self.state.oversight.looks),
            seal=self.rolls.seal(campaign.seal) if now else self.rolls.seals_of(state.bound or 1)[-1],
            secret_seal=self.rolls.secret_seal,
            stage=self.scenario.stage(state, state.bound),
            slip=self.slip if now else None,
            log_cursor=self.log.cursor(),
            todo=self.todo if now else (),
            offers=tuple(offers),
            state=self.scenario.view(state, viewer),
        )

    def ask(self, item: str = "", typed: Mapping[str, Any] | None = None, *, posted: bool = False) -> Ask[Any]:
        """Return what a scenario's page is given: the state, the viewer, the history and the request's fields."""
        return Ask(self.state, self.viewer, self.history, item, typed or {}, posted=posted)

    def situation(self, bound: int | None = None) -> Situation:
        if self.campaign.map_id is None:
            raise Http404
        state, present = self._at(bound), self.theatre.situation(self.state, self.viewer)
        return present if state is self.state else self.theatre.situation(state, self.viewer).seen_from(present)

    def battle_view(self, facts: Mapping[str, Any]) -> Model:
        return self.theatre.battle_view(self.state, facts, self.viewer)

    def _at(self, bound: int | None) -> Any:
        state = self.state if bound is None else self.history.at(bound)
        if state is None:
            raise Http404
        return state

    def _look(self, look: OpenLook) -> LookView:
        names = self.viewer.names
        return LookView(umpire=names[look.umpire].username, player=names[look.player].username if look.player else None)

    def _player(self, player: Player) -> PlayerView:
        person = self.viewer.names[player.number]
        side = self.playing[player.number].id if player.number in self.playing else None
        return PlayerView(
            side=side, username=person.username, name=person.name, umpire=player.umpire, titles=player.titles
        )
