import io
import re

import pytest
from openpyxl import Workbook

from campaign.files.spreadsheets.tables import SheetError, Upload
from campaign.workshop.mapping.spreadsheet import TownSheet

SIDES = [
    {"id": "us", "name": "United States", "adjective": "American", "people": "Americans"},
    {"id": "uk", "name": "Britain", "adjective": "British", "people": "Britons"},
]


def sheet_of(text, choices=None, sides=SIDES):
    return TownSheet(Upload.of(text.encode() if isinstance(text, str) else text), choices or {}, sides)


def read(text, sides=SIDES, **answers):
    sheet = sheet_of(text, answers, sides)
    assert sheet.faults == []
    return sheet


@pytest.mark.parametrize(
    "text",
    [
        "Name,Latitude,Longitude\nCaen,49.175,-0.375",
        "LNG;Town;LAT (°N)\n-0,375;Caen;49,175",
        "Towns of Normandy\n\nCity\tLat\tLong\nCaen\t49°10′30″N\t0°22′30″W",
        "Ort;Breite;Länge\nCaen;N 49 10 30;W 0 22 30",
        "name;lat;lon\nCaen;49º 10,5' n;−0°22'30''",
        "name;lat;lon\nCaen;49d10m30s;0.375 West",
        "name;lat;Longitude (W)\nCaen;49:10:30;0.375",
        'Place,Lat/Long\nCaen,"49.175, -0.375"',
        "Place;Lon, Lat\nCaen;-0,375 49,175",
        "Place;Lat Lon\nCaen;49,175, -0,375",
        "Place;Lat Lon\nCaen;(49.175,-0.375)",
        "Place;Coordinates\nCaen;0°22′30″W 49°10′30″N",
        "Place;GPS coordinates\nCaen;N49 10.5 W0 22.5",
        "Place;Location\nCaen;49.175N0.375W",
        "WKT,name\nPOINT (-0.375 49.175),Caen",
        "Name,Lat,Lon,Type\n-,deg,deg,\nCaen,49.175,-0.375,Port",
        "X,Y,Name\n0.375W,49.175N,Caen",
    ],
)
def test_caen_however_it_is_written(text):
    listed = read(text)
    assert listed.globe
    assert [(town.name, town.place) for town in listed.towns] == [("Caen", pytest.approx((-0.375, 49.175)))]


@pytest.mark.parametrize(
    ("rows", "place"),
    [("A;1.200,5;3,25", (1200.5, 3.25)), ("A;1,200;3,25", (1.2, 3.25)), ("A;1,200;3.25", (1200, 3.25))],
)
def test_the_other_figures_show_what_a_comma_means(rows, place):
    assert read(f"name;x;y\n{rows}", axes="down").towns[0].place == place


def test_figures_that_could_mean_several_things_are_asked_about():
    (asked,) = sheet_of("name,x,y\nA,10,20").questions
    assert (asked.text, list(asked.choices)) == ("Row 2 has 10 / 20. What are they?", ["lon lat", "down", "up"])
    assert read("name,x,y\nA,10,20", axes="up").towns[0].place == (10, -20)
    assert read("name;coordinates\nA;10, 20", axes="lat lon").towns[0].place == (20, 10)
    assert read("name,easting,northing\nA,451000,5448000").towns[0].place == (451000, -5448000)


def test_cities_and_jump_offs():
    listed = read("Town,Lat,Lon,City?,Jump-off\nA,1,1,x,\nB,2,2,no,Americans\nC,3,3,Capital,britain")
    assert [town[2:4] for town in listed.towns] == [("city", None), ("town", "us"), ("capital", "uk")]
    assert read("Town,Lat,Lon,British jump-off\nA,1,1,yes").towns[0].frontier == "uk"
    assert read("Town,Lat,Lon,Jump off\nA,1,1,TRUE", SIDES[:1]).towns[0].frontier == "us"


def test_a_second_town_of_one_name_is_numbered_and_a_repeated_row_counts_once():
    listed = read("name,lat,lon\nNeustadt,1,1\nNeustadt,2,2\nNeustadt,1,1\nNeustadt (2),3,3\nThe south")
    assert [town.name for town in listed.towns] == ["Neustadt", "Neustadt (3)", "Neustadt (2)"]
    assert [each.skipped for each in listed.entries] == ["", "", "It repeats row 2", "", "It has no coordinates"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Caen,49.1,-0.3", "which the coordinates"),
        ("name,lat,lon\nCaen,49,18,-0,37", "Row 2.*more cells"),
        ("name,lat,lon\nSuva,178.4,-18.1", "Row 2 is not on the globe"),
        ("name,lat,lon\nCaen,0.3W,49N", "swapped"),
        ("name,lat,lon\nCaen,49.1,", r"Row 2, column C \(lon\), is empty"),
        ("name,lat,lon\n,49.1,3", "Row 2.*Give it a name"),
        ("name,lat,lon\nCaen,49 75,3", "under 60"),
        ("name,lat,lon\nCaen,-49S,3", "not both"),
        ("name,lat,lon\nCaen,49N,3 O", "Write E or W"),
        ("name,lat,lon\nCaen,nan,1e999", "Row 2, column B"),
        ("lat,lon,city\n1,2,yes\n3,4,no", "which has the names"),
        ("name,lat,lat,lon\nCaen,1,2,3", "both hold “Latitude”"),
        ("name;coordinates\nCaen;49,18,5", "Row 2, column B"),
        ("name;x;y\nA;1,200;300", "thousands or a fraction"),
        ("name,lat,lon,jump-off\nCaen,1,2,yes", r"Row 2.*\(American, British\)"),
        ("name,lat,lon,city\nCaen,1,2,perhaps", "Row 2, column D"),
    ],
)
def test_a_bad_row_is_named(text, cause):
    assert re.search(cause, sheet_of(text).faults[0][1])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("mac-roman", ["Münster", "Düren"]), ("cp1252", ["Saint-Lô", "Périers"]), ("cp1250", ["Częstochowa", "Poznań"])],
)
def test_accents_are_guessed_and_said_to_be(encoding, names):
    text = "Name;Latitude;Longitude\n{};51,96;7,626\n{};50,8;6,48\n".format(*names)
    listed = read(text.replace("\n", "\r" if encoding == "mac-roman" else "\r\n").encode(encoding))
    assert ([town.name for town in listed.towns], bool(listed.upload.guessed)) == (names, True)


def test_a_gazetteer_gives_its_towns_and_says_which_figures_it_left():
    listed = read("city,city_ascii,lat,lng,capital,population\nKraków,Krakow,50,19,admin,800653\nKutno,Kutno,52,19,,4")
    assert [(town.name, town.rank) for town in listed.towns] == [("Kraków", "city"), ("Kutno", "town")]
    assert listed.notes == ["These columns have figures that are not used: F (population)."]


def test_the_person_can_say_what_the_columns_are():
    listed = read("Város,Hosszúság,Szélesség\nGyőr,17.6,47.7", **{"column.B": "lon", "column.C": "lat"})
    assert listed.towns[0][:2] == ("Győr", (17.6, 47.7))
    assert read("Caen,49.175,-0.375", **{"column.B": "lat", "column.C": "lon"}).towns[0].place == (-0.375, 49.175)


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in [("Name", "Lat", "Lon", "City", "Jump-off"), *rows]:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_workbook_with_two_lists_offers_both():
    data = workbook(North=[("Oslo", 59.913, 10.75, True)], South=[("Rome", 41.9, 12.5)])
    assert read(data, sheet="South").towns[0].name == "Rome"
    assert read(data).towns[0][:3] == ("Oslo", (10.75, 59.913), "city")


def test_two_thousand_towns_are_read_and_more_are_refused():
    rows = [(f"Sainte-Marie {n}", n / 70, n / 30, "no", "British") for n in range(2500)]
    assert len(read(workbook(Towns=rows[:2000])).towns) == 2000
    for count in (2001, 2500):
        with pytest.raises(SheetError, match="2,000 towns"):
            read("name,lat,lon\n" + "\n".join(f"{name},{lat},{lon}" for name, lat, lon, *_ in rows[:count]))


@pytest.mark.parametrize("written", ["Soviet Union", "The Soviet Union", "the Soviets"])
def test_a_side_is_known_with_or_without_its_article(written):
    sides = [*SIDES, {"id": "su", "name": "the Soviet Union", "adjective": "Soviet", "people": "Soviets"}]
    for heading, cell in (("Jump-off", written), (f"{written} jump-off", "x")):
        assert read(f"Name,Lat,Lon,{heading}\nMinsk,53.9,27.6,{cell}", sides).towns[0].frontier == "su"
