"""What every other package stands on: texts, fields, files, settings, health and threads."""
