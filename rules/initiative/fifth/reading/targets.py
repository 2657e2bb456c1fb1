"""Reads whom an action is aimed at."""

from rules.initiative.fifth.block import ANY_NUMBER, GARGANTUAN
from rules.initiative.fifth.reading.words import NUMBER, SIZE, any_of, number, pattern

AT_MOST = rf"(?:(?P<size>{SIZE}) or smaller|von höchstens (?P<german_size>{SIZE}) größe)"
_AT_MOST = pattern(AT_MOST)
_UP_TO = pattern(
    rf"\b(?:up to|bis zu) ({NUMBER}) (?:\w+ )?(?:creatures|targets|kreaturen|ziele)"
    rf"|^({NUMBER}) (?:creatures|targets|kreaturen|ziele)"
)
_ONE = pattern(r"(?:one|eine?|the (?:target|creature)|that (?:target|creature)|das ziel|it|es)\b")
_MORE = pattern(r"\b(?:and (?:each|all|every|any)|or (?:more|two)|und jede|oder mehr)")
_SEVERAL = pattern(r"\b(?:each|targets|creatures|jede|ziele|kreaturen)\b")
_LENGTH = rf"(?:[0-9][0-9,/]{{0,8}}|{NUMBER}|zwölf)[ -]?(?:feet|foot|ft\b\.?|metern?|m\b\.?)"
_USER = r"(?:it|itself|the [\w-]{1,20}(?: (?!can|that|must)[\w-]{1,20})?)"
_BEING = r"(?:vom|von der|von|der|die|das) [\w-]{1,30}"
_MERE_RANGE = pattern(
    any_of(
        (
            rf"(?:reach|range|reichweite) {_LENGTH}(?:/{_LENGTH})?",
            rf"(?:(?:up to|bis zu) )?(?:{NUMBER}|each|the|that|jede|das) "
            r"(?:creatures?|targets?|kreatur(?:en)?|ziele?)",
            r"in an? [\w ,.-]{1,40}?(?:cone|line|sphere|emanation|cube|cylinder)",
            rf"originating from {_USER}|centered on (?:a|that) point|(?:that )?{_USER} can see",
            rf"within {_LENGTH}(?: of {_USER})?|in the [\w -]{{1,30}}'s space",
            rf"in eine[mr] (?:kegel|ausströmung|kugel mit einem radius) von {_LENGTH}",
            rf"in einer {_LENGTH} langen, {_LENGTH} breiten linie|um einen punkt",
            r"in (?:that|the|an|this|einem|diesem|dieser) (?:area|line|cone|bereich|linie|kegel)",
            rf"im abstand von bis zu {_LENGTH}(?: vo[mn](?: der)? [\w-]{{1,30}})?",
            rf"die {_BEING} (?:ausgeht|sehen kann|gesehen werden kann)",
            r"(?:die|den) (?:er|sie|es) sehen kann|im bereich des schwarms|or|oder",
        )
    )
    + r"(?!\w)"
)
_TRIGGER = pattern(
    r"\b(?:if|when|whenever|while|until|unless|after|once|each time|at the (?:start|end)|trigger"
    r"|(?:starts?|ends?|begins?) (?:its|their) turns?|enters?|that (?:touch|hit|move|attack)\w*"
    r"|following|below|random\w*|instead|concentration|lasts|later|next turn"
    r"|wenn|wann|falls|sobald|solange|nachdem|zu beginn|am ende|auslöser|beginnt|beendet|gelangt"
    r"|folgenden?|zufällig\w*|stattdessen|konzentration)\b"
)


def count(phrase: str, lead_in: str = "") -> int:
    """Where the number is not plain, the table says who is hit."""
    if _ONE.match(phrase) and not _MORE.search(phrase):
        return 1
    found = _UP_TO.search(phrase) or _UP_TO.search(lead_in)
    return number(found[1] or found[2]) if found else ANY_NUMBER


def largest(phrase: str) -> int:
    found = _AT_MOST.search(phrase)
    return SIZE[found["size"] or found["german_size"]] if found else GARGANTUAN


def proviso(phrase: str) -> str:
    """Nothing, if the phrase names only distances and shapes; or else all of it."""
    if not _MERE_RANGE.sub("", phrase).strip(" ,;."):
        return ""
    return _as_sentence(phrase)


def proviso_of_attack(phrase: str) -> str:
    """An attack is played against one target, so any more are the GM's."""
    return _as_sentence(phrase) if _SEVERAL.search(phrase) else proviso(phrase)


def _as_sentence(phrase: str) -> str:
    return phrase.strip(" ,;.") + "."


def has_trigger(text: str) -> bool:
    """Whether what follows may be meant for another moment than that of using the action."""
    return bool(_TRIGGER.search(text))
