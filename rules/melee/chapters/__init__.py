"""The text of the rules."""
