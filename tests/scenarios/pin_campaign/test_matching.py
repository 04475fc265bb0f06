"""The pairing algorithm, against trying every possibility."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from scenarios.battles.matching import Met, share_out
from scenarios.pin_campaign.night.matching import Entrant, pair_off


def every_night(people, own_side):
    if len(people) < 2:
        yield []
        return
    first, *rest = people
    yield from every_night(rest, own_side)
    for other in rest:
        for invader, pole in ((first, other), (other, first)):
            if invader.may_invade and (own_side or invader.side != pole.side):
                others = [each for each in rest if each is not other]
                yield from ([(invader, pole), *night] for night in every_night(others, own_side))


def badness(night, people, meetings):
    """The manual's order of preference, worked out for the whole night rather than pair by pair."""
    met = [meetings.get(frozenset((invader.player, pole.player)), Met()) for invader, pole in night]
    change = {invader: -1 for invader, _pole in night} | {pole: 1 for _invader, pole in night}
    return (
        -len(night),
        sum(each.has_played for each in change),
        sum(each.partnered for each in people if each not in change),
        -sum(each.run for each in people if each not in change),
        sum(invader.side == pole.side for invader, pole in night),
        sum(each.times for each in met),
        sum((each.defended + change.get(each, 0)) ** 2 for each in people if each.side),
        sum(each.last_bound for each in met),
    )


def random_club(chance):
    sides = [chance.choice(("german", "german", "soviet", None)) for _ in range(chance.randint(0, 7))]
    spread = chance.choice((0, 1, 9))
    people = [
        Entrant(n, side, bool(side) and chance.random() < 0.85, chance.randint(-spread, spread), chance.randint(-3, 3))
        for n, side in enumerate(sides, 1)
    ]
    people = [replace(x, partnered=chance.randint(0, spread), has_played=chance.random() < 0.1) for x in people]
    pairs = [frozenset(pair) for pair in combinations(range(1, len(people) + 1), 2) if chance.random() < 0.6]
    return people, {pair: Met(chance.randint(1, 2), chance.randint(1, 20)) for pair in pairs}


@pytest.mark.parametrize("own_side", [True, False])
def test_no_other_night_is_better_and_the_order_of_ticking_does_not_matter(own_side):
    chance = Random(1939)
    for _ in range(200):
        people, meetings = random_club(chance)
        pairs = pair_off(people, meetings, own_side=own_side)
        night = [(people[invader - 1], people[pole - 1]) for invader, pole in pairs]
        possible = list(every_night(people, own_side))
        assert set(night) in map(set, possible)
        assert badness(night, people, meetings) == min(badness(each, people, meetings) for each in possible)
        assert pair_off(chance.sample(people, len(people)), meetings, own_side=own_side) == pairs


def test_towns_go_to_as_many_as_can_have_one_and_as_near_as_can_be():
    chance = Random(17)
    for _ in range(100):
        wanted = {player: chance.sample("abcde", chance.randint(0, 3)) for player in range(chance.randint(0, 5))}

        def badness(given, wanted=wanted):
            return -len(given), sum(wanted[player].index(town) for player, town in given.items())

        choices = product(*([*towns, None] for towns in wanted.values()))
        ways = [{player: town for player, town in enumerate(choice) if town} for choice in choices]
        possible = [way for way in ways if len(set(way.values())) == len(way)]
        assert share_out(wanted) in possible
        assert badness(share_out(wanted)) == min(map(badness, possible))
