"""The list, the cards, the stat block, and how events are told."""
