"""Keeps every open screen current."""
