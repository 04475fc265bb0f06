"""Correcting an old result, and working out again all that followed it."""
