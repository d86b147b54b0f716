"""Safe Point!, in which teams of scientists run from their labs to the middle of the board."""
