"""Reads what a hit or a failed save does: clause by clause, until one is not understood."""

from rules.initiative.fifth.block import GARGANTUAN, Inflicted, Outcome
from rules.initiative.fifth.reading.conditions import LASTING, SPAN, read_conditions, rounds
from rules.initiative.fifth.reading.damage import read_damage
from rules.initiative.fifth.reading.sentence import JOINT, Sentence
from rules.initiative.fifth.reading.words import CONDITION, pattern

_TARGET = rf"(?:(?:the|a|that) (?:{CONDITION} )?(?:target|creature)|it|das ziel|die kreatur|es|sie)"
_SUBJECT = pattern(rf"{_TARGET} ")
_TAKES = pattern(
    r"(?:also )?(?:takes?|suffers?) (?:an (?:extra|additional) )?"
    r"|erleide[nt] (?:(?:es|sie|das ziel|die kreatur) )?(?:zusätzlich )?"
)
_PUSHED = pattern(
    r"(?:is|be) (?:pushed|pulled) (?:up to )?[0-9]{1,3} (?:feet|ft\.)(?: straight)?"
    r"(?: (?:away from|toward) the [\w -]{1,30}?| away)?(?= and )"
)
_ENDS_IT = (
    r"(?:, ending the (?:effect|(?:\w{1,15} )?condition)"
    r"(?: on itself)? (?:on|with) a success(?:ful save)?)?"
)
_REPEATS = pattern(
    rf"(?:{_TARGET} )?(?:(?:can )?repeats? the (?:save|saving throw) "
    rf"at the end of each of its turns{_ENDS_IT}"
    r"|wiederholt den rettungswurf am ende jedes (?:seiner|ihrer) züge"
    r"|kann den rettungswurf am ende jedes (?:seiner|ihrer) züge wiederholen"
    r"(?: und den effekt bei einem erfolg beenden)?)"
    rf"|at the end of each of its turns, {_TARGET} (?:can )?repeats? the (?:save|saving throw)"
    + _ENDS_IT
)
_AS_USUAL = pattern(r"bei einem erfolg endet der effekt(?: bei (?:ihm|ihr))?")
_AT_THE_LATEST = pattern(
    rf"(?:after|nach) {SPAN}"
    r"(?:, it succeeds automatically| besteht (?:es|sie) den rettungswurf automatisch)"
)
_HARM_ENDS = pattern(
    rf"(?:th(?:is|e) effect ends(?: for {_TARGET})?|{_TARGET} wakes(?: up)?) if {_TARGET} takes "
    r"(?:any )?damage(?=\.| or )"
)
_WHILE_GRAPPLED = pattern(
    r"(?:until (?:this|the) grapple ends|while grappled), "
    rf"{_TARGET} (?:is restrained|has the restrained condition)"
    r"(?=[,.]| and )|solange (?:es|das ziel) gepackt (?:bleibt|ist), ist es außerdem festgesetzt\."
)


def read_clauses(sentence: Sentence, outcome: Outcome, largest: int, is_saved: bool) -> Outcome:
    """The outcome with what the sentence adds. It stays before the joint of an unread clause."""
    after_last = sentence.mark()
    while True:
        start = sentence.position
        more = _with_clause(sentence, outcome, largest, is_saved)
        if more is None or sentence.position == start:
            sentence.go_back(after_last)
            return outcome
        outcome, after_last = more, sentence.mark()
        if not sentence.take(JOINT):
            return outcome


def _with_clause(
    sentence: Sentence, outcome: Outcome, largest: int, is_saved: bool
) -> Outcome | None:
    if is_saved and (repeated := _with_repeated_save(sentence, outcome)):
        return repeated
    start = sentence.position
    sentence.take(_SUBJECT)
    if sentence.take(_PUSHED):
        sentence.leave(" " + sentence.text[start : sentence.position])
        return outcome
    if conditions := read_conditions(sentence):
        sized = tuple(condition._replace(largest=largest) for condition in conditions)
        return outcome._replace(conditions=outcome.conditions + sized)
    sentence.take(_TAKES)
    # Damage has no limit of size.
    if largest == GARGANTUAN and (damage := read_damage(sentence)):
        return outcome._replace(damage=outcome.damage + damage)
    return None


def sparing_larger(outcome: Outcome, largest: int) -> Outcome:
    conditions = []
    for condition in outcome.conditions:
        conditions.append(condition._replace(largest=min(largest, condition.largest)))
    return outcome._replace(conditions=tuple(conditions))


def read_ending(sentence: Sentence, outcome: Outcome) -> Outcome | None:
    """The outcome after a sentence that says how its conditions end, if this is one."""
    start = sentence.mark()
    if repeated := _with_repeated_save(sentence, outcome):
        return repeated
    if any(condition.save_ends for condition in outcome.conditions):
        if sentence.take(_AS_USUAL) and sentence.is_at_end:
            return outcome
        if (found := sentence.take(_AT_THE_LATEST)) and sentence.is_at_end:
            return _ending(outcome, rounds=rounds(found))
    sentence.go_back(start)
    return None


def read_sequel(sentence: Sentence, outcome: Outcome) -> Outcome | None:
    """The outcome after a sentence on the conditions just given. The GM still has a part in it."""
    if sentence.sees(_HARM_ENDS) and outcome.conditions:
        return _ending(outcome, harm_ends=True)
    for condition in outcome.conditions:
        if condition.name == "grappled" and sentence.sees(_WHILE_GRAPPLED):
            restrained = Inflicted("restrained", largest=condition.largest)
            return outcome._replace(conditions=(*outcome.conditions, restrained))
    return None


def _with_repeated_save(sentence: Sentence, outcome: Outcome) -> Outcome | None:
    start = sentence.mark()
    repeated = _ending(outcome, save_ends=True)
    if repeated != outcome and sentence.take(_REPEATS) and sentence.is_at_end:
        return repeated
    sentence.go_back(start)
    return None


def _ending(
    outcome: Outcome, rounds: int | None = None, save_ends: bool = False, harm_ends: bool = False
) -> Outcome:
    conditions = []
    for condition in outcome.conditions:
        if condition.name not in LASTING:
            condition = condition._replace(
                rounds=condition.rounds or rounds,
                save_ends=condition.save_ends or save_ends,
                harm_ends=condition.harm_ends or harm_ends,
            )
        conditions.append(condition)
    return outcome._replace(conditions=tuple(conditions))
