"""The sheet's own figures choose among its readings, and the person is asked when they do not."""

import pytest

from tests.files.spreadsheets.samples import brief, read, sheet_of, workbook

# A slash ends a row. Each list has the points of its units.
READ = {
    "a count called No.": ("Unit,Type,No.,Points each/Rifles,Inf,3,100/Tanks,Arm,2,100", [300, 200]),
    "a count called #": ("Unit,#,Pts per model/Rifles,3,100/Tanks,2,50", [300, 100]),
    "a No. that numbers the rows": ("No.,Unit,Points each/1,Rifles,100/2,Tanks,50/3,Guns,20", [100, 50, 20]),
    "the total shows a price each": ("Unit,Type,Qty,Cost/Staff,HQ,1,30/Rifles,Inf,3,100/Total,,4,330", [30, 300]),
    "the total shows a line's cost": ("Unit,Type,Qty,Cost/Staff,HQ,1,30/Rifles,Inf,3,100/Total,,4,130", [30, 100]),
    "the total is above": ("Total:,330//Unit,Qty,Cost/Staff,1,30/Rifles,3,100", [30, 300]),
    "the total is beside": ("Unit,Qty,Cost,,,/Staff,1,30,,Total,330/Rifles,3,100", [30, 300]),
    "a total with no label": ("Unit,Qty,Cost/Staff,1,30/Rifles,3,100/,,330", [30, 300]),
    "unknown headings and a product": ("Egység,Darab,Ár,Érték/Puskás,3,100,300/Harckocsi,2,45,90", [300, 90]),
    "unknown headings and a total": ("Egység,Darab,Ár/Puskás,3,100/Harckocsi,2,45/,,390", [300, 90]),
    "one unknown column of figures": ("Egység,Pont/Puskás,300/Harckocsi,90", [300, 90]),
    "an unknown count and a total": ("Unit,Stands,Points/Rifles,3,100/Tanks,2,45/Total,,390", [300, 90]),
    "Spanish": ("Nombre;Tipo;Cantidad;Puntos/Fusileros;Inf;3;300/Carros;Blind;2;200", [300, 200]),
    "French": ("Unité;Catégorie;Nombre;Coût unitaire/Fusiliers;Inf;3;100/Chars;Blindés;2;50", [300, 100]),
    "half points each": ("Name;Qty;Points each/Staff;1;30/Rifles;4;12,5", [30, 50]),
    "two rows of headings": ("Unit,Qty,Points,/,,Each,Total/Rifles,3,100,300/Tanks,2,100,200", [300, 200]),
    "two rows, turned about": ("Points,,Qty,Unit/Total,Each,,/300,100,3,Rifles/200,100,2,Tanks", [300, 200]),
    "a section called as a column is": ("Unit,Points/Armour/Tanks,200/Guns,30", [200, 30]),
    "ticks that the total counts": ("Unit,Take,Points/Staff,TRUE,45/Guard,FALSE,420/Tanks,✓,150/Total,,195", [45, 150]),
    "ticks that it does not": ("Unit,Painted,Points/Staff,TRUE,45/Guard,FALSE,420/Total,,465", [45, 420]),
    "a count of none": ("Unit,Qty,Each,Total/Rifles,3,100,300/Horse,0,80,0/Tanks,2,100,200", [300, 200]),
    "no count and no total": ("Unit,Qty,Each,Total/Rifles,3,100,300/Horse,,80,/Tanks,2,100,200", [300, 200]),
    "a dash for none": ("Unit,Type,Qty,Each,Total/Rifles,Inf,3,100,300/Horse,Cav,-,80,-", [300]),
    "an empty count is one": ("Unit,Type,Qty,Each/Staff,HQ,,30/Rifles,Inf,3,100", [30, 300]),
    "unless the total says none": ("Unit,Type,Qty,Each/Horse,Cav,,80/Rifles,Inf,3,100/Total,,,300", [300]),
    "footers": ("Name,Type,Points/Staff,HQ,30/Rifles,Inf,470//Total,,500/Points allowed,,600/Left,,100", [30, 470]),
    "unknown footers": (
        "Name,Type,Points/Staff,HQ,30/Rifles,Inf,470/Total,,500/Agreed size,,600/Over,,-100",
        [30, 470],
    ),
    "a total over its limit": ("Name,Points\nStaff,30\nRifles,470\nTotal,500/600", [30, 470]),
    "section headings": ("Unit,Type,Points/Core,,/Rifles,Inf,300/Support,,/Tanks,Arm,200", [300, 200]),
    "subtotals above": ("Name,Type,Points/I Bn,,300/A,Inf,100/B,Inf,200/II Bn,,70/C,Inf,70", [100, 200, 70]),
    "bare subtotals and a total": ("Name,Points/I Bn,300/A,100/B,200/II Bn,90/C,40/D,50/Total,390", [100, 200, 40, 50]),
    "a total for each section": ("Name,Points/A,100/B,200/Total,300/C,40/D,50/Total,90", [100, 200, 40, 50]),
    "a total for each category": ("Name,Type,Points/A,Inf,100/G,Art,60/B,Inf,200//,Inf total,300", [100, 60, 200]),
    "a sum by chance that the total counts": ("Name,Type,Points/A,Inf,50/B,Inf,50/Tank,,100/Total,,200", [50, 50, 100]),
    "a formation that the total counts": ("Name,Type,Points/I Bn,,100/A,Inf,50/B,Inf,50/Total,,200", [100, 50, 50]),
    "subtotals that the total leaves out": ("Name,Type,Points/A,Inf,50/B,Inf,50/Core,,100/Total,,100", [50, 50]),
    "a price that is only its neighbour's": ("Name,Type,Points/S,HQ,5/A,Inf,50/B,,50/C,Art,70", [5, 50, 50, 70]),
    "units of one price": ("Name,Points/Staff,30/A,50/B,50/C,50/D,50", [30, 50, 50, 50, 50]),
    "upgrades in the line's total": ("Unit,Points,Kit,Total/Staff,30,5,35/Rifles,100,20,120", [35, 120]),
    "a sum by chance": ("Name,Points/A,50/B,50/C,100", [50, 50, 100]),
    "a sum by chance among categories": ("Name,Type,Points/A,X,50/B,X,50/C,X,100/D,X,200", [50, 50, 100, 200]),
    "a unit with no category": ("Name,Type,Points/Staff,,30/Rifles,Inf,300", [30, 300]),
    "two columns with the same costs": ("Name,Move,Cost,Value/A,5,130,130/B,6,25,25", [130, 25]),
    "row numbers under any heading": ("Name,Line,Per unit/A,1,95/B,2,170", [95, 170]),
    "the reading that explains every subtotal": (
        "Name,Type,Qty,Pts/A,X,2,175/B,X,3,175/Core,,,875/C,Y,1,200/D,Y,2,200/E,Y,2,150/Wing,,,900/Total,,,1775",
        [350, 525, 200, 400, 300],
    ),
    "a running total": ("Name,Points,Running total/A,100,100/B,200,300/C,50,350", [100, 200, 50]),
    "a total in the title": ("Poland (330 points)/Unit,Qty,Cost/Staff,1,30/Rifles,3,100", [30, 300]),
    "an unknown label above": ("Limit,400/Fielded,330//Unit,Qty,Cost/Staff,1,30/Rifles,3,100", [30, 300]),
    "a count in the name": ("Unit,Points each/Staff,30/3x Rifles,100/Tanks x2,45", [30, 300, 90]),
    "a count among statistics": (
        "Unit,M,F,S,T,W,L,Figs,Each/A,6,3,4,5,2,9,3,10/B,8,4,4,3,1,7,2,5/,,,,,,,,40",
        [30, 10],
    ),
    "a table for each arm": ("Foot,Qty,Points/Rifles,1,300//Armour,Qty,Points/Tanks,1,90", [300, 90]),
    "pasted cells between a title and a note": (
        "Poland, 500 points/A\tInf\t360\t3/B\tHQ\t100/C\tHQ\t5//Dice",
        [360, 100, 5],
    ),
    "one row under a title with a figure": ('"Poland, 500 points"/Tanks,Armour,25//Bring dice', [25]),
    "a total row of several columns": ("Name,Qty,Each,Total/A,3,100,300/B,2,45,90/Total,5,145,390", [300, 90]),
}
# Each has the choice that is asked for, and then the points of the units under each answer.
ASKED = {
    "a stale total": ("Name,Points/A,100/B,250/Total,300", "total", {"350": [100, 250]}),
    "a stale total and a count": ("Name,Qty,Cost/A,3,100/B,1,5/Total,,9", "total", {"105": [100, 5], "305": [300, 5]}),
    "a stale subtotal": ("Name,Points/A,100/Subtotal,90/B,250/Total,350", "total", {"350": [100, 250]}),
    "a count, or an id": ("#,Unit,Pts each/3,A,100/2,B,50", "total", {"150": [100, 50], "400": [300, 100]}),
    "a price": ("Name,Qty,Price/A,3,100/B,2,45", "total", {"145": [100, 45], "390": [300, 90]}),
    "an unknown count": ("Name,Stands,Points each/A,3,100/B,2,45", "total", {"145": [100, 45], "390": [300, 90]}),
    "a wrong product": ("Name,Qty,Each,Total/A,3,100,200/Total,,,200", "total", {"200": [200], "300": [300]}),
    "a running Total": ("Name,Points,Total/A,40,40/B,270,310", "total", {"310": [40, 270], "350": [40, 310]}),
    "upgrades and a count": ("Unit,Qty,Each,Kit,Total/A,1,30,5,35/B,3,100,20,320", "total", {"355": [35, 320]}),
    "a subtotal of one": ("Name,Type,Points/I Bn,,100/A,Inf,100", "total", {"200": [100, 100], "100": [100]}),
    "a unit that costs as much as those below": (
        "Name,Type,Points/Staff,,100/A,Inf,50/B,Inf,50",
        "total",
        {"200": [100, 50, 50], "100": [50, 50]},
    ),
    "a unit that costs as much as those above": (
        "Name,Type,Points/A,Inf,100/B,Inf,200/2nd Tank Company,,300",
        "total",
        {"600": [100, 200, 300], "300": [100, 200]},
    ),
    "two such units": (
        "Name,Type,Points/Tank,,10/A,Inf,5/B,Inf,5/Tank,,10/C,Inf,5/D,Inf,5",
        "total",
        {"40": [10, 5, 5, 10, 5, 5], "20": [5, 5, 5, 5]},
    ),
    "sums within sums": (
        "Name,Type,Points/Rgt,,37/I,,30/A,Inf,10/B,Inf,20/II,,7/C,Inf,7",
        "total",
        {"37": [10, 20, 7]},
    ),
    "an unknown word for total": (
        "Unit,Type,Qty,Cost/A,HQ,1,30/B,Inf,3,100/Összesen,,4,330",
        "total",
        {"330": [30, 300]},
    ),
    "an unknown label below": ("Unit,Qty,Cost/A,1,30/B,3,100/Fielded,,330/Limit,,400", "total", {"330": [30, 300]}),
    "a bare sum": ("Name,Points/A,10/B,25/C,40/Összesen,75", "total", {"150": [10, 25, 40, 75], "75": [10, 25, 40]}),
    "an unknown footer": ("Name,Points/A,45/B,420/C,150/Fielded,615/Game size,750", "total", {"615": [45, 420, 150]}),
    "a unit under the total": ("Name,Points/A,10/B,25/Total,35/C,40", "total", {"75": [10, 25, 40]}),
    "a sum with no count": ("Name,Qty,Pts/A,3,6/B,2,6/C,,12/D,2,50", "total", {"74": [6, 6, 12, 50], "62": [6, 6, 50]}),
    "a bare sum of two": ("Name,Points/A,60/B,370/Összesen,430", "total", {"430": [60, 370], "860": [60, 370, 430]}),
    "bare sections of one": ("Name,Points/Core,150/A,150/Wing,180/B,180", "total", {"330": [150, 180]}),
    "a unit before the sections": ("Name,Points/Staff,5/Core,90/A,40/B,50", "total", {"95": [5, 40, 50]}),
    "and a subtotal below": ("Name,Type,Points/S,HQ,5/A,Inf,40/B,Inf,50/Core,,90", "total", {"95": [5, 40, 50]}),
    "bare subtotals and a bare total": (
        "Name,Points/A,10/B,20/Core,30/C,7/Wing,7/Army value,37",
        "total",
        {"37": [10, 20, 7], "111": [10, 20, 30, 7, 7, 37]},
    ),
    "and that total above": ("Name,Points/Összesen,37/Core,30/A,10/B,20/Wing,7/C,7", "total", {"37": [10, 20, 7]}),
    "a section with a unit of no category": (
        "Name,Type,Points/Core,,30/A,,10/B,Inf,20/Wing,,9/C,Inf,4/D,Inf,5",
        "total",
        {"39": [10, 20, 4, 5]},
    ),
    "a stale formation": ("Name,Type,Points/1st Bn,,300/A,Inf,110/B,Inf,200", "total", {"310": [110, 200]}),
    "a stale subtotal beside sound ones": (
        "Name,Type,Points/I,,300/A,Inf,100/B,Inf,200/II,,9/C,Inf,4/D,Inf,5/III,,60/E,Inf,70",
        "total",
        {"379": [100, 200, 4, 5, 70]},
    ),
}


def lines(rows):
    return rows if "\n" in rows else rows.replace("/", "\n")


def points(rows, choices=None):
    return [unit.points for unit in read(lines(rows), choices)]


@pytest.mark.parametrize("kind", READ)
def test_a_sheet_that_shows_its_meaning_is_read(kind):
    assert points(READ[kind][0]) == READ[kind][1]


@pytest.mark.parametrize("kind", ASKED)
def test_a_sheet_that_does_not_is_asked_about(kind):
    rows, name, answers = ASKED[kind]
    assert [each for each, _text in sheet_of(lines(rows)).faults] == [name]
    assert {answer: points(rows, {name: answer}) for answer in answers} == answers


def test_forgotten_points_are_never_taken_for_a_heading():
    assert sheet_of(lines("Name,Points/A,10/Guns/B,25")).faults[0][1].startswith("Row 3, column B (Points), is empty.")


def test_no_column_with_another_heading_is_taken_for_the_names():
    rows = "Armour,Qty,Points/Tanks,1,90/Foot,Qty,Points/A,1,300"
    assert "which has the names" in sheet_of(lines(rows)).faults[0][1]
    assert points(rows, {"column.A": "name"}) == [90, 300]


def test_an_answer_holds_only_for_the_total_that_was_shown():
    sheet = sheet_of(lines(ASKED["a stale total"][0]), {"total": "350", "cell.2.B": "900"})
    assert ([name for name, _text in sheet.faults], sheet.totals) == (["total"], (1150, 300))


def test_the_person_overrules_a_column_and_a_row():
    rows = "Name,Qty,Points,Old points/A,3,100,90/Total,1,5,4"
    assert points(rows, {"column.C": "each", "row.3": "use"}) == [300, 5]
    assert points(rows, {"column.C": "ignore", "column.D": "points", "row.3": "skip"}) == [90]


def test_a_column_of_extras_is_added_once_he_says_so():
    rows = "Name,Qty,Each,Kit/A,3,100,20/B,1,5,/Total,,,325"
    assert points(rows, {"column.D": "extra"}) == [320, 5]
    assert "“2o”" in sheet_of(lines(rows.replace("20", "2o")), {"column.D": "extra"}).faults[0][1]


def test_a_column_of_figures_is_never_left_in_silence():
    assert sheet_of(lines("Name,Stands,Points/A,3,100/B,2,45")).notes == [
        "These columns have figures that are not used: B (Stands)."
    ]
    assert "taken as a subtotal" in sheet_of(lines(READ["subtotals above"][0])).notes[0]
    assert sheet_of(lines(READ["a sum by chance"][0])).notes[0].endswith("may be a sum: 4.")
    assert sheet_of(lines("Name,Points/A,50/B,50/C,100/Total,200")).notes == []
    assert "whole line" in sheet_of(lines("Name,Qty,Points/A,3,100")).notes[0]
    assert "no count is taken as one" in sheet_of(lines("Name,Qty,Each/A,3,100/B,,80")).notes[0]


def test_each_skipped_row_says_why():
    sheet = sheet_of(lines("Name,Qty,Each/CORE/A,2,5/B,0,9/Total,,10/Limit,,20/Bring dice"))
    reasons = ["It is a heading", "", "None are taken", "It is a total", "It is about the allowance", "It is a note"]
    assert [each.skipped for each in sheet.entries] == reasons


@pytest.mark.parametrize(
    "rows",
    [
        [["Category", "Name", "Points"], ["Infantry", "A", 100], [None, "B", 100], ["Armour", "C", 70]],
        [["Name", "Points"], ["Infantry"], ["A", 100], ["B", 100], ["Armour"], ["C", 70]],
    ],
)
def test_a_category_that_is_written_once_covers_the_rows_below(rows):
    assert brief(read(workbook(rows))) == [("A", "infantry", 100), ("B", "infantry", 100), ("C", "armour", 70)]


def test_a_blank_stays_blank_where_categories_are_written_on_each_row():
    assert [unit.category for unit in read(lines("Type,Name,Points/HQ,A,5/HQ,B,7/,C,90"))] == ["hq", "hq", ""]
