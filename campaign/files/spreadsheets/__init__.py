"""Reads the tables that people upload or paste, and writes those that they download."""

from campaign.files.spreadsheets.errors import SheetError
from campaign.files.spreadsheets.units import ListSheet, Row
from campaign.files.spreadsheets.uploads import Upload
from campaign.files.spreadsheets.writing import write_table, write_units

__all__ = ["ListSheet", "Row", "SheetError", "Upload", "write_table", "write_units"]
