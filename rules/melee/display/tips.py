"""What the examples tell a newcomer, by the kind of prompt or event that brings an idea up."""

from rules.text import Text

TIPS: dict[str, Text] = {}
