"""One campaign in one file. Every later release must read its format: see docs/reference/formats.md."""
