"""The club's words for the things that the state holds as ids."""

from collections import Counter
from collections.abc import Iterable, Iterator

from scenarios.battles.phrases import sentences
from scenarios.core.i18n import _, capital, listed, ngettext
from scenarios.core.people import Names
from scenarios.pin_campaign.pack import ROLES, Kind, Lifetime, Outcome, enemy_of
from scenarios.pin_campaign.state import Award, Battle, Ending, Pin, Sabotage, Stance, State, Verdict


def kind(which: Kind) -> str:
    return {"attack": _("Attack"), "meeting": _("Meeting engagement"), "counter_attack": _("Counter-attack")}[which]


def stance(state: State, which: Stance) -> str:
    return {"blitzkrieg": capital(state.pack.words.offensive), "meeting": _("Meeting"), "defending": _("Defending")}[
        which
    ]


def lifetime(which: Lifetime) -> str:
    return {
        "next_battle": _("For the next battle."),
        "kept": _("Kept."),
        "until_played": _("Kept until you play it, in one battle."),
        "loan": _("Yours until a defeat, or until the unit fails a morale check."),
    }[which]


def outcome(state: State, which: Outcome) -> str:
    return next((band.name for band in state.pack.scoring.bands if band.outcome == which), _("Tie"))


def battle(state: State, which: Battle) -> str:
    town = state.town_name(which.terms.town)
    return {
        "attack": _("Attack on {town}", town=town),
        "meeting": _("Meeting engagement at {town}", town=town),
        "counter_attack": _("Counter-attack at {town}", town=town),
    }[which.terms.kind]


def versus(state: State, which: Battle, names: Names) -> str:
    commands = which.terms.commands
    return _(
        "{one} against {other}",
        one=state.title(commands.invader, names),
        other=state.title(commands.pole, names),
    )


def with_player(state: State, command: str, names: Names) -> str:
    """Return a command's title with its player's name, since at the club one looks for a person."""
    title, name = state.title(command, names), names[state.commands[command].player].name
    return title if title == name else f"{title} ({name})"


def scoreline(verdict: Verdict) -> str:
    """Return the score in words, the winner's first."""
    first = verdict.winner or "invader"
    return _("{high:,} to {low:,}", high=verdict.score[first], low=verdict.score[enemy_of(first)])


def verdict_for(state: State, which: Battle, verdict: Verdict) -> str:
    name = outcome(state, verdict.outcome)
    if verdict.winner is None:
        return name
    side = state.pack.side[state.commander(which, verdict.winner).side]
    return _("{outcome} for the {people}", outcome=name, people=side.people)


def result(state: State, which: Battle, verdict: Verdict) -> str:
    """Name the verdict of a battle's result. A concession is named too, since the winner may have the lower score."""
    words = verdict_for(state, which, verdict)
    return _("{verdict}, by concession", verdict=words) if which.result and which.result.conceded else words


def stance_change(state: State, title: str, was: Stance, now: Stance) -> str:
    if was == now:
        return ""
    if now == "blitzkrieg":
        return _("{command} regains the {offensive}.", command=title, offensive=state.pack.words.offensive)
    if now == "defending":
        return _("{command} is thrown on the defensive.", command=title)
    if was == "blitzkrieg":
        return _("The {offensive} of {command} is over.", command=title, offensive=state.pack.words.offensive)
    return _("{command} can advance again, in a meeting engagement.", command=title)


def rolls_for(title: str, rolls: int) -> str:
    if not rolls:
        return _("No award.")
    return ngettext("{command} rolls for an award.", "{command} rolls for {n} awards.", rolls, command=title)


def awards(state: State, held: Iterable[Award]) -> str:
    counts = Counter(state.award[award.kind].name for award in held)
    return listed(counted(name, count) for name, count in counts.items())


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count}"


def holder(state: State, pin: Pin, names: Names) -> str:
    return state.title(pin.command, names) if pin.command else capital(state.pack.defender.name)


def revised_terms(state: State, was: Battle, now: Battle, names: Names) -> Iterator[str]:
    for role in ROLES:
        if (now.terms.brought[role], now.allowance(role)) != (was.terms.brought[role], was.allowance(role)):
            yield _(
                "At {town}, still to be fought, {command} has {points:,} points and brings {awards}. "
                "Any list is judged again.",
                town=state.town_name(now.terms.town),
                command=state.title(now.terms.commands[role], names),
                points=now.allowance(role),
                awards=awards(state, now.terms.brought[role]) or _("no award"),
            )


def sabotage(state: State, which: Sabotage, *, against: bool = False) -> str:
    row = state.pack.effect[which.effect]
    return (row.text_against if against else row.text).replace("{die}", str(which.further_roll or f"d{row.die}"))


def ending(state: State, which: Ending) -> tuple[str, str]:
    country = capital(state.pack.defender.name)
    held = _("{country} has held.", country=country) if which.held else _("{country} has not held.", country=country)
    if which.winner is None:
        return _("The invaders finish level"), held
    if which.held and which.winner != state.defender:
        held = _("They lead the invaders, but {country} has held.", country=state.pack.defender.name)
    held = sentences(_("Cities broke the tie between the invaders.") if which.by_cities else "", held)
    return _("The {people} win the campaign", people=state.pack.side[which.winner].people), held


def signposts(state: State) -> str:
    """Return this pack's name for the espionage that moves a pin."""
    movers = [row.name for row in state.pack.espionage if row.moves_pin]
    return movers[0] if len(movers) == 1 else _("Espionage")
