"""The table as a running program: its parts put together, watched over, and stopped in good order."""
