"""What the GM and the players can do in every rule set, mostly as optional prompts."""
