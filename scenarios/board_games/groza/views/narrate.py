"""Each event as a line of history."""

from collections.abc import Mapping

from scenarios.board_games.groza import events as e
from scenarios.board_games.groza import records as r
from scenarios.board_games.groza import turns
from scenarios.board_games.groza.amounts import res, shown
from scenarios.board_games.groza.play import occupation, plans, play_aid, railways, replacements, scoring
from scenarios.board_games.groza.state import State
from scenarios.board_games.shared import seating
from scenarios.core.i18n import _, gettext_noop, listed, ngettext
from scenarios.core.messages import Event
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line


def narrate(state: State, event: Event, viewer: Viewer) -> Line | None:
    match event:
        case seating.PlayerSeated():
            return seating.narrate(state, event, viewer)
        case e.PlanMade() | e.PlanDropped():
            return _secret(state, event) if state.shows_plans_to(viewer) else None
        case e.PlanRevealed():
            return Line(text=plans.title(event.plan), detail=event.plan.forces, news=True)
        case e.RailEntered():
            return _rail(event)
        case e.BoxEntered():
            return _box(event.line)
    return _progress(state, event) or _front(event) or _charts(event)


def _secret(state: State, event: e.PlanMade | e.PlanDropped) -> Line:
    text = gettext_noop("Recorded: {plan}") if isinstance(event, e.PlanMade) else gettext_noop("Struck out: {plan}")
    return Line(text=_(text, plan=plans.title(event.plan)), detail=event.plan.forces, secret=state.rules.secret_plans)


def _progress(state: State, event: Event) -> Line | None:
    match event:
        case e.StepSaved():
            return Line(
                text=_("Progress on step {step} is saved", step=event.step), detail=_counts(state, event.counts)
            )
        case e.StepFinished():
            step = turns.MOMENTS[event.at].step or 0
            text = _("Step {step} is done: {title}", step=step, title=_(turns.STEPS[step][1]))
            return Line(text=text, detail=_counts(state, event.counts))
        case e.TurnOpened():
            return _opened(event)
        case e.TurnEnded():
            return Line(text=_("{turn} ends", turn=turns.MOMENTS[event.at].player_turn))
        case e.GameEnded():
            text = _("The verdict: {level}", level=scoring.verdict(event.score))
            return Line(text=text, detail=scoring.working(event.score), news=True)
    return None


def _counts(state: State, counts: Mapping[str, int]) -> str:
    items = (item for item in state.pack.setup if item.id in counts)
    return " ".join(
        _("{item}: {n} of {most}.", item=item.item, n=counts[item.id], most=item.allowance) for item in items
    )


def _opened(event: e.TurnOpened) -> Line:
    details = (
        _("Weather: {weather}.", weather=event.weather) if event.weather else "",
        replacements.allied_in_words(event.allied_rps),
        _("Warning: the Soviet screen on the Hungarian border has a gap.") if event.border_gap else "",
    )
    return Line(
        text=_("{turn} begins", turn=turns.MOMENTS[event.at].player_turn), detail=" ".join(filter(None, details))
    )


def _rail(event: e.RailEntered) -> Line:
    line, side = event.line, _(turns.SIDES[event.side])
    amount = res(abs(next(iter(line.change.values()))))
    nets = listed(_(railways.NET_NAMES[net]) for net in line.change) if event.side == "axis" else ""
    if line.what == "bought":
        cost = ngettext("{n} resource point", "{n} resource points", line.points)
        return Line(text=_("{side} rail: {amount} more, for {cost}", side=side, amount=amount, cost=cost), detail=nets)
    return Line(text=_("{side} rail: {amount} moved", side=side, amount=amount), detail=nets)


def _box(line: r.GrozaBoxLine) -> Line:
    texts = {
        "counted": _("The Holding Box is counted"),
        "arrived": _("Into the Holding Box: {amount}", amount=res(line.change or 0)),
        "left": _("Out of the Holding Box: {amount}", amount=res(-(line.change or 0))),
    }
    detail = _(
        "It holds {total}, {mountain} of them mountain.",
        total=res(line.after.total),
        mountain=shown(line.after.mountain),
    )
    return Line(text=texts[line.what], detail=detail)


def _front(event: Event) -> Line | None:
    match event:
        case e.CityTaken():
            text = (
                gettext_noop("The size of {city} is put right")
                if event.corrected
                else gettext_noop("The Soviets take {city}")
            )
            return Line(
                text=_(text, city=event.city.name),
                detail=_(occupation.SIZES[event.city.size]),
                news=not event.corrected,
            )
        case e.CityLost():
            return Line(text=_("The Axis retakes {city}", city=event.city.name), news=True)
        case e.GarrisonsChecked():
            return _garrisons(event)
        case e.PloestiDamaged():
            return Line(text=_("Ploesti is held in supply: +{points} Soviet VP", points=event.points), news=True)
        case e.ReservesReleased(by="slovakia"):
            return Line(text=_("The Soviets enter Slovakia, and the Slovak reserves are released"), news=True)
        case e.ReservesReleased():
            return Line(text=_("The Soviets enter Greater Germany, and the German reserves are released"), news=True)
        case e.HungaryChanged():
            return Line(text=_hungary(event), news=True)
    return None


def _garrisons(event: e.GarrisonsChecked) -> Line:
    outcome = _("+{points} Axis VP", points=event.points) if event.points else _("no city is short")
    found = (f"{city.name}: {_(occupation.GARRISONS[city.garrison or 'garrisoned'])}." for city in event.cities)
    text = _("Garrison check, {turn}: {outcome}", turn=turns.turn_name(event.bound), outcome=outcome)
    return Line(text=text, detail=" ".join(found), news=bool(event.points))


def _hungary(event: e.HungaryChanged) -> str:
    if event.now == "joined":
        return _("Hungary is unwatched, and joins the Axis with the forces in play")
    if event.was == "joined":
        return _("Hungary is invaded, and mobilizes")
    return _("Hungary is invaded: it joins the Axis and mobilizes")


def _charts(event: Event) -> Line | None:
    match event:
        case e.FiguresEntered():
            names = play_aid.figure_names()
            detail = " ".join(f"{names[name]}: {value}." for name, value in event.figures.items())
            return Line(text=_("Figures from the charts are entered"), detail=detail)
        case e.NoteEntered():
            text = gettext_noop("Entered: {about}") if event.text else gettext_noop("Erased: {about}")
            return Line(text=_(text, about=play_aid.subjects()[event.about]), detail=event.text or "", link="charts/")
        case e.ChartScored(row=row):
            text = _(
                "{side} chart VP: {total} for {name}", side=_(turns.SIDES[row.side]), total=row.total, name=row.name
            )
            return Line(text=text, link="score/")
        case e.LevelsEntered():
            detail = ", ".join(level.name for level in event.levels) or _("It is empty.")
            return Line(text=_("The Victory Level Table is entered"), detail=detail, link="score/")
        case e.PoolCounted():
            return Line(text=_("Panzer divisions in the pool now: {n}", n=event.divisions), link="end/")
        case e.PanzersCounted():
            return Line(text=_("Panzer divisions in the pool: {n}", n=event.divisions))
    return None
