"""Reads what comes without a roll to hit or a save: healing, a blessing, unerring damage."""

from rules.initiative.fifth.block import Action, Outcome
from rules.initiative.fifth.reading import targets
from rules.initiative.fifth.reading.conditions import SPAN, rounds
from rules.initiative.fifth.reading.damage import AMOUNT, DICE, formula, read_damage
from rules.initiative.fifth.reading.sentence import Sentence
from rules.initiative.fifth.reading.words import NUMBER, pattern

_SOME = rf"(?:(?:up to|bis zu) )?{NUMBER} (?:creatures?|targets?|kreatur(?:en)?|ziele?)"
_EACH = r"each creature in an area|jede kreatur in einem bereich"
_WHO = pattern(rf"(?:{_SOME}|{_EACH}) ")
_THE_TARGET = pattern(r"(?:the target|das ziel) ")
_USER = pattern(r"the (?!target|creature)[\w-]{1,20} (?=(?:magically )?regains)")
_TAKES = pattern(r"takes? |erleide[nt] ")
_REGAINS = pattern(
    rf"(?:(?:magically )?regains?|erhält|erhalten) {AMOUNT} "
    r"(?:hit points?|hp|trefferpunkte? zurück)"
)
_HEALS = pattern(rf"(?:heals|heilt) {AMOUNT}(?: (?:hit points|hp|trefferpunkte|tp))?")
_BLESSINGS = (
    pattern(rf"adds? (?P<dice>{DICE}) to attack rolls and saving throws for {SPAN}"),
    pattern(rf"addier(?:en|t) {SPAN} lang (?P<dice>{DICE}) zu angriffs- und rettungswürfen"),
)


def read_certain(action: Action, sentence: Sentence) -> Action | None:
    who = sentence.take(_WHO) or sentence.take(_THE_TARGET)
    if who:
        action = action._replace(targets=targets.count(who[0]))
    elif sentence.take(_USER) or sentence.sees(_REGAINS):
        action = action._replace(on_self=True)
    outcome = _healing(sentence) or _blessing(sentence)
    if not outcome and who and sentence.take(_TAKES):
        outcome = Outcome(read_damage(sentence))
    if outcome and outcome != Outcome() and sentence.is_between_clauses:
        return action._replace(outcome=outcome)
    return None


def _healing(sentence: Sentence) -> Outcome | None:
    found = sentence.take(_REGAINS) or sentence.take(_HEALS)
    return Outcome(healing=formula(found["rolled"] or found["bare"])) if found else None


def _blessing(sentence: Sentence) -> Outcome | None:
    for blessing in _BLESSINGS:
        found = sentence.take(blessing)
        if found and (bonus := formula(found["dice"])):
            return Outcome(bonus=bonus, bonus_rounds=rounds(found))
    return None
