"""The history, in plain sentences."""

from scenarios.battles.night import night_booked
from scenarios.battles.phrases import sentences, why_called_off
from scenarios.conquest import phrases
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import lists, standings
from scenarios.conquest.state import ROLES, Role, State, enemy_of, of_player, of_side
from scenarios.conquest.views import challenges
from scenarios.core.i18n import _, capital, listed, ngettext
from scenarios.core.messages import Event
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Line

MOST_SCORES = 6


def narrate(state: State, event: Event, viewer: Viewer) -> Line | None:
    names = viewer.names
    match event:
        case e.BattleEvent():
            line = _arranging(state, event, viewer) or _result(state, event, names)
            return line and line.but(link=f"battles/{event.battle.id}/")
        case e.ChallengeEvent():
            return challenges.narrate(state, event, names)
        case e.PlayerEvent():
            return _of_player(state, event, names).but(link=phrases.owner_link(state, of_player(event.player)))
        case e.Ruled():
            return _ruled(state, event, names).but(news=True)
    line = _counted(state, event, names) if isinstance(event, e.CounterChanged) else None
    line = line or _gained(state, event, names) or _of_round(state, event, names)
    # Dice that were thrown at the table lead to where the umpire can correct them.
    thrown = [throw.key for throw in e.throws_in(event) if throw.thrown]
    return line.but(link=f"throws/?key={thrown[0]}") if line and thrown else line


def _of_player(state: State, event: e.PlayerEvent, names: Names) -> Line:
    words = {"name": names[event.player].name, "side": phrases.side(state, event.side, names)}
    if isinstance(event, e.PlayerLeft):
        return Line(text=_("{name} leaves the campaign", **words), detail=_("What has been won stands."))
    if isinstance(event, e.PlayerReturned):
        return Line(text=_("{name} is back in the field", **words))
    if isinstance(event, e.SideChanged):
        return Line(text=_("{name} goes over to {side}", **words), news=True)
    return Line(text=_("{name} joins the campaign", **words) if state.pack.solo else _("{name} joins {side}", **words))


def _who(event: e.BattleEvent, role: Role | None, names: Names) -> str:
    return names[event.battle.players[role][0]].name if role else _("The umpire")


def _arranging(state: State, event: e.BattleEvent, viewer: Viewer) -> Line | None:
    names, fight = viewer.names, event.battle
    name = state.battle_name(fight)
    match event:
        case e.BattleBooked():
            words = {"versus": phrases.versus(fight, names), "place": fight.place and phrases.place(state, fight.place)}
            text = _("Booked: {versus}, for {place}", **words) if fight.place else _("Booked: {versus}", **words)
            one, other = (event.seats[role].allowance for role in ROLES)
            standing_in = (
                _("{name} stands in for {side}.", name=names[each].name, side=phrases.side(state, seat.side, names))
                for seat in event.seats.values()
                for each in seat.stand_ins
            )
            points = _("{one:,} points against {other:,}.", one=one, other=other)
            return Line(text=text, detail=sentences(points, *standing_in))
        case e.ListSaved() if lists.sees(state, fight.players[event.role], viewer):
            text = _("The list of {name} for {battle} is saved", name=_who(event, event.role, names), battle=name)
            return Line(text=text, detail=_("{points:,} points.", points=event.force.total), secret=True)
        case e.CancelAsked():
            return Line(text=_("{name} asks to call off {battle}", name=_who(event, event.role, names), battle=name))
        case e.BattleKept():
            return Line(text=_("{name} keeps {battle} on", name=_who(event, event.role, names), battle=name))
        case e.PartnersSeated():
            leader, *partners = event.seat.players
            words = {"name": names[leader].name, "who": phrases.people(partners, names), "battle": name}
            if partners:
                return Line(text=_("{name} shares his seat with {who} in {battle}", **words))
            return Line(text=_("{name} no longer has a partner in {battle}", **words))
        case e.BattleCancelled():
            return Line(text=_("{battle} is called off", battle=capital(name)), detail=why_called_off(event.by))
    return None


def _result(state: State, event: e.BattleEvent, names: Names) -> Line | None:
    fight, name = event.battle, state.battle_name(event.battle)
    match event:
        case e.ResultReported():
            told, now = (
                phrases.result(state, fight, each, names) for each in (event.first or event.result, event.result)
            )
            amended = _("Corrected by the umpire to: {result}.", result=now) if event.first else ""
            text = _("{name} reports the result of {battle}", name=_who(event, event.role, names), battle=name)
            return Line(text=text, detail=sentences(f"{told}.", amended))
        case e.ResultStruckOut():
            text = _("A result of {battle}, since struck out by the umpire", battle=name)
            return Line(text=text, detail=f"{phrases.result(state, fight, event.result, names)}.")
        case e.ResultDisputed():
            text = _("{name} disputes the result of {battle}", name=_who(event, event.role, names), battle=name)
            return Line(text=text, detail=event.reason)
        case e.ResultConfirmed(by="close"):
            return Line(text=_("The close confirms the undisputed result of {battle}", battle=name))
        case e.ResultConfirmed():
            who = _who(event, event.by if event.by in ("attacker", "defender") else None, names)
            return Line(text=_("{name} confirms the result of {battle}", name=who, battle=name))
        case e.BattleResolved():
            return Line(text=_headline(state, event, names), detail=outcome(state, event, names), news=True)
    return None


def _headline(state: State, event: e.BattleResolved, names: Names) -> str:
    fight, first = event.battle, event.result.winner or "attacker"
    winners = fight.players[first]
    words = {"one": phrases.people(winners, names), "other": phrases.people(fight.players[enemy_of(first)], names)}
    if event.result.winner:
        text = ngettext("{one} beats {other}", "{one} beat {other}", len(winners), **words)
    else:
        text = ngettext("{one} draws with {other}", "{one} draw with {other}", len(winners), **words)
    return _("{headline} at {place}", headline=text, place=phrases.place(state, fight.place)) if fight.place else text


def outcome(state: State, event: e.BattleResolved, names: Names) -> str:
    """Return a result's grade and tallies, what becomes of its stake, and who goes unrewarded."""
    grade, place = phrases.grade(state, event.result), event.battle.place
    words = {"place": place and phrases.place(state, place), "side": phrases.side(state, event.taken_by, names)}
    stake = (
        _("{place} will go to {side} at the close.", **words)
        if event.taken_by
        else _("{place} will not change hands.", **words)
    )
    who = phrases.people(event.unrewarded, names)
    unrewarded = _("No more rewards in this {round} for {who}.", round=state.bound_word, who=who)
    tallies = phrases.tallies(state, event.battle, event.result, names)
    return sentences(grade and f"{grade}.", tallies, stake if place else "", unrewarded if event.unrewarded else "")


def _counted(state: State, event: e.CounterChanged, names: Names) -> Line:
    who, counter = phrases.owner(state, event.owner, names, title=True), state.pack.counter[event.counter]
    text = _("{who}: {by} {counter}", who=who, by=phrases.signed(event.by), counter=counter.called(event.by))
    link = f"battles/{event.battle.id}/" if event.battle else phrases.owner_link(state, event.owner)
    return Line(text=text, detail=_why(state, event), link=link, news=event.why == "ruling")


def _why(state: State, event: e.CounterChanged) -> str:
    battle = state.battle_name(event.battle) if event.battle else ""
    if event.why == "income":
        each = ", ".join(_income(state, income) for income in event.incomes)
        return _("Income for {round} {n}: {each}.", round=state.bound_word, n=event.bound, each=each)
    if event.why == "result":
        return {
            "win": _("For winning {battle}.", battle=battle),
            "draw": _("For drawing {battle}.", battle=battle),
            "loss": _("For fighting {battle}.", battle=battle),
        }[event.about]
    if event.why == "start":
        return _("To start with.")
    if event.why == "ruling":
        return _("The umpire's ruling: {reason}", reason=event.about)
    return _("{what}, in {battle}.", what=capital(event.about), battle=battle) if battle else f"{event.about}."


def _income(state: State, income: e.Income) -> str:
    told = f"{phrases.place(state, income.place)} {phrases.figure(income.amount)}"
    return f"{told} ({phrases.throw(income.throw.but(dice=income.formula))})" if income.throw else told


def _gained(state: State, event: Event, names: Names) -> Line | None:
    match event:
        case e.PlacesDealt():
            places, side = listed(phrases.place(state, each) for each in event.places), event.side
            text = _("Dealt to {side}: {places}", side=phrases.side(state, side, names), places=places)
            return Line(text=text, link=phrases.owner_link(state, of_side(side)))
        case e.DeckAdded():
            return Line(text=_("Another copy of the {places} is shuffled in", places=state.pack.words.places))
        case e.BonusGained():
            bonus, who = event.bonus, phrases.owner(state, event.bonus.owner, names, title=True)
            link = phrases.owner_link(state, bonus.owner)
            return Line(text=f"{who}: {phrases.bonus(bonus)}", detail=f"{bonus.name}.", link=link)
        case e.KindChanged():
            words = {"place": phrases.place(state, event.place), "kind": state.pack.kind[event.kind].name}
            text = _("{place} turned into {kind}", **words)
            return Line(text=text, detail=f"{event.about}.", link=f"places/{event.place}/", news=True)
        case e.Bought():
            text = _("{name} buys {what}", name=names[event.player].name, what=event.name)
            return Line(text=text, detail=event.text, link="purchases/", news=True)
        case e.TableCalled():
            return Line(text=_("The umpire calls for a roll on {table}", table=state.pack.table[event.table].name))
        case e.TableRolled():
            return _rolled(state, event, names)
    return None


def _rolled(state: State, event: e.TableRolled, names: Names) -> Line:
    roll, fight = event.roll, event.battle
    who = state.battle_name(fight) if fight and not roll.role else phrases.recipients(state, event.to, names)
    words = {"table": state.pack.table[roll.table].name, "who": who, "throw": phrases.throw(roll.throw)}
    detail = sentences(roll.text, _("Thrown at the table.") if roll.throw.thrown else "")
    link = f"battles/{fight.id}/" if fight else ""
    return Line(text=_("{table} for {who} ({throw})", **words), detail=detail, link=link, news=not fight)


def _of_round(state: State, event: Event, names: Names) -> Line | None:
    match event:
        case e.NightBooked():
            return Line(text=night_booked(len(event.present), event.battles, ahead=event.ahead), link="battles/")
        case e.PlaceTaken():
            side, was = (phrases.side(state, each, names) for each in (event.side, event.was))
            text = _("{place} taken by {side}", place=phrases.place(state, event.place), side=side)
            detail = _("A loss for {side}.", side=was) if event.was else ""
            return Line(text=text, detail=detail, link=f"places/{event.place}/", news=True)
        case e.BoundClosed():
            best = sorted(event.scores.items(), key=lambda each: -each[1])[:MOST_SCORES]
            scores = ", ".join(f"{phrases.side(state, side, names)} {phrases.figure(score)}" for side, score in best)
            carried = ngettext("{n} battle carries over.", "{n} battles carry over.", event.carried)
            detail = sentences(scores and _("Scores: {scores}.", scores=scores), carried if event.carried else "")
            text = _("{Round} {n} is closed", Round=capital(state.bound_word), n=event.bound)
            return Line(text=text, detail=detail, news=True)
        case e.CampaignEnded():
            # Dice that were still to be thrown at the end may have changed the winner since.
            winners = standings.winners(state) if state.ended and state.bound == event.bound else event.winners
            return Line(text=phrases.victory(state, winners, names), link="standings/", news=True)
    return None


def _ruled(state: State, event: e.Ruled, names: Names) -> Line:
    text, detail, link = "", event.reason, ""
    match event:
        case e.PlaceGiven():
            words = {"place": phrases.place(state, event.place), "side": phrases.side(state, event.side, names)}
            text, link = _("The umpire gives {place} to {side}", **words), f"places/{event.place}/"
        case e.BonusRuled():
            words = {"bonus": phrases.bonus(event.bonus), "who": phrases.owner(state, event.bonus.owner, names)}
            granted = _("The umpire grants {bonus} to {who}", **words)
            text = granted if event.granted else _("The umpire withdraws {bonus} from {who}", **words)
            link = phrases.owner_link(state, event.bonus.owner)
        case e.PackChanged():
            text, link = _("The umpire changes the campaign's rules from now on"), "rules/"
            detail = sentences(*event.changes, _("Reason: {reason}", reason=event.reason))
        case e.ResultCorrected():
            name, link = state.battle_name(event.battle), f"battles/{event.battle.id}/"
            text = _("The umpire voids the result of {battle}", battle=name)
            if event.result:
                told = phrases.result(state, event.battle, event.result, names)
                text = _("The umpire corrects the result of {battle}: {result}", battle=name, result=told)
        case e.RollCorrected():
            words = {"dice": event.was.dice, "now": str(event.total), "was": str(event.was.total)}
            text, link = _("The umpire corrects a throw of {dice}: it showed {now}, not {was}", **words), "throws/"
    return Line(text=text, detail=detail, link=link)
