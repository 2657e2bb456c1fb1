"""The game `5e`: a stat block is understood, and attacks, saves and dying go by the book."""
