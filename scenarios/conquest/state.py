"""The state of a conquest."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from scenarios.battles.state import BattleGame, Booking
from scenarios.common.places import number_now
from scenarios.conquest.house_rules import ConquestRules
from scenarios.conquest.pack import Amount, ConquestPack, Effect, Place, PlaceKind, Points, RollTable
from scenarios.core.i18n import _
from scenarios.core.messages import one_line
from scenarios.core.model import Model

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")
Owner = str
"""Whose a counter or a bonus is: `side:red` or `player:7`. It is also the topic of the events about him."""
MOST_UNITS = 500
LONGEST_UNIT_NAME = 80


def enemy_of(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"


def of_side(side: str) -> Owner:
    return f"side:{side}"


def of_player(player: int) -> Owner:
    return f"player:{player}"


def own_side(player: int) -> str:
    """Return the id of a player's side, where every player is one."""
    return f"p{player}"


class Person(Model):
    side: str
    left: bool = False
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class Bonus(Model):
    id: str
    owner: Owner
    name: str
    points: int
    for_good: bool


class Part(Model):
    """One line of a seat's points."""

    why: Literal["round", "bonus", "cap", "defence", "underdog"]
    points: int
    name: str = ""
    """The bonus's name, or the figure by which the underdog trails."""


class Seat(Model):
    """One side of a battle's terms, which are fixed at booking. A correction keeps them."""

    players: tuple[int, ...]
    """The commander, and then his partners."""
    side: str
    stand_ins: tuple[int, ...] = ()
    working: tuple[Part, ...]
    bonuses: tuple[Bonus, ...] = ()
    """The bonuses among its points, as they were when it got them."""

    @property
    def uses_up(self) -> list[str]:
        return [bonus.id for bonus in self.bonuses if not bonus.for_good]

    @property
    def allowance(self) -> int:
        return max(0, sum(part.points for part in self.working))


class Result(Model):
    winner: Role | None
    grade: str | None
    """The kind of win, or None for a draw."""
    tallies: dict[Role, dict[str, int]] = {}
    """The tallies that are not zero."""


class Throw(Model):
    """Dice as they fell."""

    key: str
    dice: str
    faces: tuple[int, ...]
    """Each die, or only the total if they were thrown at the table."""
    thrown: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces)

    def rolls(self) -> dict[str, int]:
        if len(self.faces) == 1:
            return {self.key: self.total}
        return {f"{self.key}.{n}": face for n, face in enumerate(self.faces, 1)}


class TableRoll(Model):
    table: str
    role: Role | None
    """The seat that rolled, or None for a mission or a roll outside a battle."""
    throw: Throw
    text: str
    effect: Effect | None = None
    """A mission's effect, which waits for the result. It is kept here, since its table may change meanwhile."""


class ArmyUnit(Model):
    name: Annotated[str, StringConstraints(max_length=LONGEST_UNIT_NAME), AfterValidator(one_line)]
    points: Points = 0


class ArmyList(Model):
    units: tuple[ArmyUnit, ...]
    revision: int

    @property
    def total(self) -> int:
        return sum(unit.points for unit in self.units)


class Battle(Booking[Role]):
    ROLES = ROLES

    seats: dict[Role, Seat]
    place: str | None = None
    mission: str = ""
    most_for_good: int | None = None
    """The cap on lasting bonuses when it was booked, which also holds for a partner who is added later."""
    result: Result | None = None
    taken_by: str | None = None
    """The side that won the stake."""
    set_aside: bool = False
    """Whether it won the stake, but a ruling or a deal came before the close."""
    unrewarded: tuple[int, ...] = ()
    """The players who had already had this round's rewards."""
    rolls: tuple[TableRoll, ...] = ()
    lists: dict[Role, ArmyList] = {}
    """The force lists, which are filled in only when the result is confirmed."""

    @property
    def players(self) -> tuple[int, ...]:
        return (*self.seats["attacker"].players, *self.seats["defender"].players)


class Fight(Model):
    """Enough of a battle to describe it after it has left the state."""

    id: int
    place: str | None
    players: dict[Role, tuple[int, ...]]
    sides: dict[Role, str]

    @classmethod
    def of(cls, battle: Battle) -> "Fight":
        players, sides = ({role: getattr(battle.seats[role], name) for role in ROLES} for name in ("players", "side"))
        return cls(id=battle.id, place=battle.place, players=players, sides=sides)

    def topics(self) -> tuple[str, ...]:
        return (f"battle:{self.id}", *([f"place:{self.place}"] if self.place else []))


class Challenge(Model):
    """A battle that one player has proposed to another."""

    id: int
    attacker: int
    defender: int
    place: str | None = None
    attacker_partners: tuple[int, ...] = ()
    defender_partners: tuple[int, ...] = ()


class Recipients(Model):
    """Who gets a reward or an effect. A side's counter goes to each of `sides`, and a player's to each of `players`."""

    sides: tuple[str, ...]
    players: tuple[int, ...]
    as_sides: bool = False
    """Whether a bonus goes to the sides, and not to the players."""


class Owed(Model):
    """A roll that is to be made, on a table or for a place's income."""

    key: str
    dice: str
    bound: int
    to: Recipients
    automatic: bool = False
    """Whether Map Room makes the roll. If not, it waits for somebody to throw it at the table."""
    table: str | None = None
    battle: Fight | None = None
    role: Role | None = None
    place: str | None = None
    counter: str | None = None
    amount: Amount = 0


class State(BattleGame[Role, Battle]):
    BATTLE = Battle
    BATTLE_RULE = "Q6"
    CLOSE_RULE = "Q6"

    pack: ConquestPack = Field(exclude=True, repr=False)
    changed_pack: ConquestPack | None = Field(None, repr=False)
    """The pack as the umpire last changed it, which then takes the place of the campaign's first."""
    rules: ConquestRules
    people: dict[int, Person] = {}
    entered: tuple[str, ...] = ()
    """The sides that have had a player, in the order in which they came."""
    decks: int = 1
    holders: dict[str, str] = {}
    provisional: dict[str, str] = {}
    """The places taken in this round, and by which side."""
    taken: dict[str, str] = {}
    """The places that this round's close has handed over, and to which side. A ruling's gift is not among them."""
    kinds: dict[str, str] = {}
    """The places whose kind has changed in play."""
    counters: dict[Owner, dict[str, int]] = {}
    bonuses: dict[str, Bonus] = {}
    overdrawn: tuple[str, ...] = ()
    """The bonuses that were used in a battle though a correction took them away. Winning one again only repays it."""
    wins: dict[str, int] = {}
    confirmed: tuple[int, ...] = ()
    """The battles that wait to be resolved, in the order of their confirmation."""
    owed: dict[str, Owed] = {}
    old_tables: dict[str, RollTable] = {}
    """For each roll that was owed when the pack changed, by its key: its table as it was."""
    secret_lists: dict[int, dict[Role, ArmyList]] = {}
    """Secret: the force lists of battles whose result is not confirmed."""
    challenges: dict[int, Challenge] = {}
    """The challenges that wait for an answer."""
    next_challenge: int = 1
    serial: int = 0
    """How many purchases, grants and umpire's rolls there have been, which numbers them."""
    scores: tuple[dict[str, int], ...] = ()
    """Each side's score as each round closed."""

    @model_validator(mode="before")
    @classmethod
    def _under_changed_pack(cls, given: Any) -> Any:
        if not (isinstance(given, dict) and given.get("changed_pack")):
            return given
        pack = ConquestPack.model_validate(given["changed_pack"])
        return given | {"pack": pack, "changed_pack": pack}

    @property
    def bound_word(self) -> str:
        return self.pack.words.round

    @property
    def is_last(self) -> bool:
        return self.rules.last_round is not None and self.bound >= self.rules.last_round

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self.pack.side) or self.entered

    @property
    def place(self) -> Mapping[str, Place]:
        """Return every place by id, even one that is retired."""
        return self.pack.places_in(self.decks)

    def kind_of(self, place: str) -> PlaceKind:
        """Return what a place gives now: its kind, with whatever is its own."""
        own = self.place[place]
        kind = self.pack.kind[self.kinds.get(place, own.kind)]
        return kind.but(**own.differences) if own.differences else kind

    def table_of(self, roll: Owed) -> RollTable:
        """Return a roll's table, as it was when the roll fell due."""
        return self.old_tables.get(roll.key) or self.pack.table[roll.table or ""]

    def held_by(self, side: str) -> list[str]:
        return [id for id, place in self.place.items() if self.holders.get(id) == side and not place.retired]

    def members(self, side: str) -> tuple[int, ...]:
        """Return a side's players who have not left."""
        return tuple(player for player, each in self.people.items() if each.side == side and not each.left)

    def balance(self, owner: Owner, counter: str) -> int:
        return self.counters.get(owner, {}).get(counter, 0)

    def players_at(self, battle: Battle, role: Role) -> tuple[int, ...]:
        return battle.seats[role].players

    def as_fought(self, battle: Battle) -> Fight:
        """Return a battle under the present numbers of those who fought it, who may have handed their places on."""
        since = self.hand_overs_since(battle)
        players = {role: tuple(number_now(each, since) for each in battle.seats[role].players) for role in ROLES}
        return Fight.of(battle).but(players=players)

    def plays(self, player: int | None) -> bool:
        return player in self.people and not self.people[player].left

    def battle_name(self, battle: Battle | Fight) -> str:
        if battle.place:
            return _("the battle for {place}", place=self.place[battle.place].name)
        return _("battle {number}", number=battle.id)


def start(pack: ConquestPack, rules: ConquestRules) -> State:
    holders = {place.id: place.holder for place in pack.places if place.holder}
    return State(pack=pack, rules=ConquestRules.model_validate(rules.model_dump()), holders=holders)
