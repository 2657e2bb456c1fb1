"""Reads an amount of damage, with all its typed parts."""

from rules.api import Formula, Refusal, dice
from rules.initiative.fifth.block import Damage
from rules.initiative.fifth.reading.sentence import Sentence
from rules.initiative.fifth.reading.words import DAMAGE_TYPE, pattern

_TERM = r"(?:[0-9]{0,3}[dw][0-9]{1,3}|[0-9]{1,4})"
DICE = rf"{_TERM}(?: ?[-+–] ?{_TERM}){{0,4}}(?![0-9]|[dw][0-9]|[,.][0-9]| ?[-+–/x×] ?[0-9])"
AMOUNT = rf"(?:[0-9]{{0,4}} ?\( ?(?P<rolled>{DICE}) ?\)|(?P<bare>{DICE}))"
_KIND = rf"(?: (?P<type>{DAMAGE_TYPE}))?(?P<noun> (?:damage|dmg)\b|[ -]?schaden\b)?"
_PART = pattern(AMOUNT + _KIND)
_PAUSE = r"(?:,? |—| [–-] )"
_PLUS = pattern(rf"{_PAUSE}(?:plus|\+|and|und|sowie) (?=[0-9])")
_OR = pattern(rf"{_PAUSE}(?:or|oder) (?=[0-9])")
_WITH_ADVANTAGE = pattern(
    r" if the attack roll had advantage|, wenn (?:der angriffswurf im vorteil (?:war|erfolgte)"
    r"|der angriffswurf mit vorteil (?:ausgeführt wurde|erfolgte)"
    r"|(?:der|die|das) [\w-]{1,30} beim angriffswurf im vorteil war)"
)
_WHEN_BLOODIED = pattern(
    r" if the (?!target|creature)[\w -]{1,30} "
    r"(?:is bloodied|has half (?:of )?its hit points or fewer)"
    r"|, wenn der schwarm (?:blutig ist|(?:höchstens )?die hälfte seiner trefferpunkte"
    r"(?: oder weniger)? (?:hat|besitzt))"
)
_ALTERNATIVE = pattern(
    rf"(?:{_PAUSE}(?:or|oder)|,| in melee or) [0-9][^,.;—]{{1,200}}?"
    r"(?:, (?:wenn|sofern|falls) [^,.;—]{1,200}?)?(?=[,;—]|\.(?-i:(?! [a-z]))|$| (?:– )?plus )"
)
_AFTER_DAMAGE = pattern(
    r" on a (?:failed save|failure)(?=[,.]| or | and |$)"
    r"|, (?:bei|ander(?:e)?nfalls|oder (?:die hälfte|halb))"
)


def formula(text: str) -> Formula | None:
    try:
        return dice.parse(text)
    except Refusal:
        return None


def read_damage(sentence: Sentence) -> tuple[Damage, ...]:
    """The parts up to the first that has a proviso. One that is an alternative is skipped."""
    parts: list[Damage] = []
    while True:
        start = sentence.mark()
        if parts and not sentence.take(_PLUS):
            break
        part = _part(sentence)
        variants = _with_proviso(part, sentence) if part else []
        if not variants:
            sentence.go_back(start)
            break
        parts += variants
    return tuple(parts)


def _part(sentence: Sentence) -> Damage | None:
    found = sentence.take(_PART)
    if not found:
        return None
    written = found["rolled"] or found["bare"]
    amount = formula(written)
    # A number alone might be anything, such as a range.
    if amount is None or not (amount.pools or found["type"] or found["noun"]):
        return None
    return Damage(amount, DAMAGE_TYPE.get(found["type"] or ""))


def _with_proviso(part: Damage, sentence: Sentence) -> list[Damage]:
    if sentence.take(_WITH_ADVANTAGE):
        return [part._replace(when="advantage")] if sentence.is_between_clauses else []
    start = sentence.mark()
    weaker = _part(sentence) if sentence.take(_OR) else None
    if weaker and sentence.take(_WHEN_BLOODIED):
        variants = [part._replace(when="not_bloodied"), weaker._replace(when="bloodied")]
    else:
        variants = [part]
        sentence.go_back(start)
        while sentence.skip(_ALTERNATIVE):
            pass
    is_whole = sentence.is_between_clauses or sentence.sees(_PLUS) or sentence.sees(_AFTER_DAMAGE)
    return variants if is_whole else []
