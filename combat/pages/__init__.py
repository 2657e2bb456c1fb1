"""Turns what a seat may see into HTML or JSON."""
