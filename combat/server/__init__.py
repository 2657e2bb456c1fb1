"""ASGI and Daphne. No other package imports Daphne or Twisted."""
