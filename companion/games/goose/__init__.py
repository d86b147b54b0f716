"""The Game of the Goose, the old game on which Stay at Home is based."""
