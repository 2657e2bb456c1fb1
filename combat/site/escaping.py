"""Text from a file on its way to a terminal, which would obey the escape codes in it."""

import json


def printable(text: str) -> str:
    """With `\\u001b` in place of each control character, so JSON stays what it was."""
    return "".join(one if one.isprintable() or one == "\n" else _escaped(one) for one in text)


def _escaped(character: str) -> str:
    return json.dumps(character)[1:-1] if character != "\x7f" else "\\u007f"
