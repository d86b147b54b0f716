"""A referee, light show and phone dashboard for printed family board games."""

__version__ = "2.0.0"
