"""A tavern brawl for Kampftisch."""
