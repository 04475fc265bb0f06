"""Q17: pairing those who came."""
