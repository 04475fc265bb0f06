"""Reads the tables that people upload or paste, and writes those that they download."""
