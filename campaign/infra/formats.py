"""States the version of what a ledger holds. It is apart from the models, so that it can be read without Django."""

LEDGER_FORMAT = 1
"""This covers every scenario's stored actions, events, house rules and pack. An older release refuses a higher one."""
