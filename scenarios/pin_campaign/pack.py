"""A pack: all the data that one pin campaign needs. No town, side or table is named in code."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import Field

from scenarios.core.maps import MOST_TOWNS, Backdrop, Board, Side, Slug, Town, UnderPicture
from scenarios.core.model import Model
from scenarios.core.texts import Label, Name, Text, Words
from scenarios.pin_campaign.list_tables import Arm, ListRules

Role = Literal["invader", "pole"]
"""The two seats at a table. Whoever commands the defending side is `pole`, in every pack."""
Kind = Literal["attack", "meeting", "counter_attack"]
Outcome = Literal["tie", "winning_draw", "victory", "outstanding"]
Lifetime = Literal["next_battle", "kept", "until_played", "loan"]
ROLES: tuple[Role, Role] = ("invader", "pole")
T = TypeVar("T")

FORMAT = 1
"""The pack format's version. Campaigns' stored packs use these models, so a limit may be eased but never tightened."""
Points = Annotated[int, Field(ge=0, le=100_000)]
Face = Annotated[int, Field(ge=1, le=100)]
Share = Annotated[int, Field(ge=1, le=1000)]
Tiles = Annotated[int, Field(ge=1, le=12)]
Pieces = Annotated[int, Field(ge=1, le=6)]
Links = Annotated[tuple[tuple[Slug, Slug], ...], Field(max_length=20_000)]


def enemy_of(role: Role) -> Role:
    return "pole" if role == "invader" else "invader"


def attacker_in(kind: Kind) -> Role:
    return "pole" if kind == "counter_attack" else "invader"


class Both(Model, Generic[T]):
    """One value for each seat."""

    invader: T
    pole: T

    def __getitem__(self, role: Role) -> T:
        if role not in ROLES:
            # A template tries this before an attribute.
            raise KeyError(role)
        return self.invader if role == "invader" else self.pole

    def __eq__(self, other: object) -> bool:
        # Pydantic would also compare the type parameter, which a value only gains by being stored.
        return isinstance(other, Both) and (self.invader, self.pole) == (other.invader, other.pole)

    def with_seat(self, role: Role, value: T) -> "Both[T]":
        return self.but(**{role: value})


class Faction(Side):
    armies: tuple[Annotated[Name, Field(max_length=40)], ...] = Field(
        (), max_length=60, description="Names to suggest for commands"
    )


class Network(Model):
    """A map, which consists of the towns that its links name."""

    name: Name
    players: int | None = Field(None, ge=1, le=1000, description="The most players that it suits")
    links: Links
    drawn: Links = Field((), description="Links that its maker added. Only the editor reads it")
    cut: Links = Field((), description="Links that its maker removed. Only the editor reads it")


class Shares(Both[Share]):
    """Each seat's part of the points."""


class Battlefield(Model):
    shares: Shares = Field(description="The ratio of points")
    tiles: tuple[Tiles, Tiles] = Field(description="The table, across and deep")
    ground: tuple[Pieces, Pieces] = Field(description="The pieces of ground that score, across and deep")
    piece: Name = Field(description="What one is called, such as quarter")
    pieces: Name

    @property
    def ground_count(self) -> int:
        return self.ground[0] * self.ground[1]


class Band(Model):
    outcome: Outcome = Field(description="Each at most once, in rising order. `victory` is needed, and `tie` is not")
    name: Name
    margin: int = Field(ge=1, le=1_000_000, description="The least margin that earns it")
    rolls: int = Field(ge=0, le=5, description="On the award table")


class Scoring(Model):
    ground: Points = Field(description="For each piece held")
    headquarters: Points = Field(description="For destroying the enemy's")
    tile: Name = Field(description="The size of a tile, in words")
    bands: tuple[Band, ...] = Field(max_length=3)


class Wording(Model):
    """What the campaign's period calls the things that the rules speak of. Write each as it stands mid-sentence."""

    offensive: Name = Field("offensive", title="The attacking stance", description="As in “regains the offensive”")
    formations: Name = Field("units", title="What scores when destroyed whole", description="Such as battalions")
    scouts: Name = Field("scouting unit", title="What intelligence needs", description="As in “a scouting unit”")
    infantry: Name = Field("infantry units", title="What intelligence counts on a 1")
    artillery: Name = Field("guns", title="What intelligence counts on a 2")
    tanks: Name = Field("vehicles", title="What intelligence counts on a 3")


class Row(Model):
    """A line of a table that dice are thrown on. The table's highest roll says which die."""

    id: Slug
    name: Name
    rolls: tuple[Face, Face] = Field(description="The lowest and highest roll")
    text: Words
    ruling: Text = Field("", description="What the product decided where the original rules are silent")


class Grant(Model):
    """Troops that stand outside the allowance, up to so many points or units."""

    points: int | None = Field(None, ge=1, le=10_000)
    units: int | None = Field(None, ge=1, le=99)
    unit: Label = Field("", description="What such a unit is called")
    unit_for: dict[Slug, Name] = Field({}, max_length=5, description="Another name for one side")
    ready_made: bool = Field(False, description="Whether the award says exactly what is fielded")
    counted: Label = Field("", description="What a unit's count is of, such as guns")
    counts_as: Arm | None = None
    aircraft: bool = False


class AwardRow(Row):
    text_for: dict[Slug, Words] = Field({}, max_length=5, description="Other words for one side")
    lasts: Lifetime
    bonus: Points = Field(0, description="Added to the allowance")
    espionage: bool = Field(False, description="Throws on the espionage table. It must last `next_battle`")
    intelligence: bool = Field(False, description="Looks at the enemy's list. It must last `until_played`")
    stops_aircraft: bool = Field(False, description="When played. It must last `until_played`")
    permits: Slug | None = Field(None, description="A trait that one unit may then have")
    grant: Grant | None = None


class EspionageRow(Row):
    text_against: Words = Field(description="As told to the victim. `text` is as told to the holder.")
    penalty: Points = Field(0, description="Taken off the victim's allowance")
    no_aircraft: bool = False
    moves_pin: bool = Field(False, description="Whether the holder may send a pin that the victim wins elsewhere")
    die: int | None = Field(
        None, ge=2, le=100, description="The sides of a further die, which {die} in the text stands for"
    )


def both(of: Callable[[Role], T]) -> Both[T]:
    return Both(invader=of("invader"), pole=of("pole"))


R = TypeVar("R", bound=Row)


def row_for(table: tuple[R, ...], roll: int) -> R:
    return next(row for row in table if row.rolls[0] <= roll <= row.rolls[1])


def die_of(table: tuple[Row, ...]) -> int:
    return max(row.rolls[1] for row in table) if table else 0


class Pack(Model):
    """All that one pin campaign needs. Every text is shown as it is, and is never markup."""

    format: Literal[1]
    id: Slug
    name: Name
    summary: Text
    credit: Text
    points: int = Field(1000, ge=1, le=100_000, description="The usual size of a battle, which a campaign can change")
    words: Wording = Wording()
    defender: Faction
    invaders: tuple[Faction, ...] = Field(min_length=1, max_length=4)
    towns: tuple[Town, ...] = Field(max_length=MOST_TOWNS)
    maps: dict[Slug, Network] = Field(min_length=1, max_length=8, description="The first is the default")
    backdrop: Backdrop
    under_picture: UnderPicture | None = Field(None, exclude=True, description="For the editor. No campaign keeps it")
    fields: dict[Kind, Battlefield] = Field(description="One for each kind of battle")
    scoring: Scoring
    awards: tuple[AwardRow, ...] = Field(max_length=100)
    espionage: tuple[EspionageRow, ...] = Field(max_length=100)
    lists: ListRules

    @cached_property
    def side(self) -> Mapping[str, Faction]:
        return {side.id: side for side in (*self.invaders, self.defender)}

    @cached_property
    def award(self) -> Mapping[str, AwardRow]:
        return {row.id: row for row in self.awards}

    @cached_property
    def award_names(self) -> tuple[tuple[str, str], ...]:
        return tuple((row.id, row.name) for row in self.awards)

    @cached_property
    def kept_awards(self) -> frozenset[str]:
        return frozenset(row.id for row in self.awards if row.lasts == "kept")

    @cached_property
    def band(self) -> Mapping[Outcome, Band]:
        return {band.outcome: band for band in self.scoring.bands}

    @cached_property
    def effect(self) -> Mapping[str, EspionageRow]:
        return {row.id: row for row in self.espionage}

    @cached_property
    def boards(self) -> Mapping[str, Board]:
        return {name: self._board(network) for name, network in self.maps.items()}

    def _board(self, network: Network) -> Board:
        named = {town for link in network.links for town in link}
        return Board(
            defender=self.defender,
            invaders=self.invaders,
            towns=tuple(town for town in self.towns if town.id in named),
            links=network.links,
            backdrop=self.backdrop,
        )
