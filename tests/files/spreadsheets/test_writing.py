import csv
import io

import pytest

from campaign.files.spreadsheets.units import Row
from campaign.files.spreadsheets.writing import write_units
from tests.files.spreadsheets.samples import read


def test_every_column_comes_back():
    details = {"count": 5, "armour": "C", "gun": "4", "traits": ("elite", "paratroops"), "award": "loan"}
    unit = Row(row=2, name="Brześć", category="light_tanks", category_text="light_tanks", points=95, **details)
    data = write_units([unit])
    assert data.startswith(b"\xef\xbb\xbfName,Category,Points,Count,Armour,Gun,Traits,Award\r\n")
    assert read(data) == [unit]


@pytest.mark.parametrize("name", ["=1+1", "@everyone", "-5", "+1", "1/2", "007"])
def test_text_stays_text(name):
    rows = list(csv.reader(io.StringIO(write_units([Row(row=2, name=name, points=1)]).decode())))
    assert rows[1][0] == f"'{name}"
