"""Rulings, in plain sentences."""

from scenarios.core.i18n import _
from scenarios.core.people import Names
from scenarios.core.presentation import Line
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.messages import ruling_events as e
from scenarios.pin_campaign.state import State


def narrate(state: State, event: e.Ruled, names: Names) -> Line:
    text, link = _told(state, event, names)
    if event.lapsed:
        text = _("{ruling} (lapsed after a correction)", ruling=text)
    return Line(text=text, detail=event.reason, link=link, news=not event.lapsed)


def _told(state: State, event: e.Ruled, names: Names) -> tuple[str, str]:
    if isinstance(event, e.PinRuled):
        return _of_pin(state, event, names), f"towns/{event.pin.town if event.pin else event.town}/"
    if isinstance(event, e.AwardAdded):
        return _("The umpire adds an award of his own: {award}", award=event.award.name), "rules/#own-awards"
    if isinstance(event, e.CommandRuled):
        return _of_command(state, event, state.title(event.command, names)), f"commands/{event.command}/"
    assert isinstance(event, e.AllowancesRuled)
    text = _(
        "The umpire sets the allowances at {town}: {one:,} points for {invader}, and {other:,} for {pole}",
        town=state.town_name(event.battle.town),
        one=event.allowances.invader,
        other=event.allowances.pole,
        invader=state.title(event.battle.commands.invader, names),
        pole=state.title(event.battle.commands.pole, names),
    )
    return text, f"battles/{event.battle.id}/"


def _of_pin(state: State, event: e.PinRuled, names: Names) -> str:
    was, now = (pin and phrases.holder(state, pin, names) for pin in (event.was, event.pin))
    words = {"town": state.town_name(event.town), "was": was, "now": now}
    if event.pin is None:
        return _("The umpire removes the pin of {was} from {town}", **words)
    if event.moved:
        return _("The umpire moves the pin of {was} from {town} to {to}", to=state.town_name(event.pin.town), **words)
    if was:
        return _("The umpire takes {town} from {was} and gives it to {now}", **words)
    return _("The umpire places a pin on {town} for {now}", **words)


def _of_command(state: State, event: e.CommandRuled, title: str) -> str:
    if isinstance(event, e.StanceRuled):
        stance = phrases.stance(state, event.stance)
        return _("The umpire sets the stance of {command} to {stance}", command=title, stance=stance)
    assert isinstance(event, e.AwardGranted | e.AwardWithdrawn)
    words = {"command": title, "award": state.award[event.award.kind].name}
    if isinstance(event, e.AwardGranted):
        return _("The umpire grants {award} to {command}", **words)
    return _("The umpire withdraws {award} from {command}", **words)
