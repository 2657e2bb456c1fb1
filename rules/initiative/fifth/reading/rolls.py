"""The phrases that call for an attack roll or a saving throw."""

from typing import NamedTuple

from rules.initiative.fifth.block import Attack, Save
from rules.initiative.fifth.reading import targets
from rules.initiative.fifth.reading.damage import DICE
from rules.initiative.fifth.reading.sentence import Sentence
from rules.initiative.fifth.reading.words import DAMAGE_TYPE, SIGNED, STAT, number, pattern

_TO_HIT = r" (?:to hit|(?:zum|auf|zu) treffe[rn])"
_ATTACK = pattern(
    r"(?P<kind>(?:melee|ranged|nah|fern)[\w /-]{0,50}?(?:attack|angriff)[\w ]{0,10}?)[:.]? ?"
    rf"(?P<bonus>{SIGNED})(?:{_TO_HIT})?|(?:attack:? |angriff:? )?(?P<typed>{SIGNED})"
    rf"(?:{_TO_HIT}|(?=, [0-9]{{0,2}}[dw][0-9]))"
)
_ASIDE = pattern(r" \([^()]{1,150}\)")
_UP_TO_THE_HIT = pattern(
    r"(?=[,.;]| hit:| treffer:| reach | range )"
    r"(?P<aim>.{0,250}?) ?\b(?:hit|treffer)(?:: ?| (?=[0-9]))"
)
_UP_TO_THE_DAMAGE = pattern(
    rf"(?=[,.;:]| [0-9])(?P<aim>[^:]{{0,250}}?)(?:(?<=[,.;])|(?<=ft)|:|(?<=hit)|(?<=treffer)) "
    rf"(?=[0-9]{{1,4}} ?\(|[0-9]{{0,3}}[dw][0-9]|{DICE} (?:{DAMAGE_TYPE}|damage|schaden))"
)
_ONLY_THE_AIM = pattern(r"(?=[,.;]|$)(?P<aim>[^:]{0,250}?)(?:\. (?-i:(?=[A-Z]))|\.?$)")
_MELEE = pattern("melee|nah")
_RANGED = pattern("ranged|fern")
_SPELL = pattern("spell|zauber")

_LABELLED_SAVE = pattern(
    rf"(?P<stat>{STAT})(?: saving throw| save|s?-? ?rettungswurf):? (?:dc|sg) (?P<dc>[0-9]{{1,2}})"
    r"(?P<aim>(?:[,;]| \().{0,300}?)?\.?$"
)
_DC = r"(?P<dc>[0-9]{1,2})"
_DEMANDED_SAVES = (
    pattern(
        r"(?P<aim>[^.]{1,200}?(?:ft\.[^.]{0,150}?)?) "
        r"(?:must (?:then )?(?:succeed on|make(?: on)?)|(?<!that )(?<!who )makes) an? "
        rf"dc {_DC} (?P<stat>{STAT}) (?:saving throw|save)"
        r"(?: against (?:being )?(?:this )?[a-z]{1,15}(?: petrified)?)?(?=[,.]| or |$)"
    ),
    pattern(
        rf"(?P<aim>[^.]{{0,200}}?),? ?muss (?:es )?einen sg-{_DC}-(?P<stat>{STAT})s?rettungswurf "
        r"(?:bestehen|ausführen|ablegen)"
    ),
    pattern(
        rf"(?P<aim>[^.]{{0,200}}?),? ?muss (?:es )?einen (?P<stat>{STAT})s?-?rettungswurf "
        rf"(?:gegen|mit) sg {_DC} (?:bestehen|ausführen|ablegen|schaffen)"
    ),
)
_SOMEONE_ELSE = pattern(
    r"(?:each|any|every|all|one|an?|up to|creatures|(?:the|that) (?:target|creature)"
    r"|jede[rs]?|alle|eine?|bis zu|das ziel)\b"
)


class AttackCall(NamedTuple):
    attack: Attack
    is_magical: bool
    aim: str
    aside: str
    hit: str
    """All the text after the call."""


class SaveCall(NamedTuple):
    save: Save
    aim: str


def attack_call(text: str) -> AttackCall | None:
    opening = Sentence(text)
    found = opening.take(_ATTACK)
    if not found:
        return None
    aside = opening.take(_ASIDE)
    aimed = opening.take(_UP_TO_THE_HIT) or opening.take(_UP_TO_THE_DAMAGE)
    aimed = aimed or opening.take(_ONLY_THE_AIM)
    if not aimed:
        return None
    kind = found["kind"] or ""
    attack = Attack(number(found["bonus"] or found["typed"]))
    is_melee, is_ranged = bool(_MELEE.search(kind)), bool(_RANGED.search(kind))
    if is_melee != is_ranged:
        attack = attack._replace(reach="melee" if is_melee else "ranged")
    is_magical = bool(_SPELL.search(kind))
    return AttackCall(attack, is_magical, aimed["aim"], aside[0] if aside else "", opening.rest)


def save_call(sentence: Sentence) -> SaveCall | None:
    """The sentence is left where it says what a failure does, if it goes on to that."""
    found = sentence.take(_LABELLED_SAVE)
    if found:
        aim = (found["aim"] or "").lstrip(",; ")
        return SaveCall(Save(STAT[found["stat"]], int(found["dc"])), aim)
    for demand in _DEMANDED_SAVES:
        found = sentence.sees(demand)
        if found and _is_about_a_target(found["aim"], sentence):
            sentence.take(demand)
            return SaveCall(Save(STAT[found["stat"]], int(found["dc"])), found["aim"])
    return None


def _is_about_a_target(aim: str, sentence: Sentence) -> bool:
    """A pronoun is the target only after a clause that has named it."""
    if aim.lower() in ("", "it", "es"):
        return sentence.position > 0
    return bool(_SOMEONE_ELSE.match(aim)) and " must " not in aim


def is_the_one_hit(aim: str) -> bool:
    return not aim or (targets.count(aim) == 1 and (len(aim) <= 2 or not targets.proviso(aim)))
