"""The state of a pin campaign."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field

from scenarios.battles.state import BattleGame, Booking
from scenarios.core.i18n import _
from scenarios.core.maps import Board
from scenarios.core.messages import Figure
from scenarios.core.model import Model
from scenarios.core.people import Names
from scenarios.pin_campaign.force_list import ForceList, Secrets
from scenarios.pin_campaign.house_rules import HouseRules
from scenarios.pin_campaign.list_tables import ClassOrder
from scenarios.pin_campaign.pack import (
    ROLES,
    AwardRow,
    Battlefield,
    Both,
    Kind,
    Lifetime,
    Outcome,
    Pack,
    Role,
    enemy_of,
)

Stance = Literal["blitzkrieg", "meeting", "defending"]
NO_SECRETS = Secrets()


def command_id(player: int, side: str) -> str:
    return f"{player}-{side}"


class Sabotage(Model):
    """What an espionage award turned out to be."""

    effect: str
    roll: int
    penalty: int = 0
    further_roll: int | None = None


class Award(Model):
    id: str
    """The id of an award that was won begins with the key of its roll: battle, command and index."""
    kind: str
    sabotage: Sabotage | None = None

    @property
    def source(self) -> str:
        """Return the key of the roll that gave it, which is the same after a mistyped die is corrected."""
        return self.id.removesuffix(f".{self.kind}")


class Record(Model):
    wins: int = 0
    losses: int = 0
    ties: int = 0

    @property
    def fought(self) -> int:
        return self.wins + self.losses + self.ties


class Command(Model):
    id: str
    player: int
    side: str
    stance: Stance | None
    """The command's stance, or None for a defending command."""
    jumped_off: bool = False
    awards: tuple[Award, ...] = ()
    record: Record = Record()
    as_partner: Record = Record()
    retaken: int = 0
    mechanised_used: bool = False
    left: bool = False
    """Whether its player has left. It waits for him, or for whoever it is handed on to."""
    retired: bool = False
    """Whether its player has gone over to another side."""

    @property
    def in_play(self) -> bool:
        return not (self.left or self.retired)


class Pin(Model):
    town: str
    side: str
    command: str | None = None
    origin: str | None = None
    jump_off: bool = False
    since: int = 0
    """The battle that won it or, for a jump-off, the next to be booked."""


class Tally(Model):
    """What one side scored."""

    destroyed: Annotated[Figure, Field(description="Points of whole enemy units destroyed")] = 0
    ground: Annotated[Figure, Field(description="Pieces of ground held")] = 0
    enemy_hq: bool = False


class Result(Model):
    tallies: Both[Tally]
    conceded: Role | None = None
    spent: tuple[str, ...] = ()
    """Awards that were played at the table, and loans whose unit failed a morale check."""


class Verdict(Model):
    score: Both[int]
    winner: Role | None
    outcome: Outcome
    rolls: int
    counts: bool
    """Whether it is a win for pins, stance and loans."""


class Terms(Model):
    """A battle's terms, fixed at booking. Once there is a result a correction keeps them, as it was fought on them."""

    kind: Kind
    town: str
    origin: str | None
    commands: Both[str]
    points: int
    share: Both[int]
    bonus: Both[int]
    brought: Both[tuple[Award, ...]]
    own_side: bool
    fielded: Both[int | None] = Both(invader=None, pole=None)
    """The points really used, where a battle was played before it was booked."""


class AwardRoll(Model):
    key: str
    value: int
    award: Award


class Fate(Model):
    """What the close did with a provisional pin."""

    what: Literal["placed", "moved", "negated", "given_up"]
    town: str


class Battle(Booking[Role]):
    """A battle's facts. All must be public, since the server stores them in a row of their own."""

    ROLES = ROLES

    terms: Terms
    partners: Both[tuple[int, ...]] = Both(invader=(), pole=())
    sabotage: Both[Sabotage | None] = Both(invader=None, pole=None)
    """What each seat's espionage does to the other."""
    played: tuple[str, ...] = ()
    booked_with: Both[tuple[Award, ...]] | None = None
    """The awards first brought, while a correction has withdrawn some of them."""
    ruled: Both[int | None] = Both(invader=None, pole=None)
    """The umpire's figure in place of share and bonus. Sabotage still comes off it."""
    mechanised: bool = False
    locked: Both[bool] = Both(invader=False, pole=False)
    approved: Both[bool] = Both(invader=False, pole=False)
    lists: Both[ForceList | None] = Both(invader=None, pole=None)
    """The two lists, which are filled in only when the result is confirmed."""
    result: Result | None = None
    verdict: Verdict | None = None
    claim: Pin | None = None
    fate: Fate | None = None
    rolls: tuple[AwardRoll, ...] = ()

    def penalty(self, role: Role) -> int:
        sabotage = self.sabotage[enemy_of(role)]
        return sabotage.penalty if sabotage else 0

    def allowance(self, role: Role) -> int:
        """Return the points that a seat may field (P11)."""
        fielded = self.terms.fielded[role]
        if fielded is not None:
            return fielded
        ruled = self.ruled[role]
        given = self.terms.share[role] + self.terms.bonus[role] if ruled is None else ruled
        return max(0, given - self.penalty(role))


class OwedRoll(Model):
    key: str
    purpose: Literal["award", "espionage", "intelligence"]
    battle: int
    role: Role
    award: str
    automatic: bool
    """Whether Map Room makes the roll. If not, it waits for a player to throw it at the table."""


class Signpost(Model):
    battle: int
    role: Role
    target: int
    town: str


class Ending(Model):
    winner: str | None
    held: bool
    by_cities: bool = Field(False, description="Whether cities broke a tie between the leading invaders")


class EnteredJumpOff(Model):
    """A jump-off that the invader's opponent entered together with their battle."""

    town: str
    displaced: Pin | None


class Turnout(Model):
    sat_out: int = 0
    """Bounds in which he came and had no game."""
    run: int = 0
    """His latest nights in a row with a game or, below zero, without one."""


class OwnAward(Model):
    """An award that the umpire has added. No roll gives it."""

    id: str
    name: str
    text: str
    lasts: Lifetime
    bonus: int


@lru_cache(maxsize=256)
def _as_row(own: OwnAward) -> AwardRow:
    # Its id has a dot, so that it is never a pack's, and a pack's row would refuse it.
    return AwardRow.model_construct(**dict(own), rolls=(0, 0))


class State(BattleGame[Role, Battle]):
    BATTLE = Battle
    BATTLE_RULE = "P3"
    CLOSE_RULE = "P4"

    pack: Pack = Field(exclude=True, repr=False)
    rules: HouseRules
    commands: dict[str, Command] = {}
    as_guest: dict[int, Record] = {}
    """Each player's record as a partner on a side where he has no command."""
    pins: dict[str, Pin] = {}
    """The pins by town, oldest first."""
    entered_jump_offs: dict[int, EnteredJumpOff] = {}
    """The jump-offs that opponents entered, by battle. Each is withdrawn if that battle is called off."""
    owed: tuple[OwedRoll, ...] = ()
    unthrown: tuple[OwedRoll, ...] = ()
    """The rolls that were owed at the end, kept in case the campaign is reopened."""
    negations: dict[int, int] = {}
    """Secret: the negator's battle, and the battle whose pin he cancels."""
    secrets: dict[int, Both[Secrets]] = {}
    """Secret: the lists and intelligence of battles whose result is not confirmed."""
    lifted: dict[str, int] = {}
    """Limits on lists, and the bound from which each is lifted."""
    classes: ClassOrder | None = None
    """The umpire's order of classes, or None for the pack's."""
    signposts: tuple[Signpost, ...] = ()
    """The choices to move pins, earliest first."""
    pin_counts: tuple[dict[str, int], ...] = ()
    """Each side's pins as each bound closed."""
    turnout: dict[int, Turnout] = {}
    granted: int = 0
    """How many awards the umpire has given, which numbers them."""
    own_awards: tuple[OwnAward, ...] = ()
    lapsed: tuple[str, ...] = ()
    """The reasons of the rulings that corrections have left with nothing to act on."""
    ending: Ending | None = None

    @property
    def board(self) -> Board:
        return self.pack.boards[self.rules.map]

    @property
    def award(self) -> Mapping[str, AwardRow]:
        """Return every kind of award by id: the pack's, and then the umpire's own."""
        if not self.own_awards:
            return self.pack.award
        return {**self.pack.award, **{own.id: _as_row(own) for own in self.own_awards}}

    @property
    def bound_word(self) -> str:
        return _("bound")

    @property
    def is_last(self) -> bool:
        return self.rules.last_bound is not None and self.bound >= self.rules.last_bound

    @property
    def defender(self) -> str:
        return self.pack.defender.id

    @property
    def provisional(self) -> list[Battle]:
        """Return the battles whose pins the close has yet to place."""
        return [battle for battle in self.tonight if battle.claim and not battle.fate]

    def invading(self, player: int | None) -> Command | None:
        return next((c for c in self.commands.values() if c.player == player and c.stance and not c.retired), None)

    def defending(self, player: int | None) -> Command | None:
        return None if player is None else self.commands.get(command_id(player, self.defender))

    def commands_of(self, player: int) -> list[Command]:
        return [command for command in (self.invading(player), self.defending(player)) if command]

    def side_of(self, player: int) -> str | None:
        """Return a player's side, even after he has left."""
        return next((command.side for command in self.commands_of(player)), None)

    def plays(self, player: int | None) -> bool:
        own = self.defending(player)
        return own is not None and own.in_play

    def pins_of(self, command: str) -> list[Pin]:
        return [pin for pin in self.pins.values() if pin.command == command]

    def commander(self, battle: Battle, role: Role) -> Command:
        return self.commands[battle.terms.commands[role]]

    def players_at(self, battle: Battle, role: Role) -> tuple[int, ...]:
        return (self.commander(battle, role).player, *battle.partners[role])

    def battle_name(self, battle: Battle) -> str:
        return _("the battle at {town}", town=self.town_name(battle.terms.town))

    def spy_among(self, awards: tuple[Award, ...]) -> Award | None:
        """Find the espionage among the awards that one side brings. P15 lets it bring only one."""
        return next((award for award in awards if self.award[award.kind].espionage), None)

    def secret(self, battle: Battle, role: Role) -> Secrets:
        return self.secrets[battle.id][role] if battle.id in self.secrets else NO_SECRETS

    def with_command(self, command: str, **changes: Any) -> "State":
        return self.but(commands=self.commands | {command: self.commands[command].but(**changes)})

    def field(self, battle: Battle) -> Battlefield:
        return self.pack.fields[battle.terms.kind]

    def town_name(self, town: str) -> str:
        return self.board.town[town].name

    def title(self, command: str, names: Names) -> str:
        return names.title(self.commands[command].player, self.commands[command].side)


def start(pack: Pack, rules: HouseRules) -> State:
    """Return the opening state, with a defender's pin on every city (P5)."""
    cities = [town.id for town in pack.boards[rules.map].towns if town.is_city]
    pins = {town: Pin(town=town, side=pack.defender.id) for town in cities}
    return State(pack=pack, rules=HouseRules.model_validate(rules.model_dump()), pins=pins)
