"""Turns what the rules say happened into sentences, and into the timed beats that lights and phones share."""
