"""Reads the tables that people upload or paste, and writes those that they download."""

from campaign.files.spreadsheets.tables import SheetError, Upload
from campaign.files.spreadsheets.units import ListSheet, Row
from campaign.files.spreadsheets.writing import write_table, write_units

__all__ = ["ListSheet", "Row", "SheetError", "Upload", "write_table", "write_units"]
