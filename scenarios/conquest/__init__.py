"""Conquest: campaigns between equal sides."""
