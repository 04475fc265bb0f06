"""The gazette of a closed bound. It is worked out from the states around that bound, so it follows any correction."""

from collections import Counter
from typing import Any

from scenarios.battles.chronicle import TOLD_ELSEWHERE, fought_in
from scenarios.battles.phrases import sentences
from scenarios.common.places import viewer_at_close
from scenarios.core.i18n import _, listed, ngettext
from scenarios.core.maps import Mark, Situation
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.pack import attacker_in
from scenarios.pin_campaign.pages.standings import front, ranked
from scenarios.pin_campaign.play import ranking
from scenarios.pin_campaign.state import Pin, State
from scenarios.pin_campaign.views import campaign_view
from scenarios.pin_campaign.views.battle_view import BattleView, stored_battle_view

RANKS = ("capital", "city", "town")


def _new_pins(before: State, after: State) -> list[Pin]:
    """Return the pins on towns that changed hands, the most important first."""
    held = {pin.town: pin.side for pin in before.pins.values()}
    pins = [pin for pin in after.pins.values() if pin.side != held.get(pin.town, after.defender)]
    return sorted(pins, key=lambda pin: (pin.jump_off, RANKS.index(after.board.town[pin.town].rank)))


def _title(before: State, after: State) -> str:
    if after.ending:
        return phrases.ending(after, after.ending)[0]
    pins, fought = _new_pins(before, after), [battle for battle in after.tonight if battle.verdict]
    if pins and not pins[0].jump_off:
        words = {"town": after.town_name(pins[0].town), "people": after.pack.side[pins[0].side].people}
        if pins[0].side == after.defender:
            return _("The {people} retake {town}", **words)
        return _("{town} falls to the {people}", **words)
    if fought:
        return _("The front holds at {town}", town=after.town_name(fought[0].terms.town))
    return _("The frontier is crossed") if pins else _("A lull along the front")


def headline(before: State, after: State, names: Names) -> tuple[str, str]:
    fought = sum(bool(battle.verdict) for battle in after.tonight)
    won = Counter(pin.side for pin in _new_pins(before, after) if not pin.jump_off)
    gains = listed(
        ngettext("the {people} win back a town", "the {people} win back {n} towns", won[id], people=side.people)
        if id == after.defender
        else ngettext("the {people} take a town", "the {people} take {n} towns", won[id], people=side.people)
        for id, side in after.pack.side.items()
        if won[id]
    )
    gains = gains or _("no town is won")
    summary = ngettext("In one battle, {gains}.", "In {n} battles, {gains}.", fought, gains=gains)
    held = phrases.ending(after, after.ending)[1] if after.ending else ""
    return _title(before, after), sentences(summary if fought else _("No battle was fought."), held)


def gazette(ask: Ask[State], before: State, after: State) -> Context:
    viewer = ask.viewer
    battles = fought_in(ask, after.bound, stored_battle_view)
    was = {share["side"].id: share["towns"] for share in front(before)}
    named = {each.town for each in battles} | {pin.town for pin in _new_pins(before, after)}
    named |= {town.id for town in after.board.towns if town.rank == "capital"}
    return {
        "situation": _with_battlefields(campaign_view.situation(after, viewer), battles),
        "in_the_news": sorted(named),
        "front": [share | {"gain": share["towns"] - was[share["side"].id]} for share in front(after)],
        "cities": ranking.cities_kept(after),
        "told_elsewhere": TOLD_ELSEWHERE,
        "stances": _stance_changes(before, after, viewer),
        "battles": battles,
        "carried": [phrases.battle(after, battle) for battle in after.tonight if battle.unfinished],
        "awards": [
            {"roll": roll, "award": award, "seat": battle.seats[battle.winner], "town": battle.town_name}
            for battle in battles
            if battle.winner
            for roll, award in zip(battle.rolls, battle.won, strict=True)
        ],
        "defender": after.pack.defender,
        "invaders": _places(before, after, viewer, invaders=True),
        "defenders": _places(before, after, viewer, invaders=False),
    }


def _with_battlefields(situation: Situation, battles: list[BattleView]) -> Situation:
    """Return the situation with crossed swords where this bound was fought, and not where the next will be."""
    marks = (Mark(town=each.town, side=each.seats[attacker_in(each.kind)].side, label=each.title) for each in battles)
    return situation.but(battles=tuple(marks))


def _stance_changes(before: State, after: State, viewer: Viewer) -> list[str]:
    changes = (
        phrases.stance_change(after, after.title(id, viewer.names), was, command.stance)
        for id, command in after.commands.items()
        if command.stance and (was := before.commands[id].stance if id in before.commands else "blitzkrieg")
    )
    return [change for change in changes if change]


def _places(before: State, after: State, viewer: Viewer, *, invaders: bool) -> list[dict[str, Any]]:
    was, viewer = ranking.ranks(before), viewer_at_close(viewer, after)
    return [
        {"command": command, "risen": was.get(command.id, command.place) - command.place}
        for command in ranked(after, viewer, invaders=invaders)
    ]
