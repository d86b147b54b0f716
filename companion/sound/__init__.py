"""The table's own voice and sound effects."""
