"""Posts what all players know to a Discord channel, from threads of its own."""
