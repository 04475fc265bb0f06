"""Ending a board game before its last turn, by concession or by agreement."""
