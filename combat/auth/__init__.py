"""Who is asking: table codes, seat keys, and where a request carries them."""
