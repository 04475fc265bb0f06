"""The fault run: battles are played against real processes while those are broken. See docs/reference/testing.md."""
