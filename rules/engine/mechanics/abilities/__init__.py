"""Abilities: how they are written, offered beside a figure's attack, and played out."""
