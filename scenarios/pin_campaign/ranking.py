"""P27: who is ahead."""

from dataclasses import dataclass
from fractions import Fraction

from scenarios.pin_campaign import ground
from scenarios.pin_campaign.state import Command, Ending, State


@dataclass(frozen=True)
class Progress:
    """One invading side's."""

    pins: int
    cities: int
    battles: int
    pins_per_battle: Fraction


def pin_counts(state: State) -> dict[str, int]:
    return {side: sum(pin.side == side for pin in state.pins.values()) for side in state.pack.side}


def progress(state: State, side: str) -> Progress:
    pins = [pin for pin in state.pins.values() if pin.side == side]
    battles = sum(command.record.fought for command in state.commands.values() if command.side == side)
    won = sum(not pin.jump_off for pin in pins)
    cities = sum(state.board.town[pin.town].is_city for pin in pins)
    return Progress(len(pins), cities, battles, Fraction(won, battles) if battles else Fraction(0))


def cities_kept(state: State) -> tuple[int, int]:
    """The defender's, and how many he began with."""
    cities = {town.id for town in state.board.towns if town.is_city}
    return len(cities - ground.invaded(state)), len(cities)


def ending(state: State) -> Ending:
    """How it would end now."""

    def standing(side: str) -> tuple[Fraction | int, int]:
        made = progress(state, side)
        return (made.pins if state.rules.winner_by == "pins" else made.pins_per_battle, made.cities)

    standings = {side.id: standing(side.id) for side in state.pack.invaders}
    leaders = [side for side, own in standings.items() if own == max(standings.values())]
    kept, cities = cities_kept(state)
    return Ending(winner=leaders[0] if len(leaders) == 1 else None, held=2 * kept >= cities)


def wins(command: Command) -> int:
    """P2: a partner shares the credit."""
    return command.record.wins + command.as_partner.wins


def places(state: State) -> dict[str, int]:
    """Invading commands are ranked among themselves, and so are defending ones. Equals share a place."""
    commands = state.commands.values()
    invaders = {c.id: (len(state.pins_of(c.id)), wins(c)) for c in commands if c.stance}
    defenders = {c.id: (wins(c), c.retaken) for c in commands if not c.stance}
    return {
        command: 1 + sum(other > merit for other in merits.values())
        for merits in (invaders, defenders)
        for command, merit in merits.items()
    }
