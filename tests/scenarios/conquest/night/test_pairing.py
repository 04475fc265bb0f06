"""Q17: its cases, and small clubs against every seating that there is."""

from collections import Counter
from functools import cache
from itertools import cycle, product
from pathlib import Path
from random import Random

import pytest

from scenarios.battles.night import PairingHistory
from scenarios.conquest.house_rules import from_pack
from scenarios.conquest.messages.actions import ConquestBookNight, ConquestPairing
from scenarios.conquest.night.partners import misfit
from scenarios.conquest.night.proposal import battles_for
from scenarios.conquest.packs import PRESETS
from scenarios.conquest.play import booking
from scenarios.conquest.scenario import SCENARIO
from scenarios.conquest.state import ROLES, Person, own_side, start
from scenarios.core import data_files
from scenarios.core.people import Names, Viewer
from scenarios.core.people import Person as Named

CASES = data_files.toml(Path(__file__).with_name("Q17.toml"))["case"]
UMPIRE = Viewer(None, umpire=True, names=Names({n: Named(str(n), str(n)) for n in range(1, 101)}))


@cache
def pack_of(preset):
    return SCENARIO.admit_pack(PRESETS[preset].pack(PRESETS[preset].usual_sides))


def club(preset, sides):
    """Return a state whose players, numbered from 1, are on these sides unless each is his own."""
    pack = pack_of(preset)
    people = {n: Person(side=own_side(n) if pack.solo else side) for n, side in enumerate(sides, 1)}
    entered = tuple(dict.fromkeys(each.side for each in people.values()))
    return start(pack, from_pack(pack)).but(people=people, entered=entered)


def open_places(state):
    return [id for id, place in state.place.items() if not place.home]


def paired(state, past):
    """Return the proposal, which the rules must allow, and which must seat everyone once."""
    battles = battles_for(state, list(state.people), past)
    if len(state.people) > 1:
        assert not list(booking.check_night(state, ConquestBookNight(battles=battles), UMPIRE))
        assert sorted(each for battle in battles for role in ROLES for each in battle.players(role)) == [*state.people]
    return battles


def stand_ins(state, battles):
    return sum(len(booking.drawn_up(state, battle).seats[role].stand_ins) for battle in battles for role in ROLES)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    names = case["came"].split()
    number = {name: n for n, name in enumerate(names, 1)}
    state, past = club(case["preset"], [name.rstrip("1234") for name in names]), PairingHistory()
    if "holds" in case:
        sides = [own_side(number[each]) if state.pack.solo else each for each in case["holds"].split()]
        state = state.but(holders=state.holders | dict(zip(open_places(state), cycle(sides))))
    for battle in case.get("past", ()):
        past.add(1, *([number[name]] for name in battle.split()))
    battles = paired(state, past)
    sizes = (sorted(len(battle.players(role)) for role in ROLES) for battle in battles)
    commanders = [(names[battle.attacker - 1], names[battle.defender - 1]) for battle in battles]
    assert sorted(f"{fewer} v {more}" for fewer, more in sizes) == case["shapes"]
    assert stand_ins(state, battles) == case.get("stand_ins", 0)
    assert sum(battle.place is not None for battle in battles) == case.get("stakes", 0)
    if "tables" in case:
        assert sorted(map(" > ".join, commanders)) == case["tables"]
    if "opponents" in case:
        assert sorted(" ".join(sorted(pair)) for pair in commanders) == case["opponents"]


def test_a_stake_that_matters_to_both_comes_before_a_richer_one_that_the_defender_cannot_reach():
    state, past = club("two-sided-front", ["allies", "axis"]), PairingHistory()
    past.add(1, [2], [1])
    held = {id: "allies" for id in open_places(state) if id != "cherbourg"} | {"bayeux": "axis"}
    (battle,) = paired(state.but(holders=state.holders | held), past)
    assert (battle.attacker, battle.place) == (1, "bayeux")


def seeded_club(seed, size):
    """Return a club in mid-campaign. Most places have been taken in this round, so that tables compete for the rest."""
    chance = Random(seed)
    preset = chance.choice(["hex-empires", "hex-empires", "two-sided-front", "territory-cards", "ladder"])
    teams = list(pack_of(preset).side) or [""]
    state = club(preset, chance.choices(teams, [chance.random() ** 2 + 0.01 for _team in teams], k=size))
    places, past = open_places(state), PairingHistory()
    holders = {id: side for id in places if (side := chance.choice([*state.sides, *state.sides, None]))}
    left = chance.sample(places, min(len(places), chance.choice([1, 2, 3, 4, 6, 10, 40])))
    homes = {id: side for id, side in state.holders.items() if id not in places}
    state = state.but(holders=homes | holders, provisional={id: state.sides[0] for id in places if id not in left})
    for bound in range(chance.randrange(3 * size)):
        past.add(bound + 1, *([each] for each in chance.sample(list(state.people), 2)))
    return state, past


def verdict(past, stand_ins, stakes, commanders):
    """Return what Q17 prefers, in its order, and least first."""
    lead = Counter(past.defended)
    lead.subtract(attacker for attacker, _defender in commanders)
    lead.update(defender for _attacker, defender in commanders)
    rematches = sum(past.met(*pair).times for pair in commanders)
    return stand_ins, -len(commanders), -stakes, rematches, sum(each**2 for each in lead.values())


def proposed(state, past):
    battles = paired(state, past)
    commanders = [(battle.attacker, battle.defender) for battle in battles]
    return verdict(past, stand_ins(state, battles), sum(bool(battle.place) for battle in battles), commanders)


def seatings(players):
    """Yield every list of attackers and defenders, with the players who are left over."""
    if not players:
        yield [], []
        return
    first, *others = players
    yield from ((pairs, [first, *spare]) for pairs, spare in seatings(others))
    for other in others:
        for pairs, spare in seatings([each for each in others if each != other]):
            yield from (([pair, *pairs], spare) for pair in ((first, other), (other, first)))


def best_of_all(state, past):
    side = {player: person.side for player, person in state.people.items()}

    @cache
    def legal(attackers, defenders):
        seats = {"attacker": 1, "defender": 2, "attacker_side": attackers, "defender_side": defenders}
        tried = (ConquestPairing(**seats, place=id) for id in state.place if id not in state.provisional)
        return [each.place for each in tried if not list(booking.against_pairing(state, each, UMPIRE))]

    def most_stakes(fronts, taken=frozenset()):
        free = [] if state.pack.front or not fronts else [id for id in legal(*fronts[0]) if id not in taken]
        with_one = (1 + most_stakes(fronts[1:], taken | {id}) for id in free[: len(fronts)])
        return max([most_stakes(fronts[1:], taken), *with_one]) if fronts else 0

    def standing_in(own):
        return [front for other in state.sides if other != own for front in ((own, other), (other, own))]

    @cache
    def at_best(pairs, spare):
        """Return the fewest stand-ins for players of these sides, and then the most stakes, as a negative."""
        ways = ([pair] if pair[0] != pair[1] else standing_in(pair[0]) for pair in pairs)
        found = []
        for fronts in product(*ways):
            room = Counter(each for front in fronts for each in front * 2)
            strays = 0 if state.pack.solo else (Counter(spare) - room).total()
            found.append((sum(one == other for one, other in pairs) + strays, -most_stakes(fronts)))
        return min(found)

    verdicts = []
    for pairs, spare in seatings(list(side)):
        if pairs and len(spare) <= 4 * len(pairs):
            sides = tuple(sorted((side[one], side[other]) for one, other in pairs))
            fewest, stakes = at_best(sides, tuple(sorted(side[each] for each in spare)))
            verdicts.append(verdict(past, fewest, -stakes, pairs))
    return min(verdicts)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, pytest.param(7, marks=pytest.mark.slow)])
def test_no_seating_of_a_small_club_is_better(size):
    for seed in range(25):
        state, past = seeded_club(seed, size)
        assert proposed(state, past) == best_of_all(state, past), seed


@pytest.mark.parametrize("seed", range(4))
def test_a_larger_club_is_seated_legally(seed):
    assert paired(*seeded_club(seed, 13 + 6 * seed))


def test_a_latecomer_fits_worst_opposite_his_own_stand_in():
    state = club("territory-cards", "abc")
    battle = booking.drawn_up(state, ConquestPairing(attacker=1, defender=2, defender_side=own_side(3)))
    assert misfit(state, battle, "defender", 3) < misfit(state, battle, "attacker", 3)
