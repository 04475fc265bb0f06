"""The limits on a table, which the server and the confined process both keep."""

MOST_BYTES = 2**20
"""This counts text and the contents of cells, and not the pictures or styles beside them."""
MOST_LINES = 2200
"""This is room for a map's 2,000 towns, with titles, subtotals and notes among them."""
MOST_COLUMNS = 100
LONGEST_CELL = 500
NEAR_THE_TOP = 60
"""The headings are looked for in this many filled rows."""
