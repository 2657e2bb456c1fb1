"""Reads the text of one entry, sentence by sentence."""

from typing import Literal

from rules.initiative.fifth.block import GARGANTUAN, Action, Outcome, Save
from rules.initiative.fifth.reading import outcomes, rolls, targets
from rules.initiative.fifth.reading.certain import read_certain
from rules.initiative.fifth.reading.sentence import JOINT, Sentence, sentences
from rules.initiative.fifth.reading.words import pattern

LONGEST = 3000
"""No entry that is longer is simple enough to be played."""
ONCE_A_ROUND = pattern(
    r"(?:(?:failure or success|erfolg oder misserfolg): )?[\w -]{1,40} (?:can't take this action "
    r"again until the start of its next turn|kann diese aktion erst nach beginn (?:seines|ihres) "
    r"nächsten zuge?s erneut ausführen)\.?"
)
_MERE_AREA = pattern(
    r"the [\w -]{1,30} (?:exhales|spits|breathes) [\w -]{0,50}\b(?:cone|line)(?: of [\w ]{1,30}?)?"
    r"(?: that is [0-9]{1,3} (?:feet|ft\.) (?:wide|long and [0-9]{1,3} (?:feet|ft\.) wide))?\."
)
_IF_IT_SEES = pattern(r"if the target can see the [\w -]{1,30}, (?=it must)")
_IF_IT_IS = pattern(
    rf"if the target is (?:an? )?(?:{targets.AT_MOST}(?: creature)?|creature), "
    r"|wenn das ziel (?:eine kreatur )?(?:von höchstens \w{1,15} größe )?ist, "
)
_SUBJECTED = pattern(
    r"(?:it|the target) is subjected to the following effect[.:] ?"
    r"|(?:erleidet es|das ziel erleidet) den folgenden effekt: "
    r"|muss es den folgenden rettungswurf ausführen: "
)
_OR_ELSE = pattern(r",? (?:or|oder) |, (?=taking )|, (?:sonst|ander(?:e)?nfalls) ")
_TAKING = pattern(r"taking ")
_FAILURE = pattern(
    r"(?:first failure:?|failure:|(?:erster )?misserfolg:|on a (?:failed save|failure),"
    r"|bei einem (?:misserfolg|misslungenen rettungswurf)|scheitert der wurf,) "
)
_ON_A_FAILURE = pattern(r" on a (?:failed save|failure)")
_ONLY_ON_A_FAILURE = pattern(r"[^,]{1,200} damage on a (?:failed save|failure)")
_OR_HALF = pattern(
    r",? (?:or|and) half as much(?: damage)? on a success(?:ful (?:one|save))?"
    r"|, (?:ander(?:e)?nfalls|bei (?:einem )?erfolg) (?:die hälfte|halb so viel(?: schaden)?)"
)
_HALF = pattern(
    r"(?:success|erfolg): (?:half damage(?: only)?|(?:nur )?halber schaden)(?=[,.]|$)"
    r"|(?:on a success(?:ful save)?|if the saving throw is successful), (?:it|the \w{1,10}) takes "
    r"(?:only )?half (?:as much|the)(?: \w{1,12})? damage(?=[,.]| and |$)"
)
_ANOTHER_SAVE = pattern(
    r"(?:dc|sg)[ -][0-9]{1,2}[ -]\w{1,20}(?: sav|rettungs)|(?:throw|wurf): (?:dc|sg)"
)
_OTHER_CASE = pattern(
    r"(?:\w{1,12} ){0,2}(?:failures?|success|misserfolge?|erfolg)\b|on a success|hit or miss|miss:"
)


def understood(action: Action) -> Action:
    """The action with all that its text was understood to say."""
    if len(action.text) > LONGEST:
        return action
    texts = sentences(action.text)
    if any(map(ONCE_A_ROUND.fullmatch, texts)):
        action = action._replace(once_a_round=True)
    reading = _Reading(action)
    if call := rolls.attack_call(action.text):
        texts = sentences(call.hit)
        reading.begin_attack(call)
    for text in texts:
        if not ONCE_A_ROUND.fullmatch(text):
            reading.read(text)
    return reading.result()


class _Reading:
    """`stage` says what the next sentence is about."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.stage: Literal["lead_in", "hit", "save", "failure", "other_case", "rest"] = "lead_in"
        self.left: list[str] = []
        self.hit = Outcome()
        self.save: Save | None = None
        self.failure = Outcome()
        self.aim = ""
        self.largest = GARGANTUAN
        """The largest target for which a save has consequences."""
        self.has_label = False
        """Without `Failure:` or the like, a further sentence may hold whatever the save shows."""
        self.has_gap = False
        """After an unread sentence, the next may depend on it, and adds no harm."""

    def result(self) -> Action:
        action = self.action
        largest = targets.largest(self.aim)
        if action.attack:
            action = action._replace(outcome=outcomes.sparing_larger(self.hit, largest))
        if self.save:
            failure = outcomes.sparing_larger(self.failure, largest)
            action = action._replace(save=self.save._replace(failure=failure))
        if not action.is_understood:
            return action
        return action._replace(left_to_gm=" ".join(filter(None, self.left)))

    def begin_attack(self, call: rolls.AttackCall) -> None:
        is_magical = self.action.is_magical or call.is_magical
        self.action = self.action._replace(attack=call.attack, is_magical=is_magical)
        self.left += [call.aside.strip(), targets.proviso_of_attack(call.aim)]
        self.stage, self.aim = "hit", call.aim

    def read(self, text: str) -> None:
        sentence = Sentence(text)
        if self.stage == "lead_in":
            is_read = self._lead_in(sentence)
        elif self.stage == "hit":
            is_read = self._after_hit(sentence)
        else:
            is_read = self._after_save(sentence)
        self.left.append(sentence.unread if is_read else text)
        self.has_gap = self.has_gap or not is_read

    def _lead_in(self, sentence: Sentence) -> bool:
        if sentence.take(_MERE_AREA):
            return True
        sentence.skip(_IF_IT_SEES)
        lead_in = " ".join(self.left)
        # Play never uses a trait or a reaction by itself, so the GM picks its moment.
        is_offered = self.action.section in ("trait", "reaction")
        if call := rolls.save_call(sentence):
            if not is_offered and targets.has_trigger(f"{lead_in} {call.aim}"):
                self.stage = "rest"
                return False
            self.action = self.action._replace(targets=targets.count(call.aim or "one", lead_in))
            self.aim = call.aim
            is_read = self._begin_save(call.save, sentence)
            if is_read:
                self.left.append(targets.proviso(call.aim))
            return is_read
        certain = read_certain(self.action, sentence)
        if certain and _is_unconditional(certain, lead_in):
            self.action, self.stage = certain, "rest"
            return True
        return False

    def _after_hit(self, sentence: Sentence) -> bool:
        if self.has_gap:
            return False
        if sequel := outcomes.read_sequel(sentence, self.hit):
            self.hit = sequel
            return False
        largest = _size_limit(sentence)
        start = sentence.position
        self.hit = outcomes.read_clauses(sentence, self.hit, largest, is_saved=False)
        before_rider = sentence.mark()
        has_clause = sentence.position > start
        if has_clause and not sentence.take(JOINT):
            return True
        largest = min(largest, _size_limit(sentence))
        if sentence.take(_SUBJECTED) and sentence.is_at_end:
            self.largest = largest
            return True
        call = rolls.save_call(sentence)
        if call and rolls.is_the_one_hit(call.aim):
            self.largest = min(self.largest, largest)
            if not self._begin_save(call.save, sentence):
                sentence.go_back(before_rider)
                return has_clause
            return True
        sentence.go_back(before_rider)
        # A rider with a proviso may be followed by its save.
        self.has_gap = "follow" in sentence.rest or "folgend" in sentence.rest
        return has_clause

    def _begin_save(self, save: Save, sentence: Sentence) -> bool:
        self.save, self.stage, self.has_gap = save, "save", False
        if sentence.is_at_end:
            return True
        if not sentence.take(_OR_ELSE):
            self.stage = "rest"
            return False
        sentence.take(_TAKING)
        return self._read_failure(sentence)

    def _after_save(self, sentence: Sentence) -> bool:
        if _ANOTHER_SAVE.search(sentence.text):
            self.stage = "rest"
        if not self.save or self.stage == "rest":
            return False
        if sentence.take(_HALF):
            self.save, self.stage = self.save._replace(halves=True), "other_case"
            return sentence.is_at_end
        if self.stage == "save":
            self.has_label = bool(sentence.take(_FAILURE))
            is_failure = self.has_label or sentence.sees(_ONLY_ON_A_FAILURE)
            return bool(is_failure) and self._read_failure(sentence)
        return self.stage == "failure" and self._after_failure(sentence)

    def _after_failure(self, sentence: Sentence) -> bool:
        if ended := outcomes.read_ending(sentence, self.failure):
            self.failure = ended
            return True
        if sentence.sees(_OTHER_CASE):
            self.stage = "other_case"
            return False
        if self.has_gap:
            return False
        if sequel := outcomes.read_sequel(sentence, self.failure):
            self.failure = sequel
            return False
        return self.has_label and self._read_failure(sentence)

    def _read_failure(self, sentence: Sentence) -> bool:
        self.stage, self.has_gap = "failure", False
        largest = min(self.largest, _size_limit(sentence))
        before = self.failure
        self.failure = outcomes.read_clauses(sentence, before, largest, is_saved=True)
        sentence.take(_ON_A_FAILURE)
        if self.save and self.failure.damage and sentence.take(_OR_HALF):
            self.save = self.save._replace(halves=True)
        return self.failure != before


def _size_limit(sentence: Sentence) -> int:
    found = sentence.take(_IF_IT_IS)
    return targets.largest(found[0]) if found else GARGANTUAN


def _is_unconditional(certain: Action, lead_in: str) -> bool:
    """Harm that is said to follow something else is not certain."""
    if certain.outcome.damage:
        return not lead_in
    return not targets.has_trigger(lead_in)
