"""Numbers that a file stores as such, as the text of a cell."""

import re


def written(value: float) -> str:
    """Never as 1.234, which would be read as if someone had typed 1234 that way."""
    text = f"{value:.15g}"
    return f"{text}0" if re.fullmatch(r"-?[1-9][0-9]*\.[0-9]{3}", text) else text
