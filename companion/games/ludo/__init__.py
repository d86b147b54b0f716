"""Ludo, the family of games that Safe Point! comes from."""
