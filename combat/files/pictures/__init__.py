"""Turns an uploaded file into the pictures that are served, or refuses it."""
