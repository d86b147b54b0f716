"""Installing and updating with no terminal, from files copied onto the SD card. See docs/pi-internals.md.

On the builder's computer, `files` makes what goes onto the card, and `pack` gathers the program for it. On
the Pi, `service` installs that pack, `fallback` keeps a way back from an update, `trial` finds out whether
the table starts, and `status` tells the builder how it went.
"""
