"""The history, in plain sentences."""

from scenarios.battles.phrases import sentences, why_called_off
from scenarios.core.i18n import _, listed, ngettext
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line
from scenarios.pin_campaign import phrases, seats
from scenarios.pin_campaign.corrections import traces
from scenarios.pin_campaign.lists import narrate as lists
from scenarios.pin_campaign.messages import events as e
from scenarios.pin_campaign.messages import list_events
from scenarios.pin_campaign.messages.night import NightBooked
from scenarios.pin_campaign.messages.ruling_events import Ruled
from scenarios.pin_campaign.night.narrate import night_booked
from scenarios.pin_campaign.pack import ROLES, Role
from scenarios.pin_campaign.play import scoring
from scenarios.pin_campaign.rulings import narrate as rulings
from scenarios.pin_campaign.state import Result, State


def narrate(state: State, event: Event, viewer: Viewer) -> Line | None:
    names = viewer.names
    match event:
        case e.PlayerJoined():
            first = event.commands[0]
            text = _(
                "{name} joins the {people}, commanding {command}",
                name=names[first.player].name,
                people=state.pack.side[first.side].people,
                command=state.title(first.id, names),
            )
            return Line(text=text, link=f"commands/{first.id}/")
        case e.PlayerEvent():
            return _of_player(state, event, viewer).but(link=f"commands/{event.commands[0]}/")
        case e.JumpedOff():
            title, town = state.title(event.command, names), state.town_name(event.pin.town)
            return Line(text=_("{command} jumps off at {town}", command=title, town=town), news=True)
        case NightBooked():
            return night_booked(event, names)
        case list_events.LimitLifted() | list_events.ClassesOrdered():
            return lists.of_limits(state, event)
        case list_events.SeatEvent():
            line = lists.at_seat(state, event, viewer)
            return line and line.but(link=f"battles/{event.battle.id}/")
        case e.BattleEvent():
            line = _Battle(state, event.battle, viewer).narrate(event)
            return line and line.but(link=f"battles/{event.battle.id}/")
        case e.Corrected():
            return traces.narrate(state, event)
        case Ruled():
            return rulings.narrate(state, event, names)
        case e.BoundClosed():
            counts = (f"{side.adjective} {event.pins[side.id]}" for side in state.pack.side.values())
            carried = ngettext("{n} battle carries over.", "{n} battles carry over.", event.carried)
            detail = sentences(_("Pins: {counts}.", counts=", ".join(counts)), carried if event.carried else "")
            return Line(text=_("Bound {bound} is closed", bound=event.bound), detail=detail, news=True)
        case e.CampaignEnded():
            text, detail = phrases.ending(state, event.ending)
            return Line(text=text, detail=detail, link="result/" if state.ended else "standings/", news=True)
    return None


def _of_player(state: State, event: e.PlayerEvent, viewer: Viewer) -> Line:
    name, title = viewer.names[event.player].name, state.title(event.commands[0], viewer.names)
    if isinstance(event, e.SideChanged):
        text = _("{name} goes over to the {people}", name=name, people=state.pack.side[event.side].people)
        detail = _("{command} stands down, and keeps what it has won.", command=title) if event.retired else ""
        return Line(text=text, detail=detail, news=True)
    # A command can be handed on, so the person who has it now may not be the one who left.
    if isinstance(event, e.PlayerLeft):
        return Line(text=_("{command} is left without a commander", command=title), detail=_("What it has won stands."))
    return Line(text=_("{command} is back in the field", command=title))


class _Battle:
    """Narrates the events of one battle, looking up its town and commands only once."""

    def __init__(self, state: State, fight: e.Fight, viewer: Viewer) -> None:
        self.state, self.fight, self.viewer = state, fight, viewer
        self.town = state.town_name(fight.town)
        self.words = {"town": self.town} | {role: state.title(fight.commands[role], viewer.names) for role in ROLES}

    def who(self, role: Role | None) -> str:
        return self.words[role] if role else _("The umpire")

    def narrate(self, event: e.BattleEvent) -> Line | None:
        return self._arranging(event) or self._result(event) or self._awards(event) or self._pins(event)

    def _arranging(self, event: e.BattleEvent) -> Line | None:
        match event:
            case e.BattleBooked():
                text = {
                    "attack": _("{invader} attacks {pole} at {town}", **self.words),
                    "meeting": _("{invader} meets {pole} at {town}", **self.words),
                    "counter_attack": _("{pole} counter-attacks {invader} at {town}", **self.words),
                }[event.terms.kind]
                return Line(
                    text=text,
                    detail=_("Both players invade for the same side.") if event.terms.own_side else "",
                )
            case e.TermsRevised():
                return Line(text=_("The umpire changes the awards brought to {town}", town=self.town))
            case e.PartnersNamed() if event.partners:
                partners = listed(self.viewer.names[player].name for player in event.partners)
                return Line(
                    text=_("{command} is joined by {partners}", command=self.who(event.role), partners=partners)
                )
            case e.PartnersNamed():
                return Line(text=_("{command} fights without a partner", command=self.who(event.role)))
            case e.CancelAsked():
                return Line(
                    text=_(
                        "{command} asks to call off the battle at {town}",
                        command=self.who(event.role),
                        town=self.town,
                    )
                )
            case e.BattleKept():
                return Line(text=_("{who} keeps the battle at {town} on", who=self.who(event.role), town=self.town))
            case e.JumpOffWithdrawn():
                words = {**self.words, "town": self.state.town_name(event.town)}
                return Line(
                    text=_("The jump-off of {invader} at {town} is withdrawn", **words),
                    detail=_("His opponent entered it with their battle, which does not stand."),
                    news=True,
                )
            case e.BattleCancelled():
                why = why_called_off(event.by)
                return Line(text=_("The battle at {town} is called off", town=self.town), detail=why)
        return None

    def _result(self, event: e.BattleEvent) -> Line | None:
        match event:
            case e.ResultReported():
                amended = event.first and _("Corrected by the umpire to: {scores}", scores=self._scores(event.result))
                return Line(
                    text=_("{who} reports the result at {town}", who=self.who(event.role), town=self.town),
                    detail=sentences(self._scores(event.first or event.result), amended or ""),
                )
            case e.ResultStruckOut():
                text = _("A result at {town}, since struck out by the umpire", town=self.town)
                return Line(text=text, detail=self._scores(event.result))
            case e.ResultDisputed():
                text = _("{who} disputes the result at {town}", who=self.who(event.role), town=self.town)
                return Line(text=text, detail=event.reason)
            case e.ResultConfirmed(by="close"):
                return Line(text=_("The close confirms the undisputed result at {town}", town=self.town))
            case e.ResultConfirmed():
                who = self.who(event.by if event.by in ("invader", "pole") else None)
                return Line(text=_("{who} confirms the result at {town}", who=who, town=self.town))
            case e.BattleResolved():
                verdict = event.verdict
                detail = sentences(
                    f"{phrases.outcome(self.state, verdict.outcome)}, {phrases.scoreline(verdict)}.",
                    _("It was conceded.") if event.conceded else "",
                    phrases.stance_change(self.state, self.who("invader"), event.was, event.stance),
                )
                return Line(text=self._headline(event), detail=detail, news=True)
        return None

    def _scores(self, result: Result) -> str:
        score = scoring.verdict(self.state, result).score
        return _("{invader} {one:,}, {pole} {other:,}.", one=score.invader, other=score.pole, **self.words)

    def _headline(self, event: e.BattleResolved) -> str:
        if not event.verdict.counts:
            return _("{invader} and {pole} fight to a standstill at {town}", **self.words)
        return {
            ("invader", False): _("{invader} wins at {town}", **self.words),
            ("invader", True): _("{invader} holds {town} against {pole}", **self.words),
            ("pole", False): _("{pole} halts {invader} at {town}", **self.words),
            ("pole", True): _("{pole} throws {invader} back at {town}", **self.words),
        }[event.verdict.winner or "pole", event.counter_attack]

    def _awards(self, event: e.BattleEvent) -> Line | None:
        state = self.state
        thrown = _("Thrown at the table.") if isinstance(event, e.Rolled) and event.thrown else ""
        match event:
            case e.AwardWon():
                award = state.award[event.award.kind].name
                text = _(
                    "{command} rolls {value}: {award}",
                    command=self.who(event.role),
                    value=event.value,
                    award=award,
                )
                return Line(text=text, detail=thrown)
            case e.EspionageRolled():
                text = _(
                    "The spies of {command} roll {value}: {effect}",
                    command=self.who(event.role),
                    value=event.sabotage.roll,
                    effect=state.pack.effect[event.sabotage.effect].name,
                )
                return Line(text=text, detail=thrown)
            case e.AwardPlayed():
                award = state.award[event.award.kind].name
                return Line(
                    text=_(
                        "{command} plays {award} at {town}",
                        command=self.who(event.role),
                        award=award,
                        town=self.town,
                    )
                )
            case e.AwardsGone():
                words = {"command": self.who(event.role), "awards": phrases.awards(state, event.awards)}
                text = {
                    "spent": _("{command} has spent {awards}", **words),
                    "defeat": _("{command} loses {awards} with the battle", **words),
                    "morale": _("{command} loses {awards} to a failed morale check", **words),
                }[event.why]
                return Line(text=text)
        return None

    def _pins(self, event: e.BattleEvent) -> Line | None:
        state = self.state
        match event:
            case e.NegationChosen():
                if not seats.sees_negation_of(state, state.commands[self.fight.commands.invader], self.viewer):
                    return None
                if event.target is None:
                    return Line(text=_("{invader} means to keep {town}", **self.words), secret=True)
                text = _(
                    "{invader} means to negate {other}",
                    other=state.town_name(event.target.town),
                    **self.words,
                )
                return Line(text=text, secret=True)
            case e.SignpostsChanged():
                words = {"command": self.who(event.role), "town": state.town_name(event.target.town)}
                if event.town is None:
                    return Line(text=_("{command} leaves the pin on {town} alone", **words))
                other = state.town_name(event.town)
                return Line(text=_("{command} sends the enemy astray, from {town} to {other}", other=other, **words))
            case e.PinNegated():
                rival = state.title(event.target.commands.invader, self.viewer.names)
                other = state.town_name(event.target.town)
                text = _("{invader} negates {other}, won by {rival}", other=other, rival=rival, **self.words)
                return Line(
                    text=text,
                    detail=_("It gives up {town} to do so.", town=self.town) if event.gave_up else "",
                    news=True,
                )
            case e.PinPlaced():
                words = {**self.words, "town": state.town_name(event.pin.town)}
                retaken = event.pin.side == state.defender
                text = _("{pole} retakes {town}", **words) if retaken else _("{town} falls to {invader}", **words)
                astray = _("{effect} sent it astray from {town}.", effect=phrases.signposts(state), town=self.town)
                return Line(text=text, detail=astray if event.pin.town != self.fight.town else "", news=True)
        return None
