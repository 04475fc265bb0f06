import pytest

from tests.files.spreadsheets.samples import HEADER, ROWS, UNITS, brief, faults, read, text, workbook

LAYOUTS = {
    "other headers": [[" UNIT ", "type", "Cost (pts)"], *ROWS],
    "Polish": [["Nazwa", "Rodzaj", "Wartość"], *ROWS],
    "German": [["Einheit", "Gattung", "Gesamtpunkte"], *ROWS],
    "reversed": [row[::-1] for row in [HEADER, *ROWS]],
    "extra columns": [["", "Painted", *HEADER], *[["", "yes", *row] for row in ROWS]],
    "title": [["My army"], ["Points", 1300], [], HEADER, *ROWS],
    "total and notes": [HEADER, *ROWS, ["TOTAL:", "", 1210], ["Bring dice"], ["Remaining", "", 90]],
    "bare total": [HEADER, *ROWS, ["", "", 1210]],
    "worded total": [HEADER, *ROWS, ["Total for Saturday", "", 1210]],
    "notes": [HEADER, *ROWS, [], ["Ask Anna about the guns"]],
    "subtotals": [HEADER, *ROWS[:2], ["Cavalry total", "Cavalry", 1050], ROWS[2], ["Rifles", "Subtotal", 120]],
    "headings": [HEADER, ROWS[0], [], ["Cavalry"], ROWS[1], HEADER, ["# on foot"], ROWS[2]],
    "no header": [["My army"], *ROWS, ["Razem", "", 1210]],
}


@pytest.mark.parametrize("save", [text, workbook])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_list(layout, save):
    assert brief(read(save(LAYOUTS[layout]))) == UNITS


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("written", "points"),
    [("1,050", 1050), ("1 050", 1050), ("1\xa0050", 1050), ("1.050,00", 1050), ("120.0", 120), ("120,00", 120),
     ("120 pts", 120), ("0", 0)],
)  # fmt: skip
def test_numbers_as_people_write_them(written, points, separator):
    assert read(text([HEADER, ROWS[0], ["Guns", "", f'"{written}"']], separator))[1].points == points


@pytest.mark.parametrize("written", ["abc", "12,5", "1,125", "-5", "100001", "1 20", "2x40", "1e99", "NaN", "=1+1"])
def test_a_bad_cell_is_named(written):
    (problem,) = faults(text([HEADER, *ROWS[:2], ["Guns", "", written]], ";").encode("cp1250"))
    assert problem.startswith(f"Row 4, column C (Points), has “{written}”.")


def test_thousands_split_by_the_separator_are_refused():
    assert "Row 2" in faults("Name,Points\nTanks,1,250\n")[0]


@pytest.mark.parametrize("unit", [["Guns", "Artillery", ""], ["Guns"], ["", "Artillery", 30], ["x" * 81, "", 1]])
def test_a_unit_is_never_dropped_for_being_incomplete(unit):
    assert faults(text([HEADER, *ROWS, unit]))[0].startswith("Row 5, column")


def test_every_bad_cell_is_named_up_to_twenty():
    problems = faults("Name,Points\n" + "Guns,abc\n" * 30)
    assert len(problems) == 20
    assert problems[-1].startswith("Row 21,")


@pytest.mark.parametrize(("category", "points"), [("Infantry", 1210), ("", 75)])
def test_a_unit_may_be_called_total_something(category, points):
    assert read(text([HEADER, *ROWS, ["Total war battalion", category, points]]))[-1].name == "Total war battalion"


def test_what_could_be_a_unit_or_a_total_is_asked_about():
    assert "Row 4" in faults("Name,Points\nA,10\nB,20\nTotal war battalion,30\n")[0]


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Points", "120"), ("Pts each", "40"), ("Cost,Total", "40,120"), ("Total,Unit cost", "120,40")],
)
def test_points_are_the_whole_lines(header, cells):
    assert read(f"Name,Qty,{header}\nGuns,3,{cells}\n")[0].points == 120


@pytest.mark.parametrize(("header", "cells"), [("Each,Total", "40,100"), ("Points,Cost", "40,50"), ("Unit cost", "40")])
def test_costs_that_cannot_be_told_apart_are_refused(header, cells):
    assert "not clear what each line costs" in faults(f"Name,Qty,{header}\nGuns,3,{cells}\n")[0]


@pytest.mark.parametrize(
    "name",
    [
        "Pirates \U0001f3f4\u200d\u2620\ufe0f",
        "Scots \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "پیاده\u200cنظام",
        "T-34\u200cها",
        "അവന്\u200d",
    ],
)
def test_a_joiner_stays_in_a_name_and_does_no_harm_to_a_heading_or_a_number(name):
    rows = [["\u200dName", "Poi\u200cnts\u200d"], [f"\u200e{name}", "\u20661\u200d20\u200c pts\u2069"]]
    assert brief(read(text([*rows, ["Total\u200d", "120\u200b"]]))) == [(name, "", 120)]


def test_numbering_the_rows_is_not_a_count():
    assert [unit.count for unit in read("Number,Name,Points\n1,A,5\n2,B,5\n3,C,5\n")] == [1, 1, 1]


def test_pasted_rows_with_every_column():
    first, second = read("Staff\tHeadquarters\t40\n7TP\tLight tanks\t95\t5\tc\t4.0\tElite, paratroops\tThe Loan")
    assert (first.category, first.category_text, first.count, first.armour) == ("hq", "Headquarters", 1, None)
    assert (second.row, second.points, second.count, second.armour, second.gun) == (2, 95, 5, "C", "4")
    assert (second.traits, second.award) == (("elite", "paratroops"), "the_loan")


def test_with_no_headings_a_class_of_armour_is_no_cost():
    assert [(unit.points, unit.count, unit.armour) for unit in read("Tanks,Armour,80,2,4")] == [(80, 2, "4")]


@pytest.mark.parametrize("pasted", ["Guns\t30\tArtillery", "30\tGuns\tArtillery", "Guns, Artillery, 30"])
def test_the_one_numeric_column_is_the_points(pasted):
    assert brief(read(pasted)) == [("Guns", "artillery", 30)]


@pytest.mark.parametrize("pasted", ["Guns\t3\t30", "Guns\tArtillery", "Guns", "Guns\tArtillery\t\t3"])
def test_unclear_pasted_rows_are_refused(pasted):
    assert "not clear" in faults(pasted)[0] or "is empty" in faults(pasted)[0]
