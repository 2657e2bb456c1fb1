"""Zone combat: an unofficial adaptation of the fight in Belchion's "In die Tiefen"."""
