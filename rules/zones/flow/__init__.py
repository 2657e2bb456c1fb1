"""Who is asked what, and when. `sequence.py` decides, and calls on the other files."""
