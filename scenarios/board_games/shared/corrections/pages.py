"""The list of entries by turn, and the form that corrects one."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic
from urllib.parse import parse_qsl, urlencode

from scenarios.board_games.shared import seating
from scenarios.board_games.shared.corrections import forgotten_page, form
from scenarios.board_games.shared.corrections.hooks import B, CorrectionHooks
from scenarios.board_games.shared.corrections.messages import TOPIC
from scenarios.core.contract import Scenario
from scenarios.core.i18n import gettext_noop
from scenarios.core.presentation import Ask, Context, Page, TypedEntry, whole_number


def _retyped(ask: Ask[Any], entry: TypedEntry) -> dict[str, str]:
    """Return the fields that differ from what the form showed, so that a stale tab undoes nobody's correction."""
    seen = dict(parse_qsl(ask.text("seen")))
    return {
        field: text for field, text in form.texts(ask, "figures", entry.figures).items() if text != seen.get(field, "")
    }


def _entry(ask: Ask[Any]) -> TypedEntry | None:
    return next((each for each in ask.history.typed_entries() if each.id == ask.item), None)


def read(ask: Ask[Any]) -> Mapping[str, Any]:
    if ask.text("type") != "amend_entry" or not (entry := _entry(ask)):
        return ask.typed
    retyped = _retyped(ask, entry)
    changed = {each.field: form.value_of(each, retyped[each.field]) for each in entry.figures if each.field in retyped}
    return {name: value for name, value in ask.typed.items() if name != "seen"} | {"figures": changed}


def _ways(entry: TypedEntry) -> list[str]:
    ways = {
        "amend_entry": entry.figures and entry.status in ("stands", "amended"),
        "void_entry": entry.can_void and entry.status != "voided",
        "restore_entry": entry.status in ("amended", "voided"),
    }
    return [way for way, is_open in ways.items() if is_open]


@dataclass(frozen=True)
class Pages(Generic[B]):
    scenario: Scenario[B]
    hooks: CorrectionHooks[B]

    def by_address(self) -> dict[str, Page[B]]:
        return {
            "corrections": Page(
                "board_games/shared/corrections.html",
                self.entries,
                under="dispatches",
                purpose="mend",
                desk=gettext_noop("Put an entry right"),
            ),
            "corrections/*": Page("board_games/shared/correction.html", self.entry, read=read),
            "forgotten": Page(
                "board_games/shared/forgotten.html",
                partial(forgotten_page.show, self.scenario, self.hooks),
                under="dispatches",
                read=forgotten_page.read,
            ),
        }

    def entries(self, ask: Ask[B]) -> Context:
        own, made, folded = ask.history.typed_entries(), ask.history.lines(topic=TOPIC), self._keeps_secrets(ask)
        entries = [each for each in own if not (folded and each.secret)]
        turns = {bound: self.scenario.stage(ask.state, bound) for bound in sorted({each.bound for each in entries})}
        asked = whole_number(ask.text("bound"))
        bound = asked if asked in turns else max(turns, default=None)
        return {
            "turns": turns,
            "bound": bound,
            "entries": [each for each in entries if each.bound == bound],
            "plays": ask.viewer.umpire or ask.state.side_of(ask.viewer) is not None,
            "made": [line for line in made if not (folded and line.secret)],
            "keeps_secrets": folded,
            "secret_entries": [each for each in own if each.secret],
            "secretly_made": [line for line in made if line.secret],
        }

    def _keeps_secrets(self, ask: Ask[B]) -> bool:
        """Return whether the viewer could have secret entries. Whether he really has any is itself a secret."""
        state, sides = ask.state, {kind.secret for kind in self.hooks.kinds.values() if kind.secret}
        live = self.hooks.keeps_secrets(state) and not state.secrets_are_out
        return live and any(seating.sees(state, side, ask.viewer) for side in sides)

    def entry(self, ask: Ask[B]) -> Context | None:
        if not (entry := _entry(ask)):
            return None
        ways = _ways(entry)
        return {
            "entry": entry,
            "ways": ways,
            "way": ask.text("type") if ask.text("type") in ways else next(iter(ways), None),
            "groups": form.groups("figures", entry.figures, _retyped(ask, entry)),
            "seen": urlencode(
                {each.field: form.as_text(each.value) for each in entry.figures if each.value is not None}
            ),
            "anyone_waives": self.hooks.anyone_waives,
            "made": ask.history.lines(topic=f"entry:{entry.id}"),
        }
