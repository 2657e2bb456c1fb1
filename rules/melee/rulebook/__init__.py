"""The rules in our own words, for the rules page and the docs."""
