"""One function for each route in `combat.urls`."""
