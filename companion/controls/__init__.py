"""The roll button, the menu button and the electronic die: all that a family needs with no phone."""
