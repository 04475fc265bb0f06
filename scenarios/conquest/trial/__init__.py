"""A trial of a conquest's pack: many campaigns between equal players, and what they show."""
