"""Numbers and words as people type or paste them, in German or English."""

import re
import unicodedata

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_INVISIBLE = str.maketrans(dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_RAISED_OR_LOWERED = re.compile("[\u00b2\u00b3\u00b9\u2070-\u2089]")
_WHOLE_NUMBER = re.compile(
    r"([+-]?) ?([0-9]{1,12}|[1-9][0-9]{0,2}([., '\u2019])[0-9]{3}(?:\3[0-9]{3}){0,2})"
)


def plain(text: str) -> str:
    """Undo what word processors and phone keyboards do to spaces, dashes and digits."""
    # Normalising would run a raised digit, such as a footnote mark, into the number before it.
    marked = _RAISED_OR_LOWERED.sub(r"^\g<0>", text)
    visible = unicodedata.normalize("NFKC", marked).translate(_INVISIBLE)
    return " ".join(visible.translate(_DASHES).split())


def whole_number(text: str) -> int | None:
    """Read `1300`, `+1`, `1.300` or `1,300`; None for anything else."""
    match = _WHOLE_NUMBER.fullmatch(plain(text))
    return int(match[1] + re.sub(r"\D", "", match[2])) if match else None


def folded(text: str) -> str:
    """Without case and accents, as a German dictionary files words: Ä with A, ß with ss."""
    letters = unicodedata.normalize("NFKD", plain(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def name_order(name: str) -> tuple[list[str], str]:
    """A sort key under which Ärger stands before Bär, and Orc 2 before Orc 10."""
    parts = re.split(r"([0-9]+)", folded(name))
    return [part.zfill(20) if part.isdigit() else part for part in parts], name
