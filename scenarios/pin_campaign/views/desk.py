"""What is outstanding in a pin campaign, each with its remedy."""

from collections.abc import Iterator

from scenarios.battles.desk import unsettled, waited_for, who_has_left
from scenarios.battles.phrases import link, sentences
from scenarios.core.club_night import Matter
from scenarios.core.i18n import _
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank
from scenarios.pin_campaign import phrases, rules
from scenarios.pin_campaign.lists import access
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.pack import ROLES
from scenarios.pin_campaign.play import closing, negation, rolling, signposts
from scenarios.pin_campaign.state import State
from scenarios.pin_campaign.views.wording import WORDING


def outstanding(state: State, viewer: Viewer) -> Iterator[Matter]:
    """Yield what is outstanding: first what only the umpire can settle, and last what the close would settle anyway."""
    if state.ended:
        return
    yield from unsettled(WORDING, state, viewer)
    yield from _approvals(state, viewer)
    yield from _dice(state, viewer)
    yield from _negations(state, viewer)
    yield from _signposts(state, viewer)


def _approvals(state: State, viewer: Viewer) -> Iterator[Matter]:
    for battle in state.tonight:
        for role in ROLES:
            if state.secret(battle, role).asks_approval and access.may_approve(state, battle, role, viewer):
                yield Matter(
                    kind="unapproved",
                    label=_("Unapproved"),
                    type="approve_list",
                    title=_("A list for your approval"),
                    detail=state.title(battle.terms.commands[role], viewer.names),
                    button=_("See the list"),
                    link=link(battle, f"list/?role={role}"),
                )


def _dice(state: State, viewer: Viewer) -> Iterator[Matter]:
    for roll in rolling.to_throw(state, viewer):
        battle, sides = state.battles[roll.battle], rolling.sides_of(state, roll)
        yield Matter(
            kind="unthrown",
            label=_("Unthrown"),
            type="enter_roll",
            title={
                "award": _("A d{sides} for an award", sides=sides),
                "espionage": _("A d{sides} for espionage", sides=sides),
                "intelligence": _("A d{sides} for intelligence", sides=sides),
            }[roll.purpose],
            detail=sentences(
                f"{phrases.battle(state, battle)}.",
                who_has_left(state, battle, viewer, roll.role),
                _("If the bound closes first, it carries over.")
                if closing.carries_over(state, roll, ending=state.is_last)
                else _("If the bound closes first, it goes unthrown."),
            ),
            waits_for=waited_for(state, battle, viewer, roll.role),
            button=_("Enter the roll"),
            link=link(battle),
            action={"type": "enter_roll", "key": roll.key},
            blank=Blank(field="value", least=0 if sides == 100 else 1, most=sides),
        )


def _negations(state: State, viewer: Viewer) -> Iterator[Matter]:
    """Yield the open choices to negate. A hidden one is listed whether or not it is made, so as not to reveal it."""
    known = negation.visible(state, viewer)
    for battle in negation.invaders_gains(state):
        if battle.id not in known and negation.rivals(state, battle):
            allowed = rules.allowed(state, a.Negate(battle=battle.id), viewer)
            yield Matter(
                kind="unchosen",
                label=_("Open choice"),
                type="negate",
                title=_("Keep {town}, or negate a rival's pin?", town=state.town_name(battle.terms.town)),
                detail=_("With no choice, the pin is kept.")
                if allowed
                else _("Whether he has chosen is hidden from you. With no choice, the pin is kept."),
                waits_for=waited_for(state, battle, viewer, "invader"),
                button=_("Choose for him") if allowed else "",
                link=link(battle, "#pin"),
            )


def _signposts(state: State, viewer: Viewer) -> Iterator[Matter]:
    for chance in signposts.chances(state):
        if chance.towns and not signposts.chosen(state, chance.battle.id, chance.role):
            choice = a.ChangeSignposts(battle=chance.battle.id, target=chance.target.id)
            yield Matter(
                kind="unchosen",
                label=_("Open choice"),
                type="change_signposts",
                title=_("Send the enemy astray from {town}", town=state.town_name(chance.target.terms.town)),
                detail=_("With no choice, the pin stays."),
                waits_for=waited_for(state, chance.battle, viewer, chance.role),
                button=_("Choose for him") if rules.allowed(state, choice, viewer) else "",
                link=link(chance.battle, "#signposts"),
            )
