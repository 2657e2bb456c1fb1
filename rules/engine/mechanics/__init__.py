"""What figures do and suffer in every game: checks, effects, harm, abilities and endings."""
