"""Races on a board file: Stay at Home, Snakes and Ladders, and a family's own boards."""
