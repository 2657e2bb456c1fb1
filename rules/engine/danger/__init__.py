"""How dangerous a fight is, found by playing it many times, and what would change that."""
