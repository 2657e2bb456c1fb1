"""The rules of all games. Pure: no Django, no I/O, no clock and no randomness of its own."""
