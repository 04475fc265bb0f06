"""The rules: what is allowed, and which events follow."""
