"""The common events in the history. Everyone reads the same lines."""

from collections.abc import Iterator

from scenarios.common import actions as a
from scenarios.common import events as e
from scenarios.common import reopening, restores, rule_changes
from scenarios.common.hooks import HookedScenario
from scenarios.core.contract import S
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Event
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Line


def narrate(hooked: HookedScenario[S], state: S, event: Event, viewer: Viewer) -> Line | None:
    match event:
        case e.Looked():
            return _looked(event, hooked.scenario.stage(state, event.bound), viewer.names)
        case e.LookEnded():
            text = _("{name} stops looking at secrets", name=viewer.names[event.umpire].name)
            return Line(text=text, link="secrets/")
        case e.Reopened():
            detail = _("{reason} What the end revealed stays known.", reason=_reason(event.reason))
            return Line(text=_("The umpire reopens the campaign"), detail=detail, news=True)
        case restores.Restored():
            return restores.narrate(state, event)
        case restores.Downloaded():
            return restores.narrate_download(event, viewer.names)
        case e.HouseRuleChanged():
            text = _("A house rule changes. {change}", change=rule_changes.in_words(hooked, state, event))
            return Line(text=text, detail=_reason(event.reason), link="house-rules/", news=True)
    return _on_roster(event, viewer.names)


def _reason(reason: str | None) -> str:
    return _("Reason: “{reason}”.", reason=reason) if reason else ""


def _looked(event: e.Looked, stage: str, names: Names) -> Line:
    who = {"name": names[event.umpire].name, "player": names[event.player].name if event.player else ""}
    if event.at == "export":
        text, detail = _("{name}, as umpire, downloads the campaign", **who), _("The file holds every secret.")
    elif event.at == "account":
        text = _("{name}, as umpire, gets a link to set the password of {player}", **who)
        detail = _("Whoever uses it sees that player's secrets.")
    else:
        text = (
            _("{name}, as umpire, looks at the secrets of {player}", **who)
            if event.player
            else _("{name}, as umpire, looks at everybody's secrets", **who)
        )
        detail = _("They are open to him until he stops, or play moves on from {stage}.", stage=stage)
    return Line(text=text, detail=f"{_reason(event.reason)} {detail}".strip(), link="secrets/", news=True)


def _on_roster(event: Event, names: Names) -> Line | None:
    match event:
        case e.SideTaken(could_see=True):
            text = _(
                "Until now {name} was an umpire with no side, and could see any secret", name=names[event.player].name
            )
            return Line(text=text, link="players/")
        case e.UmpireSet(umpire=True):
            text = _("{name} becomes an umpire", name=names[event.player].name)
            detail = (
                _("He has never had a side, so he sees secrets without asking.")
                if event.neutral
                else _("He has played, so he sees no secrets of others unless he asks.")
            )
            return Line(text=text, detail=detail, link="players/", news=True)
        case e.UmpireSet():
            text = _("{name} is no longer an umpire", name=names[event.player].name)
            detail = _("He had no side, and could see any secret until now.") if event.neutral else ""
            return Line(text=text, detail=detail, link="players/")
        case e.HandedOn():
            text = _("{new} takes over from {old}", new=names[event.place].name, old=names[event.giver].name)
            detail = _("All that the place has won goes with it, and so do its secrets.")
            if event.could_see:
                detail += " " + _("Until now he was an umpire with no side, and could see any secret.")
            return Line(text=text, detail=detail, link="players/", news=True)
        case e.PlaceClaimed():
            text = _("{name} claims a place that was kept", name=names[event.place].name)
            return Line(text=text, detail=_("He now acts for it himself, and sees its secrets."), link="players/")
        case e.TakenOut():
            name = names[event.place].name
            own = _("{name} takes himself out of the campaign", name=name)
            text = own if event.by_himself else _("{name} is taken out of the campaign", name=name)
            return Line(text=text, detail=_("His place stays, with no account."), link="players/")
    return None


def preview(hooked: HookedScenario[S], state: S, action: Action, actor: Viewer) -> Iterator[str]:
    match action:
        case a.Look():
            yield _("Everyone is told that you have looked. That cannot be taken back.")
        case a.Reopen():
            yield from reopening.consequences(hooked, state)
        case a.ChangeHouseRule():
            yield from rule_changes.consequences(hooked, state, action)
