"""The public Python API. A program written against a release must keep working, so `KEPT` only ever grows."""

import inspect
import re
import subprocess
import sys

import pytest

import maproom
from scenarios.registry import SCENARIOS
from tests.manual.pages import ROOT, examples
from tests.support.club import figures
from tests.transfer.games import CAST, exported, first, made_up, mid_game, play_at_random, records_of
from tests.web.test_every_scenario import seated

KEPT = """
ExportError(Exception)
Game.act(username, action)
Game.battles(username=None)
Game.enlist(username, side=None)
Game.log(username=None)
Game.offers(username)
Game.players()
Game.scenario
Game.state(username=None)
Refusal(Exception)
Refusal.rule
calculate(scenario, name, figures)
new_game(scenario, *, preset=None, sides=None, pack=None, house_rules=None, seed=None)
read_export(path, *, seed=None)
"""


def spelt(name, thing):
    if inspect.isclass(thing):
        yield from (f"{name}({base.__name__})" for base in thing.__bases__ if base is not object)
        for member, each in vars(thing).items():
            yield from () if member.startswith("_") else spelt(f"{name}.{member}", each)
    elif inspect.isfunction(thing):
        own = (each for each in inspect.signature(thing).parameters.values() if each.name != "self")
        yield f"{name}{inspect.Signature([each.replace(annotation=each.empty) for each in own])}"
    else:
        yield name


def test_the_names_and_signatures_are_those_that_were_released():
    assert sorted(line for name in maproom.__all__ for line in spelt(name, getattr(maproom, name))) == sorted(
        KEPT.strip().splitlines()
    )
    assert {name for name in vars(maproom) if not name.startswith("_")} == set(maproom.__all__)


def test_the_manual_names_them_all():
    text = (ROOT / "docs/architecture.md").read_text()
    names = (re.sub(r"^Game|^Refusal(?=\.)|\(Exception\)", "", line) for line in KEPT.strip().splitlines())
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_manuals_example_runs_with_no_server_and_writes_nothing(club, tmp_path):
    club.fight(score=(200, 0))
    (folder := tmp_path / "script").mkdir()
    (folder / "autumn.maproom.json").write_bytes(exported(club))
    [example], [promised] = examples("docs/architecture.md", "python"), examples("docs/architecture.md", "text")
    program = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n{example}\nassert 'django' not in sys.modules"
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert (done.stderr, done.stdout) == ("", promised)
    assert [each.name for each in folder.iterdir()] == ["autumn.maproom.json"]


def read(data, tmp_path, **options):
    (file := tmp_path / "campaign.json").write_bytes(data)
    return maproom.read_export(file, **options)


def assert_reads_as_the_server_does(game, club, people):
    for who in people:
        document = club.get(who).json()
        assert game.state(who) == document["state"]
        assert who is None or game.offers(who) == document["offers"]
        assert game.battles(who) == club.everything(who, "battles/")
        told = [line for line in club.everything(who, "log/") if not line["taken_back"]]
        fields = ("bound", "type", "text", "detail")
        standing = [{name: line[name] for name in fields} for line in told]
        assert game.log(who) == [line for line in standing if line["type"] not in ("taken_back", "rule_waived")]
        shown = [{name: each[name] for name in ("username", "name", "umpire", "side")} for each in document["players"]]
        assert game.players() == shown


@pytest.mark.parametrize("name", SCENARIOS)
def test_an_export_reads_as_the_server_does(found, tmp_path, name):
    club, people = seated(found, name)
    play_at_random(club, people, 25)
    game = read(exported(club), tmp_path)
    assert game.scenario == name
    assert_reads_as_the_server_does(game, club, [None, *people])


def test_secrets_corrections_and_hand_overs_are_read_and_play_goes_on_alike(club, tmp_path):
    mid_game(club)
    assert club.post("umpire", "hand-overs/", player="soviet", name="Fifth Army").status_code == 200
    game = read(exported(club), tmp_path)
    assert_reads_as_the_server_does(game, club, CAST)
    assert game.state("german") != game.state("pole")
    for who, action in [
        ("umpire", {"type": "amend", "battle": 1, "reason": "Miscounted again", **figures(0, 10)}),
        ("umpire", {"type": "close_bound", "bound": 2}),
    ]:
        club.do(who, **action)
        club.work()
        game.act(who, action)
    assert_reads_as_the_server_does(game, club, CAST)


def test_table_dice_wait_to_be_thrown_and_can_be_corrected(found, tmp_path):
    club = found(dice="table")
    club.fight(score=(100, 0))
    game = read(exported(club), tmp_path)
    [owed] = game.state("german")["to_throw"]
    game.act("german", {"type": "enter_roll", "value": 47})
    game.act("umpire", {"type": "amend_roll", "battle": 1, "key": owed["key"], "value": 74, "reason": "Misread"})
    assert game.battles()[0]["rolls"] == [74]


def started(seed=None):
    game = maproom.new_game("poland-1939", house_rules={"points": 500}, seed=seed)
    game.enlist("german", "german")
    game.enlist("pole", "polish")
    game.act("german", {"type": "jump_off", "town": "mlawa"})
    return game


def rolls_of(game):
    game.act("german", {"type": "book", "invader": "german", "pole": "pole", "town": "plock"})
    game.act("umpire", {"type": "report", "battle": 1, "confirm": True, **figures(300, 0)})
    return game.battles()[0]["rolls"]


def test_a_seed_decides_the_dice():
    assert rolls_of(started(seed=1)) == rolls_of(started(seed=1)) != rolls_of(started(seed=2))


def test_a_slip_can_be_taken_back():
    game = started()
    game.act("german", {"type": "take_back"})
    assert [pin for pin in game.state()["pins"] if pin["side"] == "german"] == []


@pytest.mark.parametrize(
    ("attempt", "rule", "says"),
    [
        (lambda game: game.act("pole", {"type": "close_bound", "bound": 1}), "P4", "Only the umpire"),
        (lambda game: game.act("german", {"type": "jump_off"}), None, "town: This is needed"),
        (lambda game: game.act("german", {"type": "fly"}), None, "no such action"),
        (lambda game: game.act("german", "jump_off"), None, "dictionary"),
        (lambda game: game.act("germna", {"type": "take_back"}), None, "Nobody called “germna”"),
        (lambda game: game.act(None, {"type": "take_back"}), None, "username"),
        (lambda game: game.state("germna"), None, "Nobody called"),
        (lambda game: game.enlist("swede", "swedish"), "P1", "not a side"),
        (lambda game: game.enlist("swede", None), None, "side"),
        (lambda game: game.enlist("german", "soviet"), "P1", "already playing"),
        (lambda game: game.enlist(" ", "soviet"), None, "username"),
        (lambda game: maproom.new_game("poland"), None, "poland-1939"),
        (lambda game: maproom.new_game("poland-1939", house_rules={"points": 0}), None, "house_rules.points"),
        (lambda game: maproom.calculate("hof-gap-1985", "defeat", {}), None, "victory"),
        (lambda game: maproom.calculate("leningrad-1941", "victory", {"bid": 62}), None, "total"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(attempt, rule, says):
    game = started()
    before = game.state("umpire"), game.players(), game.log()
    with pytest.raises(maproom.Refusal, match=says) as refusal:
        attempt(game)
    assert refusal.value.rule == rule
    assert (game.state("umpire"), game.players(), game.log()) == before


def test_a_file_that_cannot_be_read_names_its_fault(club, tmp_path):
    club.fight()
    data = exported(club)

    def changed(kind, **fields):
        records = records_of(data)
        first(records, kind).update(fields)
        return made_up(records)

    for bad, cause in [
        (b"", "empty"),
        (b"Name,Points", "not a campaign"),
        (data[:-200], "cut short"),
        (data.replace(b"Autumn", b"Winter"), "checksum"),
        (changed("campaign", ledger_format=99), "newer Map Room"),
        (changed("entry", events=[{"type": "from_the_future"}]), "newer Map Room"),
        (changed("entry", events=[]), "do not add up"),
    ]:
        with pytest.raises(maproom.ExportError, match=cause):
            read(bad, tmp_path)


def test_commands_are_named_as_the_server_names_them(found):
    club, game = found(cast={"german": "german", "pole": "polish"}), maproom.new_game("poland-1939")
    game.enlist("german", "german")
    game.enlist("pole", "polish")
    change = {"type": "change_side", "player": "pole", "side": "soviet"}
    club.do("umpire", **change)
    game.act("umpire", change)
    titles = [each["title"] for each in game.state()["commands"]]
    assert titles == [each["title"] for each in club.state()["commands"]]
    assert (len(set(titles)), "Third Army" in titles) == (4, True)
