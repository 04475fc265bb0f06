"""No input crashes a parser of ours, and what is written is read back. `make fuzz` runs these for longer."""

import json
import os
from contextlib import suppress

from hypothesis import HealthCheck, example, given, seed, settings
from hypothesis import strategies as st

from campaign.files.spreadsheets.cells import BadCell, number
from campaign.files.spreadsheets.tables import SheetError, Upload
from campaign.files.spreadsheets.units import ListSheet, Row
from campaign.files.spreadsheets.writing import write_units
from campaign.files.unpacking import answer_for
from campaign.http.sheet_preview import Preview
from campaign.workshop.mapping import coordinates
from campaign.workshop.mapping.spreadsheet import TownSheet
from tests.files.spreadsheets.samples import HEADER, ROWS, brief, read, sheet_of, text, workbook
from tests.files.spreadsheets.test_arithmetic import ASKED, READ, lines
from tests.files.spreadsheets.test_builders import PLAIN, TEXTS, as_xml, roster, selection

EXAMPLES = int(os.environ.get("MAPROOM_PARSER_EXAMPLES", "30"))
SIDES = [{"id": "red", "name": "Red", "adjective": "Red", "people": "Reds"}]


def seeded(test):
    run = settings(max_examples=EXAMPLES, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    return seed(int(os.environ.get("MAPROOM_FUZZ_SEED", "1")))(run(test))


def joined(*pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


NOISE = joined(
    *",;\t\n\n\"'=#+•[]()/.-: x°NW0129ł²٣\0", "050", "e99", "Total", "Qty", "Points", " pts", "Lat", "sep=", most=6
)
TOWNS = ["Name,Lat,Lon,City,Jump-off\nA,49.1,0°22′W,x,Red\nA,2,3", "Ort;GPS\nA;1, 2", "name;x;y\nA;1,200;3,5", "A,1,2"]
SAMPLES = [*(lines(each[0]) for each in (*READ.values(), *ASKED.values())), *TEXTS.values(), *PLAIN.values(), ""]
CHOICES = st.dictionaries(
    st.sampled_from(["header", "total", "axes", "encoding", "row.2", "row.3", "column.A", "column.C", "cell.2.C"]),
    st.sampled_from(["0", "2", "use", "skip", "name", "each", "count", "ignore", "lat", "up", "cp1251"]) | NOISE,
    max_size=3,
)


@st.composite
def spoiled(draw, samples, noise=NOISE):
    found = draw(st.sampled_from(samples))
    for at, length, new in draw(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), noise), max_size=4)):
        start = int(at * len(found))
        found = found[:start] + new + found[start + length :]
    return found


def shown(sheet):
    preview = Preview(sheet, "", "", changed=False)
    assert len(preview.rows) == len(sheet.entries) and preview.hidden
    return sheet


@seeded
@given(spoiled(SAMPLES).map(str.encode) | st.binary(max_size=40), CHOICES)
def test_any_list_is_read_or_refused_and_no_row_goes_unexplained(data, choices):
    with suppress(SheetError):
        sheet = shown(ListSheet(Upload.of(data), choices))
        used = [each.line.number for each in sheet.entries if not each.skipped]
        assert sheet.faults or (used and used == [unit.row for unit in sheet.units])


@seeded
@given(spoiled(TOWNS), CHOICES)
def test_any_towns_are_read_or_refused_and_no_row_goes_unexplained(rows, choices):
    with suppress(SheetError):
        sheet = shown(TownSheet(Upload.of(rows.encode()), choices, SIDES))
        names = {town.name.casefold() for town in sheet.towns}
        assert sheet.faults or 0 < len(names) == sum(not each.skipped for each in sheet.entries)


@seeded
@given(
    spoiled([as_xml(roster()), json.dumps({"roster": roster()})]).map(str.encode)
    | spoiled([workbook([HEADER, *ROWS])], st.binary(max_size=4))
)
def test_any_roster_or_workbook_is_read_or_refused(data):
    if not isinstance(answer := json.loads(json.dumps(answer_for(data))), str):
        with suppress(SheetError):
            sheet = shown(ListSheet(Upload(unpacked=answer), {}))
            assert sheet.faults or sheet.units


@seeded
@given(NOISE | st.text(max_size=12))
def test_any_cell_is_a_number_or_a_place_or_is_refused(cell):
    for parse in (lambda: number(cell, {}), lambda: coordinates.angle(cell), lambda: coordinates.pair(cell)):
        with suppress(BadCell):
            assert "nan" not in repr(parse()).lower()


NAMES = joined(*"'\"=+-@#,;|:.*/() 019aełЖ", "Total", "Left", "Name", "sep=", "pts", most=8).map(str.strip).filter(bool)
UNITS = st.builds(
    Row,
    row=st.just(0),
    name=NAMES,
    category=st.sampled_from(["", "hq", "light_tanks", "total", "spare"]),
    points=st.sampled_from([0, 10, 20, 30, 1050]) | st.integers(0, 100_000),
    count=st.integers(1, 3),
    armour=st.sampled_from([None, "C", "4"]),
    traits=st.sampled_from([(), ("elite", "paratroops")]),
)


@seeded
@given(st.lists(UNITS, min_size=1, max_size=6))
@example([Row(row=0, name=name, points=10) for name in ("O'Neill <3", "'=1+1", '="x"', "#REF!", "'t Regt", "a  b")])
@example([Row(row=0, name="A", points=10 * count, count=count) for count in (1, 1, 1, 3)])
def test_a_list_that_we_write_reads_back_the_same(units):
    assert [unit.model_copy(update={"row": 0, "category_text": ""}) for unit in read(write_units(units))] == units


LINES = st.lists(st.tuples(st.integers(2, 9), st.integers(1, 400)), min_size=1, max_size=8)


@seeded
@given(LINES, st.booleans(), st.permutations(range(4)), st.sampled_from(",;\t"))
def test_the_total_decides_whether_a_cost_is_for_each(bought, each, order, separator):
    costs = [count * price for count, price in bought]
    rows = [[f"Unit {n}", "Foot", count, price if each else count * price] for n, (count, price) in enumerate(bought)]
    rows = [["Unit", "Type", "Qty", "Cost"], *rows, ["Total", "", "", sum(costs)]]
    assert [unit.points for unit in read(text(([row[c] for c in order] for row in rows), separator))] == costs


@seeded
@given(st.lists(st.lists(st.integers(1, 400), min_size=2, max_size=4), min_size=1, max_size=4), st.booleans())
def test_rows_that_may_be_subtotals_are_never_counted_or_dropped_unasked(groups, above):
    rows = [HEADER]
    for group in groups:
        units, subtotal = [["Company", "Foot", points] for points in group], [["Battalion", "", sum(group)]]
        rows += subtotal + units if above else units + subtotal
    parts, whole = [points for group in groups for points in group], [row[2] for row in rows[1:]]
    assert [name for name, _text in sheet_of(text(rows)).faults] == ["total"]
    for right in (parts, whole):
        assert [unit.points for unit in read(text(rows), {"total": str(sum(right))})] == right
        assert [unit.points for unit in read(text([*rows, ["Total", "", sum(right)]]))] == right


@seeded
@given(st.lists(st.lists(st.sampled_from([50, 100]), min_size=1, max_size=2), min_size=1, max_size=2), st.booleans())
@example([[100]], False)
def test_bare_sums_of_equal_units_are_asked_about_or_pointed_out(groups, above):
    rows = [["Name", "Points"]]
    for group in groups:
        units, subtotal = [["Company", points] for points in group], [["Battalion", sum(group)]]
        rows += subtotal + units if above else units + subtotal
    sheet = sheet_of(text(rows))
    assert sheet.questions or any("may be a sum" in note for note in sheet.notes)


@seeded
@given(st.lists(st.integers(1, 3000), min_size=1, max_size=6), st.sampled_from(["{} [{:,}pts]: Kit", "{} ({})"]))
def test_a_builders_text_and_its_roster_give_the_units_that_were_put_in(costs, form):
    units = [(f"Unit {chr(65 + n)}", "foot", points) for n, points in enumerate(costs)]
    rows = [f"++ Army [{sum(costs)}pts] ++", "+ Foot +", *(form.format(name, points) for name, _kind, points in units)]
    tree = {
        "forces": [{"selections": [selection(name, 1, kind, [selection("Kit", n - 1)]) for name, kind, n in units]}]
    }
    assert brief(sheet_of("\n".join(rows)).units) == units
    assert brief(ListSheet(Upload(unpacked=answer_for(as_xml(tree).encode())), {}).units) == units
