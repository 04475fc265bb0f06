"""Sending back the preview of an uploaded list or sheet of towns, as a browser with no script would."""

from tests.workshop.sheets import Tab


def preview_form(response, choices=None):
    """Return every field of the preview, with `choices` such as `row.3` made in the controls that stand for them."""
    values = Tab(None, "", response, form="sheet-preview").values
    for choice, value in (choices or {}).items():
        name = f"_choice.{choice}"
        values[next((each for each in values if each.partition("~")[0] == name), name)] = value
    return values
