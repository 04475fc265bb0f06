"""A campaign of bounds, pins, stances, battles and awards, driven by a pack."""
