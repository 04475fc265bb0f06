"""Which of Groza's entries can be corrected, and what follows. The sequence of play never changes."""

from collections.abc import Iterator

from scenarios.board_games.groza import actions as a
from scenarios.board_games.groza import events as e
from scenarios.board_games.groza import forgotten, turns
from scenarios.board_games.groza import records as r
from scenarios.board_games.groza.amounts import res
from scenarios.board_games.groza.play import (
    holding_box,
    occupation,
    play_aid,
    railways,
    replacements,
    scoring,
    sequence,
)
from scenarios.board_games.groza.registers import REGISTERS
from scenarios.board_games.groza.state import State
from scenarios.board_games.shared.corrections.figures import Figures, choice, number, text, translated, yes_or_no
from scenarios.board_games.shared.corrections.hooks import CorrectionHooks, Disclosure, EntryKind, Fact, Subject, about
from scenarios.board_games.shared.corrections.messages import EntryCorrected
from scenarios.core.contract import FoldedLedger
from scenarios.core.i18n import _, gettext_noop, listed
from scenarios.core.messages import Action, Events
from scenarios.core.people import Viewer

RAIL_RATE = "figures.soviet_rail_rate"
BORDERS = {
    "screened": gettext_noop("A unit or ZOC in every hex"),
    "gap": gettext_noop("Some units, but a gap"),
    "unwatched": gettext_noop("No unit adjoins it"),
}
HUNGARY = {
    "neutral": gettext_noop("neutral"),
    "joined": gettext_noop("with the Axis"),
    "mobilized": gettext_noop("mobilized"),
}


def _counts(state: State, action: a.WorkOnGrozaSetup) -> Figures:
    for item in state.pack.items_of(state.now.step):
        if item.allowance:
            yield number(f"counts.{item.id}", item.item, _("not counted"))


def _operation(state: State, action: a.PlanGrozaOperation) -> Figures:
    yield text("target", _("Target"))
    yield text("forces", _("Forces"), _("not given"))


def _opening(state: State, action: a.OpenGrozaTurn) -> Figures:
    for city in occupation.to_check(state):
        yield choice(f"garrisons.{city.id}", _("Garrison of {city}", city=city.name), translated(occupation.GARRISONS))
    if sequence.asks_about_hungary(state):
        yield choice("hungarian_border", _("The Soviets on the Hungarian border"), translated(BORDERS))
    if sequence.asks_about_ploesti(state):
        yield yes_or_no("ploesti_supplied", _("Ploesti is in Soviet supply"))
    if state.bound != turns.JUL_I:
        yield text("weather", _("Weather"), _("not entered"))


def _fit_opening(state: State, action: a.OpenGrozaTurn, first: Events) -> Action:
    """Fit a garrison check to the cities now held. A city that nobody checked at the time costs no point."""
    cities = occupation.to_check(state)
    return action.but(garrisons={city.id: action.garrisons.get(city.id, "garrisoned") for city in cities})


def _move(state: State, action: a.MoveByGrozaRail) -> Figures:
    yield text("res", _("REs moved"))
    if action.net != "soviet":
        nets: dict[str, str] = {net: _(railways.NET_NAMES[net]) for net in railways.NETS["axis"]}
        yield choice("net", _("Net"), {**nets, "both": _("Both")})


def _purchase(state: State, action: a.BuyGrozaRail) -> Figures:
    yield number("points", _("Resource points spent"))
    if action.net != "soviet":
        yield choice("net", _("Net"), {str(net): _(railways.NET_NAMES[net]) for net in railways.NETS["axis"]})


def _fit_purchase(state: State, action: a.BuyGrozaRail, first: Events) -> Action | None:
    return action if railways.rate(state, railways.owner(action.net)) else None


def _box(state: State, action: a.CountGrozaBox) -> Figures:
    yield text("total", _("REs in the Box"))
    yield text("mountain", _("Mountain REs among them"))


def _traffic(state: State, action: a.BoxTraffic) -> Figures:
    yield text("other", _("REs that are not mountain units"))
    yield text("mountain", _("Mountain REs"))


def _fit_departure(state: State, action: a.LeaveGrozaBox, first: Events) -> Action | None:
    """Keep a departure even if it breaks the garrison, but drop it if the units were never there."""
    after = state.box and holding_box.changed(state.box, -action.other, -action.mountain)
    return action if after and 0 <= after.mountain <= after.total else None


def _capture(state: State, action: a.TakeGrozaCity) -> Figures:
    yield text("name", _("City"))
    yield choice("size", _("Size"), translated(occupation.SIZES))


def _city(state: State, action: a.TakeGrozaCity) -> list[Subject]:
    held = occupation.held_as(state, action.name)
    return [Subject(("city", held.id if held else occupation.city_id(action.name)), ["size"])]


def _rate(state: State, action: a.EnterGrozaFigures) -> list[Subject]:
    """Return the rail rate as a subject. The other figures are stocks and rates that change as the game goes on."""
    return [Subject("rail rate", [RAIL_RATE])] if action.figures.soviet_rail_rate else []


def _rate_again(state: State, action: a.EnterGrozaFigures) -> dict[str, int]:
    rate = action.figures.soviet_rail_rate
    return {RAIL_RATE: rate} if rate else {}


def _loss(state: State, action: a.LoseGrozaCity) -> Figures:
    yield choice("city", _("City"), {key: city.name for key, city in state.cities.items()})


def _chart_figures(state: State, action: a.EnterGrozaFigures) -> Figures:
    for name, label in play_aid.figure_names().items():
        yield number(f"figures.{name}", label, _("not entered"))


def _chart_row(state: State, action: a.ScoreGrozaChart) -> Figures:
    yield choice("side", _("Side"), translated(turns.SIDES))
    yield text("name", _("What it is for"))
    yield number("points", _("Points for each"))
    yield number("count", _("How many"))


def _levels(state: State, action: a.EnterGrozaLevels) -> Figures:
    for at in range(min(len(action.levels) + 1, a.MOST_LEVELS)):
        yield text(f"levels.{at}.name", _("Level {n}", n=at + 1), _("none"))
        yield text(f"levels.{at}.least", _("Lowest difference for level {n}", n=at + 1), _("none"))


def _panzers(state: State, action: Action) -> Figures:
    yield number("divisions", _("Panzer divisions in the pool"))


def _fit_reveal(state: State, action: a.RevealGrozaPlan, first: Events) -> Action | None:
    return action if first == (e.PlanRevealed(slot=action.plan, plan=state.plans[action.plan]),) else None


def _discloses(state: State, event: EntryCorrected, viewer: Viewer) -> Disclosure:
    """Hide a plan's correction from anyone who may not know the plan. The Axis is not told how many there are."""
    typed = event.action
    plan = r.GrozaPlan(
        kind=typed.get("kind", "spetsnaz"),
        target=typed.get("target") or typed["district"],
        forces=typed.get("forces") or typed.get("unit", ""),
    )
    known = state.secrets_are_out or state.shows_plans_to(viewer) or plan in state.revealed
    return "everything" if known else "nothing"


def _facts(folded: FoldedLedger[State]) -> Iterator[Fact]:
    state, score = folded.state, scoring.score(folded.state)
    for bound, then in {**folded.closed, state.bound: state}.items():
        yield Fact(_("the Axis award for short garrisons"), state.garrison_points.get(bound), bound)
        for net, name in railways.NET_NAMES.items():
            yield Fact(_("the rail left ({net})", net=_(name)), res(railways.left(then.rail, net)), bound)
        hungarian = state.allied_rps.get(bound, {}).get("hungary")
        yield Fact(_("the infantry RP total of {ally}", ally=_(replacements.ALLIES["hungary"])), hungarian, bound)
    yield Fact(_("the Holding Box"), state.box and res(state.box.total))
    yield Fact(_("its mountain strength"), state.box and res(state.box.mountain))
    for side, name in turns.SIDES.items():
        yield Fact(_("the {side} stock of resource points", side=_(name)), state.figures.resource_points(side))
    yield Fact(_("the list of Soviet-held cities"), listed(city.name for city in state.cities.values()) or None)
    yield Fact(_("Hungary"), _(HUNGARY[state.hungary]))
    yield Fact(_("the weather"), state.weather or _("Clear"))
    yield Fact(_("the Axis score"), score.axis)
    yield Fact(_("the Soviet score"), score.soviet)
    yield Fact(_("the verdict") if state.ended else _("the level so far"), f"“{scoring.verdict(score)}”")


GROZA_CORRECTIONS = CorrectionHooks[State](
    kinds={
        a.WorkOnGrozaSetup: EntryKind(_counts),
        a.PlanGrozaOperation: EntryKind(_operation, secret="soviet"),
        a.NameGrozaSpetsnaz: EntryKind(lambda state, action: [text("unit", _("Regiment"))], secret="soviet"),
        a.DropGrozaPlan: EntryKind(secret="soviet"),
        a.RevealGrozaPlan: EntryKind(fit=_fit_reveal, needed=True),
        a.OpenGrozaTurn: EntryKind(_opening, _fit_opening),
        a.MoveByGrozaRail: EntryKind(_move, voidable=True),
        a.BuyGrozaRail: EntryKind(_purchase, _fit_purchase, voidable=True),
        a.CountGrozaBox: EntryKind(_box, voidable=True),
        a.ReinforceGrozaBox: EntryKind(_traffic, voidable=True),
        a.LeaveGrozaBox: EntryKind(_traffic, _fit_departure, voidable=True),
        a.TakeGrozaCity: EntryKind(
            _capture,
            voidable=True,
            subjects=_city,
            restates=lambda state, action: {"size": action.size} if occupation.held_as(state, action.name) else {},
        ),
        a.LoseGrozaCity: EntryKind(
            _loss,
            lambda state, action, first: action if occupation.city_id(action.city) in state.cities else None,
            voidable=True,
        ),
        a.ReportGrozaIncursion: EntryKind(
            lambda state, action: [choice("into", _("What happened"), translated(occupation.INCURSIONS))],
            lambda state, action, first: action if action.into in occupation.open_incursions(state) else None,
            voidable=True,
        ),
        a.EnterGrozaFigures: EntryKind(_chart_figures, voidable=True, subjects=_rate, restates=_rate_again),
        a.EnterGrozaNote: EntryKind(lambda state, action: [text("text", _("Text"), _("erased"))], voidable=True),
        a.ScoreGrozaChart: EntryKind(_chart_row, voidable=True),
        a.EnterGrozaLevels: EntryKind(_levels, voidable=True),
        a.CountGrozaPanzers: EntryKind(_panzers, subjects=about("panzers")),
        a.CountGrozaPool: EntryKind(_panzers, voidable=True),
        a.EndGroza: EntryKind(),
    },
    facts=_facts,
    moment=forgotten.moment,
    addable=forgotten.addable,
    as_seen=("at", "difference"),
    keeps_secrets=lambda state: state.rules.secret_plans,
    discloses=_discloses,
    registers=REGISTERS,
)
