"""The table's own voice and sound effects. None of it is loaded until the table has a speaker."""
