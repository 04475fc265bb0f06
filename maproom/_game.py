"""One campaign, read and played as the REST API does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from maproom._errors import Refusal, refusing
from scenarios.common.places import viewer_before
from scenarios.core import messages, titles
from scenarios.core.i18n import _  # noqa: PLC2701
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import each_his_own
from scenarios.core.validation_errors import objections_to
from scenarios.engine import play
from scenarios.engine.in_memory import MemoryLedger


class Game:
    """A campaign in memory, from `new_game` or `read_export`. With no `username`, you see what an onlooker does."""

    def __init__(self, ledger: MemoryLedger[Any]) -> None:
        self._ledger = ledger

    @property
    def scenario(self) -> str:
        """Return the scenario's id, such as `poland-1939`."""
        return self._ledger.scenario.id

    def players(self) -> list[dict[str, Any]]:
        """Return the `username`, `name`, `umpire` and `side` of everyone who has had a place."""
        ledger = self._ledger
        sides = {number: each.side.id for each in ledger.scenario.sides(ledger.state) for number in each.players}
        return [
            {
                "username": each.username,
                "name": each.name,
                "umpire": number in ledger.umpires,
                "side": sides.get(number),
            }
            for number, each in sorted(ledger.names.people.items())
        ]

    def state(self, username: str | None = None) -> dict[str, Any]:
        """Return the campaign's `state`, as that person is shown it."""
        return self._ledger.scenario.view(self._ledger.state, self._viewer(username)).model_dump(mode="json")

    def offers(self, username: str) -> list[dict[str, Any]]:
        """Return the campaign's `offers`: each `action` that he may take now, and its `blanks`."""
        offers = self._ledger.scenario.offers(self._ledger.state, self._viewer(username))
        return [offer.model_dump(mode="json") for offer in offers]

    def battles(self, username: str | None = None) -> list[dict[str, Any]]:
        """Return the items of `battles/`, oldest first. A board game has none."""
        ledger, viewer = self._ledger, self._viewer(username)
        if (theatre := ledger.scenario.theatre) is None:
            return []
        facts = (record.facts.model_dump(mode="json") for _number, record in sorted(ledger.folded().battles.items()))
        return [theatre.battle_view(ledger.state, each, viewer).model_dump(mode="json") for each in facts]

    def log(self, username: str | None = None) -> list[dict[str, Any]]:
        """Return the `bound`, `type`, `text` and `detail` of each event that stands, oldest first."""
        ledger, viewer, lines = self._ledger, self._viewer(username), []
        state = ledger.start
        for entry in ledger.entries:
            bound, state = state.bound, play.fold(ledger.scenario, state, entry.events)
            then = viewer_before(viewer, ledger.state.oversight.hand_overs[len(state.oversight.hand_overs) :])
            for event in entry.events:
                if line := ledger.scenario.narrate(ledger.state, event, then):
                    lines.append({"bound": bound, "type": event.type, "text": line.text, "detail": line.detail})
        return lines

    def enlist(self, username: str, side: str | None = None) -> None:
        """Add a player to a side, which is left out where every player is his own. Raises `Refusal`."""
        if not isinstance(username, str) or not username.strip():
            raise Refusal(_("A player needs a username."))
        if side is None and each_his_own(self._ledger.scenario.sides(self._ledger.state)):
            side = ""
        with refusing():
            try:
                self._ledger.seat(username, messages.Join.model_validate({"player": 0, "side": side}).side)
            except ValidationError as error:
                raise messages.Refusal(objections_to(error)) from None
        self._name_commands()

    def act(self, username: str, action: Mapping[str, Any]) -> None:
        """Take an action as `actions/` would, and then do at once whatever a worker would. Raises `Refusal`."""
        actor = self._viewer(username)
        if actor.player is None:
            raise Refusal(_("An action needs the username of whoever takes it."))
        with refusing():
            self._ledger.take(play.parse(self._ledger.scenario, action, actor.names), actor)
            self._ledger.drain()
        self._name_commands()

    def _name_commands(self) -> None:
        ledger = self._ledger
        sides = ledger.scenario.sides(ledger.state)
        for number, person in ledger.names.people.items():
            named = replace(person, titles=titles.for_new_commands(number, ledger.names, sides))
            ledger.names = Names({**ledger.names.people, number: named})

    def _viewer(self, username: str | None) -> Viewer:
        if username is None:
            return Viewer(names=self._ledger.names)
        viewer = self._ledger.viewer(str(username))
        if viewer.player is None:
            raise Refusal(_("Nobody called “{name}” is in this campaign.", name=username))
        return viewer
