"""The GM's say in the order."""
