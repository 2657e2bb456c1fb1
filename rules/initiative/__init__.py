"""A turn order for any game. The group's own book resolves the attacks."""
