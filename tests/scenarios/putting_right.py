"""Random corrections and rulings for a pin campaign, and what any of them must leave alone."""

from scenarios.pin_campaign.corrections import figures
from scenarios.pin_campaign.messages import events as e
from scenarios.pin_campaign.messages.ruling_events import PinRuled


def amendment(battle, invader, pole, conceded):
    tallies = {"invader": invader, "pole": pole, "conceded": conceded or "nobody"}
    return {"type": "amend", "battle": battle.id, "reason": "Misread", "waive": True, **tallies}


def any_amendment(battle, chance):
    now = battle.result.tallies.invader.destroyed
    invader = chance.choice([figure for figure in (0, 40, 100, 200, 300) if figure != now])
    return amendment(battle, {"destroyed": invader}, {"destroyed": chance.choice((0, 100, 200))}, None)


def amendment_back(battle):
    return amendment(battle, **battle.result.tallies.model_dump(), conceded=battle.result.conceded)


def any_figure(state, battle, chance):
    """A change to a die or the points, and the change back."""
    about = {"battle": battle.id, "reason": "Mistyped", "waive": True}
    if dice := list(figures.dice_of(state, battle)) if state.table_dice else []:
        die = chance.choice(dice)
        other = chance.choice([face for face in range(1, die.sides + 1) if face != die.value])
        return [{"type": "amend_roll", "key": die.key, "value": value, **about} for value in (other, die.value)]
    return [{"type": "amend_points", "points": battle.terms.points + more, **about} for more in (100, 0)]


def any_ruling(state, chance):
    """It may be one that the rules refuse."""
    command, towns = chance.choice(list(state.commands.values())), list(state.board.town)
    won = chance.choice([pin.town for pin in state.pins.values() if pin.command and not pin.jump_off] or towns)
    held = [award.id for each in state.commands.values() for award in each.awards]
    rulings = [
        {"type": "set_pin", "town": chance.choice(towns), "holder": command.id},
        {"type": "set_pin", "town": won, "holder": chance.choice((command.id, "nobody"))},
        {"type": "move_pin", "town": won, "to": chance.choice(towns)},
        {"type": "set_stance", "command": command.id, "stance": chance.choice(("blitzkrieg", "meeting", "defending"))},
        {"type": "grant_award", "command": command.id, "kind": chance.choice(list(state.award))},
        {
            "type": "add_award",
            "name": f"Prize {len(state.own_awards)}",
            "text": "Well done",
            "bonus": chance.choice((0, 25)),
            "lasts": chance.choice(("kept", "next_battle", "until_played")),
        },
        {"type": "grant_award", "command": command.id, "kind": f"own.{len(state.own_awards)}"},
        {"type": "withdraw_award", "award": chance.choice(held or ["none"])},
        {"type": "set_allowances", "battle": state.next_battle - 1, "pole": chance.randint(0, 900)},
    ]
    return chance.choice(rulings) | {"reason": "Agreed"}


def _towns_in_reach(battle, events):
    """Where the battle can make a difference to who holds a pin."""
    towns = {battle.terms.town}
    for event in events:
        if isinstance(event, e.NegationChosen) and event.target and battle.id in (event.battle.id, event.target.id):
            towns |= {event.battle.town, event.target.town}
        elif isinstance(event, e.SignpostsChanged):
            towns |= {event.target.town, event.town}
        elif isinstance(event, PinRuled) and event.moved and event.town in towns:
            towns.add(event.pin.town)
    return towns


def check_others_untouched(before, after, battle, events):
    """`events` are as first decided, so that they include whatever a correction has dropped."""
    fought = (battle.terms.commands.invader, battle.terms.commands.pole)
    for command in before.commands.values():
        if command.id not in fought:
            # A town that was never taken cannot have been retaken.
            assert after.commands[command.id].but(retaken=command.retaken) == command, "another command has changed"
    for town in set(before.board.town) - _towns_in_reach(battle, events):
        assert _holder(after, town) == _holder(before, town), "another town has changed hands"


def _holder(state, town):
    pin = state.pins.get(town)
    return pin and (pin.side, pin.command)
