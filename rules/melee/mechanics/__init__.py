"""The rules that the moves are made of, and questions about the state."""
