"""What every rule set shares: prompts, answers, events, views and the stored format."""
