"""The rules of every game. Plain Python: no Django, clock, network or unseeded randomness."""
