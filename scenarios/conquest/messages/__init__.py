"""The actions that people send, and the events that are stored."""
