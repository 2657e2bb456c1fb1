"""Thin: pages, fragments and JSON."""
