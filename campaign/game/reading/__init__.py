"""The only reader of game state. It turns a user into a viewer, and gives the viewer what he may see."""

from campaign.game.reading.cache import read, read_for_place, read_invited, read_locked, visible_to
from campaign.game.reading.viewing import Reading

__all__ = ["Reading", "read", "read_for_place", "read_invited", "read_locked", "visible_to"]
