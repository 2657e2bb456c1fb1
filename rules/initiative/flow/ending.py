"""The fight ends when the GM says so. When it might be time, the GM is asked (I9)."""

from functools import partial

from rules.api import AnyRuleSet, Prompt, Text, ending
from rules.initiative.fifth.figures import is_dying
from rules.initiative.flow import rounds
from rules.initiative.health import has_fallen, has_health
from rules.initiative.state import Draft, Fight, Figure

LONG_FIGHT = 30
"""In rounds."""


def note_contest(fight: Fight) -> None:
    fight.state.is_contested |= ending.is_contested(_standing(fight))


def one_side_left(fight: Fight) -> Prompt | None:
    """Hidden foes do not count, or players could tell from the GM's not being asked."""
    standing = _standing(fight)
    if not fight.state.is_contested or ending.is_contested(standing):
        return None
    # A beaten party has its death saves to roll, and a 20 may yet turn the fight.
    if _dying(fight) and not any(one.player for one in standing):
        return None

    def fight_on(draft: Draft) -> None:
        fight.state.is_contested = False

    rulings = {"go_on": ending.Ruling(Text("Fight on"), fight_on), "end": _ending(standing)}
    if fight.options.is_fifth and not _still_to_come(fight):
        rulings = dict(reversed(rulings.items()))
    title = Text("Nobody is left standing")
    if standing:
        title = Text("Only one side is left: {side}", side=standing[0].side_label)
    prompt = ending.ask_the_gm("one_side_left", title, "I9", rulings, style="buttons")
    prompt.notes = lambda: [*_still_to_come(fight), *_dying(fight)]
    if any(one.player for one in standing) and not _still_to_come(fight):
        prompt.ending_answer = "end"
    return prompt


def too_long(fight: Fight) -> Prompt | None:
    """Defaults have to finish a `5e` fight, even if they cannot harm anyone."""
    state = fight.state
    if not fight.options.is_fifth or fight.clock <= state.fought_on_at + LONG_FIGHT:
        return None

    def restart() -> None:
        state.fought_on_at = fight.clock - 1

    title = Text("The fight has lasted {rounds} rounds", rounds=fight.clock - 1)
    return ending.stalemate_prompt(fight, "long_fight", title, "I17", restart)


def nobody_left(rules: AnyRuleSet, fight: Fight) -> Prompt:
    """It stands in for a turn, so that rounds do not run on by themselves."""
    go_on = ending.Ruling(Text("Next round"), partial(rounds.next_round, rules))
    rulings = {"go_on": go_on, "end": _ending([])}
    title = Text("Nobody can take a turn")
    prompt = ending.ask_the_gm("nobody_left", title, "I9", rulings, style="buttons")
    prompt.about = str(fight.clock)
    return prompt


def _ending(survivors: list[Figure]) -> ending.Ruling:
    return ending.Ruling(Text("End the fight"), lambda draft: ending.finish(draft, survivors))


def _standing(fight: Fight) -> list[Figure]:
    figures = fight.figures.values()
    return [one for one in figures if has_health(one) and not has_fallen(one) and not one.secret]


def _still_to_come(fight: Fight) -> list[Text]:
    hidden = [one for one in fight.figures.values() if one.secret and not has_fallen(one)]
    reserves = [reserve.blueprint.name_label for reserve in fight.challengers()]
    notes = [Text("Still hidden: {figures}.", figures=hidden)] if hidden else []
    return notes + ([Text("Yet to arrive: {reserves}.", reserves=reserves)] if reserves else [])


def _dying(fight: Fight) -> list[Text]:
    heroes = [one for one in fight.figures.values() if fight.options.is_fifth and is_dying(one)]
    note = Text("Still dying: {figures}. Fight on to play their death saves.", figures=heroes)
    return [note] if heroes else []
