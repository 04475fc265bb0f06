"""A list and a sheet of towns are put right in their preview, on a phone."""

from tests.browser.moves import choose, follow, press, says
from tests.support.browser import look_at_both_widths
from tests.workshop.mapping.moves import new_pack

LIST = """Armia Pomorze, runda 2
Nazwa;Rodzaj;Ilość;Koszt;Podstawki
Dowództwo pułku;HQ;1;30;2
Kawaleria;;;;
18 Pułk Ułanów;Ułani;3;120;9
Działa 75 mm;Horse artillery;2;4o;2
Tankietki;Tankettes;0;25;0
Razem;;6;480;
"""


def test_a_list_is_put_right_and_saved(club, visit, tmp_path):
    (tmp_path / "lista.csv").write_bytes(LIST.encode("cp1250"))
    page = visit(club, "pole", f"battles/{club.book()}/list/", allow_status=(422,))
    page.get_by_text("Upload or paste a list").click()
    page.get_by_label("A spreadsheet, or an army builder").set_input_files(tmp_path / "lista.csv")
    press(page, "Preview the units")
    says(page, "Row 6, column D (Koszt), has “4o”.")
    look_at_both_widths(page, "sheet-preview-fault")
    page.locator("details[open]").get_by_label("Points for the line").fill("40")
    page.get_by_label("Which category is “Ułani”?").select_option(index=2)
    page.locator(".at-hand").get_by_text("Look again").click()
    choose(page, "Use 470 points")
    look_at_both_widths(page, "sheet-preview-question")
    press(page, "Use these units")
    says(page, "3 units, 470 points.")
    press(page, "Use these units")
    says(page, "470 of")


def test_pasted_towns_are_shown_before_they_are_put_on_the_map(site, open_page):
    page = open_page(site().owner_link, allow_status=(422,))
    new_pack(page)
    page.goto(page.url.partition("/map/")[0].rstrip("/") + "/map/")
    follow(page, "Upload towns")
    page.get_by_label("Or rows pasted").fill("Caen\t49.18\t-0.37\nBayeux\t49.28\t-0.70\nLa Foret\t49.2\t-0.89")
    press(page, "Preview the towns")
    says(page, "Say which has the names, and which the coordinates.")
    page.get_by_label("Column B").select_option(label="Latitude")
    page.get_by_label("Column C").select_option(label="Longitude")
    page.locator(".at-hand").get_by_text("Look again").click()
    says(page, "3 towns.")
    page.locator("summary", has_text="La Foret").click()
    page.locator("details[open]").get_by_label("Name").fill("La Forêt")
    look_at_both_widths(page, "sheet-preview-towns")
    press(page, "Put them on the map")
    says(page, "Towns: 3")
    says(page, "La Forêt")
