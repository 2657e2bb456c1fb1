"""Reads a Multiattack. Of its alternatives, it takes the first."""

from rules.initiative.fifth.block import Action, Attacks
from rules.initiative.fifth.reading.actions import LONGEST
from rules.initiative.fifth.reading.references import ITS, Index
from rules.initiative.fifth.reading.sentence import Sentence, sentences
from rules.initiative.fifth.reading.targets import has_trigger
from rules.initiative.fifth.reading.words import NUMBER, number, pattern

NAME = pattern(r"multi-?attack|mehrfachangriff")
_TIMES = rf"(?P<times>{NUMBER})"
_NAMES = r"(?P<names>[\w', -]{1,100}?)"
_ONE_NAME = r"(?P<names>[\w' -]{1,80}?)"
_MAKES = pattern(r"(?!in |alternatively|or )[\w' -]{1,40}? (?:makes|can make|führt|macht) ")
_TOTAL = pattern(
    rf"{_TIMES} (?:(?:melee|ranged|weapon) )?(?:attacks|angriffe(?: aus| durch)?)(?::| [-–—]) "
)
_MIXED = pattern(
    rf"{_TIMES} (?:other )?(?:attacks, using|angriffe mit) {_NAMES} "
    r"in (?:any combination|beliebiger kombination)"
)
_PARTS = (
    pattern(
        rf"{_TIMES} (?:(?:melee |ranged )?attacks?,? |angriffe? )?(?:either )?(?:with|mit) "
        rf"(?:{ITS}|de[mnr]) {_ONE_NAME}(?=[,.]|$| and | und | aus\b| or (?:{NUMBER}|uses))"
    ),
    pattern(rf"{_TIMES} (?P<names>[\w-]{{1,40}})-(?= und )"),
    pattern(rf"{_TIMES} to (?P<names>\w{{1,20}})"),
    pattern(rf"{_TIMES} {_ONE_NAME}(?: attacks?|-?angriffe?)\b"),
)
_ANY = pattern(
    rf"{_TIMES} (?:(?P<melee>melee |nahkampf)|(?P<ranged>ranged |fernkampf)|weapon )?"
    rf"(?:attacks?|angriffe?)(?=\.|$| aus\b|,? or {NUMBER})"
)
_USES = pattern(rf"(?:uses (?:{ITS} )?|setzt ){_ONE_NAME}(?: ein)?(?=\.|$|, and makes| and makes)")
_AND = pattern(r"(?: aus)?(?:,? (?:and|und) |, )(?:makes )?")
_VERB_ENDS = pattern(r" aus\b| durch\b")
_HARMLESS_REST = pattern(
    r",? (?:or|oder) |, each of which it can replace "
    r"|,? (?:and|und) (?:it )?(?:uses|can use|casts|setzt|kann) "
)


def read_multiattack(entry: Action, index: Index) -> tuple[tuple[Attacks, ...], str]:
    """Its parts, and the sentences that say more than those."""
    texts = sentences(entry.text) if len(entry.text) <= LONGEST else []
    for place, text in enumerate(texts):
        sentence = Sentence(text)
        opening = sentence.take(_MAKES)
        if not opening and not sentence.sees(_ANY):
            continue
        parts = _parts(sentence, index)
        if not parts or (opening and has_trigger(opening[0])):
            break
        if sentence.is_at_end:
            del texts[place]
        elif not sentence.sees(_HARMLESS_REST):
            break
        return parts, " ".join(texts)
    return (), entry.text


def _parts(sentence: Sentence, index: Index) -> tuple[Attacks, ...]:
    total = sentence.take(_TOTAL)
    parts = []
    after_last = sentence.mark()
    while part := _part(sentence, index):
        parts.append(part)
        after_last = sentence.mark()
        if not sentence.take(_AND):
            break
    sentence.go_back(after_last)
    sentence.take(_VERB_ENDS)
    if total and number(total["times"]) != sum(part.times for part in parts):
        return ()
    return tuple(parts)


def _part(sentence: Sentence, index: Index) -> Attacks | None:
    if found := sentence.take(_ANY):
        other_reach = "ranged" if found["melee"] else "melee" if found["ranged"] else None
        actions = [one for one in index.attacks if one.attack and one.attack.reach != other_reach]
        return _attacks(number(found["times"]), actions)
    if found := sentence.take(_MIXED):
        names = found["names"].replace(" and ", " or ").replace(" und ", " oder ")
        return _attacks(number(found["times"]), index.named(names))
    for phrase in _PARTS:
        found = sentence.sees(phrase)
        if found and (actions := index.named(found["names"])):
            sentence.take(phrase)
            return _attacks(number(found["times"]), actions)
    if found := sentence.take(_USES):
        return _attacks(1, [one for one in index.named(found["names"]) if not one.limit])
    return None


def _attacks(times: int, actions: list[Action]) -> Attacks | None:
    if not times or not actions:
        return None
    return Attacks(times, tuple(action.name for action in actions))
