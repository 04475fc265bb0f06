"""What a ruling would do, told before it is made. It says nothing of any list, which may be secret."""

from collections.abc import Iterator
from functools import reduce

from scenarios.core.i18n import _, ngettext
from scenarios.core.people import Names, Viewer
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.messages import ruling_events as e
from scenarios.pin_campaign.messages.events import TermsRevised
from scenarios.pin_campaign.messages.ruling_actions import Ruling
from scenarios.pin_campaign.play import booking, ground, ranking, stance
from scenarios.pin_campaign.rulings import deciding, narrate
from scenarios.pin_campaign.state import State


def preview(state: State, action: Ruling, viewer: Viewer) -> Iterator[str]:
    events, names = deciding.events_of(state, action, viewer), viewer.names
    ruled, after = events[-1], reduce(apply, events, state)
    assert isinstance(ruled, e.Ruled)
    yield f"{narrate.narrate(state, ruled, names).text}."
    match ruled:
        case e.PinRuled():
            yield from _of_pins(state, after, names)
        case e.StanceRuled():
            yield from _of_stance(after, ruled, names)
        case e.AwardAdded():
            yield f"{ruled.award.text} {phrases.lifetime(ruled.award.lasts)}"
            yield _("No roll gives it. You can then grant it to any command, as often as you like.")
        case e.AwardGranted():
            yield _("It can be brought to battles that are booked from now on.")
        case e.AllowancesRuled():
            yield _("Both lists are judged again at once. Whoever is over is told, and can mend his.")
    for event in events:
        if isinstance(event, TermsRevised):
            was = state.battles[event.battle.id]
            yield from phrases.revised_terms(state, was, was.but(terms=event.terms), names)


def _of_pins(before: State, after: State, names: Names) -> Iterator[str]:
    had = ranking.pin_counts(before)
    for side, count in ranking.pin_counts(after).items():
        if count != had[side]:
            yield ngettext(
                "The {people} have {n} pin, not {was}.",
                "The {people} have {n} pins, not {was}.",
                count,
                people=after.pack.side[side].people,
                was=had[side],
            )
    for command in after.commands.values():
        tip, title = ground.spearhead(after, command), after.title(command.id, names)
        if command.stance and tip != ground.spearhead(before, command):
            if tip:
                yield _("The spearhead of {command} is at {town}.", command=title, town=after.town_name(tip))
            else:
                yield _("{command} has no pin left.", command=title)


def _of_stance(after: State, ruled: e.StanceRuled, names: Names) -> Iterator[str]:
    command = after.commands[ruled.command]
    battle = booking.battle_of(after, command)
    if battle and battle.unfinished:
        yield _(
            "The battle at {town} keeps its terms, and its result moves the stance on from there.",
            town=after.town_name(battle.terms.town),
        )
    else:
        title, kind = after.title(command.id, names), phrases.kind(stance.kinds(after, command)[0])
        yield _("The next battle of {command} is this kind: {kind}.", command=title, kind=kind)
