"""One against many: an unofficial adaptation of the melee rules of "Das System"."""
