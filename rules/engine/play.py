"""The engine's way in: start a fight, list its prompts, apply an answer.

These are pure functions. Each works on a copy, and takes its randomness from the caller.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from rules.basics.figures import GM
from rules.basics.text import Refusal, Saying, Text
from rules.dice import Die
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft, Draft
from rules.engine.events import Event
from rules.engine.fight import AnyFight, Fight, FightSeat, TableOptions
from rules.engine.mechanics import conditions, ending, shaking_off
from rules.engine.mechanics.abilities import using
from rules.engine.prompts import Prompt
from rules.engine.storage import formats
from rules.engine.tools import (
    absence,
    allies,
    arrivals,
    fight_tools,
    figure_tools,
    notes,
    own_rolls,
    playing_on,
    quick_harm,
)
from rules.engine.values import Values
from rules.engine.views.voice import ENGLISH, Catalogue

ANSWERS_FOR = Saying("seat.answered_for", "The GM answers for {seat}.")


class Answer(NamedTuple):
    key: str
    seat: str
    values: Mapping[str, object]


class Outcome(NamedTuple):
    """`harmless`: it rolled no server dice and revealed nothing, so a player may take it back."""

    fight: AnyFight
    events: Sequence[Event]
    harmless: bool


def start(
    rules: AnyRuleSet,
    seats: Sequence[FightSeat],
    salt: str,
    options: TableOptions | None = None,
    example: str | None = None,
    catalogue: Catalogue = ENGLISH,
) -> AnyFight:
    """A fight in set-up. An example's player figures are dealt to the seats in order."""
    fight: AnyFight = Fight(
        ruleset=rules.key,
        revision=rules.revision,
        salt=salt,
        options=options or rules.options_type(),
        state=rules.state_type(),
        seats=list(seats),
    )
    draft = Draft(rules, fight, _no_die, catalogue, silent=True)
    if example is None:
        rules.prepare(draft)
        return fight
    if example not in rules.examples:
        raise Refusal(Text("The example must be one of: {keys}.", keys=list(rules.examples)))
    rules.examples[example].build(rules, draft)
    heroes = (figure for figure in fight.figures.values() if figure.player)
    for figure, seat in zip(heroes, (seat for seat in seats if seat.id != GM), strict=False):
        figure.seat = seat.id
    return fight


def required(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    if fight.phase == "running":
        waiting = _waiting_for(rules, fight)
    elif fight.phase == "setup" and len(fight.all_sides()) >= rules.fewest_sides:
        waiting = [fight_tools.begin(rules, fight)]
    else:
        return
    for prompt in waiting:
        prompt.required = True
        yield prompt


def prompts(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    """Every open prompt, the required ones first."""
    yield from required(rules, fight)
    yield from optional(rules, fight)


def optional(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    yield from offered(rules, fight)
    yield from figure_tools.on_sheets(rules, fight)


def offered(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    """The optional prompts that a live screen may show. The others wait in a figure's dialog."""
    for prompt in _offered(rules, fight):
        # In set-up, a player's prompts about the scene would show it before its time.
        if fight.phase != "setup" or prompt.seat == GM or prompt.kind == "edit_own_figure":
            yield prompt


def apply(
    rules: AnyRuleSet, fight: AnyFight, answer: Answer, die: Die, catalogue: Catalogue = ENGLISH
) -> Outcome:
    """The fight after this answer and all that follows by itself, or a `Refusal`."""
    draft = Draft(rules, formats.copy(rules, fight), die, catalogue)
    prompt = next((one for one in prompts(rules, draft.fight) if one.key == answer.key), None)
    if prompt is None or answer.seat not in (GM, prompt.seat):
        raise Refusal(Text("That is not yours to answer now."))
    waiting = set() if prompt.auto else _keys(required(rules, fight))
    if answer.seat != prompt.seat and not prompt.shared:
        draft.log(ANSWERS_FOR(seat=fight.seat(prompt.seat).name))
    resolve(rules, draft, prompt, answer.values)
    return _played_out(rules, draft, waiting)


def amend(
    rules: AnyRuleSet,
    fight: AnyFight,
    change: Callable[[AnyDraft], object],
    die: Die,
    catalogue: Catalogue = ENGLISH,
) -> Outcome:
    """A step that brings in what the fight cannot know of itself, such as the library's figures."""
    draft = _changed(rules, fight, change, die, catalogue)
    return _played_out(rules, draft, _keys(required(rules, fight)))


def settled(
    rules: AnyRuleSet, fight: AnyFight, change: Callable[[AnyDraft], object], die: Die
) -> Outcome:
    """Like `amend`, for a change that is nobody's step: no prompt answers itself after it."""
    draft = _changed(rules, fight, change, die, ENGLISH)
    return Outcome(draft.fight, draft.events, harmless=False)


def changes_nothing(before: AnyFight, outcome: Outcome) -> bool:
    """Whether there is nothing to store, as after a form that was saved untouched."""
    has_news = any(event.line.kind != ANSWERS_FOR.kind for event in outcome.events)
    return not has_news and outcome.fight == before


def resolve(rules: AnyRuleSet, draft: AnyDraft, prompt: Prompt, sent: Mapping[str, object]) -> None:
    """Answer one of the draft's own prompts, in place."""
    draft.answering = prompt.seat
    if sent:
        values = Values(prompt.fields(), sent, draft.roll)
        values.keep_app_names(draft.name)
    else:
        values = Values((prompt.usual_fields or prompt.fields)(), sent, draft.roll)
    if prompt.seat == GM and draft.fight.options.secret_rolls:
        values.keep_rolls_secret()
    if prompt.kind != shaking_off.KIND:
        draft.has_ticked = False
    prompt.resolve(draft, values)
    _settle(rules, draft)


def _changed(
    rules: AnyRuleSet,
    fight: AnyFight,
    change: Callable[[AnyDraft], object],
    die: Die,
    catalogue: Catalogue,
) -> AnyDraft:
    draft = Draft(rules, formats.copy(rules, fight), die, catalogue)
    change(draft)
    _settle(rules, draft)
    return draft


def _waiting_for(rules: AnyRuleSet, fight: AnyFight) -> Iterable[Prompt]:
    if fight.reserves and (arrival := arrivals.required(rules, fight)):
        return [arrival]
    if fight.is_at_standstill:
        return [ending.standstill_prompt(fight)]
    if fight.is_on_hold:
        checks = shaking_off.required(rules.reach, fight)
        return chain(using.required(rules.reach, fight), checks, rules.required(fight))
    return rules.required(fight)


def _offered(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    if fight.phase != "finished":
        yield from rules.optional(fight)
    yield from figure_tools.prompts(rules, fight)
    yield from quick_harm.prompts(rules, fight)
    if fight.phase == "running":
        if rules.edition(fight.options).plays_itself:
            yield playing_on.prompt(rules, fight, partial(_take_default, rules))
        yield from using.optional(rules.reach, fight)
    if fight.phase != "finished":
        yield from arrivals.optional(rules, fight)
        yield from allies.prompts(rules, fight)
        yield from absence.prompts(rules, fight)
        yield from own_rolls.prompts(fight)
    yield notes.prompt(fight)
    yield from fight_tools.prompts(rules, fight)


def _take_default(rules: AnyRuleSet, draft: AnyDraft) -> None:
    resolve(rules, draft, next(required(rules, draft.fight)), {})


def _keys(listed: Iterable[Prompt]) -> set[str]:
    return {prompt.key for prompt in listed}


def _settle(rules: AnyRuleSet, draft: AnyDraft) -> None:
    fight = draft.fight
    fight.held_end = None
    draft.end_what_has_run_out()
    if fight.phase != "running":
        return
    clock = fight.clock
    _advance(rules, draft)
    while fight.phase == "running" and fight.clock > clock:
        clock = fight.clock
        if allies.end_loans(rules, draft):
            _advance(rules, draft)
    if fight.phase != "running":
        arrivals.hold_the_end(draft)
    conditions.end_those_of_the_absent(rules, draft)


def _advance(rules: AnyRuleSet, draft: AnyDraft) -> None:
    """A rule set may stop for a check that nobody will be asked for, as of the fallen."""
    fight = draft.fight
    if fight.pending_abilities:
        using.drop_obsolete(rules.reach, fight)
    while fight.phase == "running":
        rules.settle(draft)
        draft.end_what_has_run_out()
        if not fight.is_on_hold:
            return
        pending = len(fight.pending_abilities)
        using.drop_obsolete(rules.reach, fight)
        has_checked = shaking_off.settle(rules.reach, draft)
        if len(fight.pending_abilities) == pending and not has_checked:
            return


def _played_out(rules: AnyRuleSet, draft: AnyDraft, waiting: set[str]) -> Outcome:
    """Answer what answers itself. Once the step is full, the rest waits for the next."""
    fight = draft.fight
    answers = 0
    while playing_on.has_room(draft, answers):
        answers += 1
        if prompt := _unasked_roll(rules, draft, waiting):
            resolve(rules, draft, prompt, {})
        elif prompt := _of_the_absent(rules, fight) or _left_to_the_app(rules, fight):
            # Each automatic answer is like a step of its own.
            draft.paused = False
            waiting = _keys(required(rules, fight))
            resolve(rules, draft, prompt, {})
        else:
            break
    return Outcome(fight, draft.events, not draft.rolled and not draft.revealed)


def _unasked_roll(rules: AnyRuleSet, draft: AnyDraft, waiting: set[str]) -> Prompt | None:
    """A roll that this step has called for and that needs nobody. Those `waiting` are left."""
    fight = draft.fight
    if not fight.options.auto_rolls or draft.paused:
        return None
    opened = (one for one in required(rules, fight) if one.key not in waiting)
    return next((one for one in opened if one.auto or _is_empty(fight, one)), None)


def _of_the_absent(rules: AnyRuleSet, fight: AnyFight) -> Prompt | None:
    """A prompt of a seat or a figure that is on automatic."""
    if fight.phase != "running" or not absence.anyone_is_automatic(fight):
        return None
    # With everyone on automatic, a fight that never ends by itself would only count rounds.
    plays_itself = rules.edition(fight.options).plays_itself
    if not (plays_itself or absence.anyone_plays_by_hand(rules, fight)):
        return None
    return next((one for one in required(rules, fight) if absence.is_automatic(fight, one)), None)


def _left_to_the_app(rules: AnyRuleSet, fight: AnyFight) -> Prompt | None:
    """A prompt that its player has asked to be spared (T6)."""
    if fight.phase != "running":
        return None
    for prompt in required(rules, fight):
        if prompt.decided or (fight.app_rolls_for(prompt.seat) and prompt.is_only_a_roll):
            return prompt
    return None


def _is_empty(fight: AnyFight, prompt: Prompt) -> bool:
    """Whether a player would be asked for a roll that can only turn out one way."""
    if prompt.certain is None or prompt.seat == GM or fight.seat(prompt.seat).rolls_all:
        return False
    return prompt.certain()


def _no_die(sides: int) -> int:
    raise AssertionError("setting up an encounter rolls no dice")
