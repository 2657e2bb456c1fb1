"""The fight ends when the GM says so. When it might be time, the GM is asked (I9)."""

from functools import partial

from rules.api import AnyRuleSet, Prompt, Text, ending
from rules.initiative.flow import rounds
from rules.initiative.health import has_fallen, has_health
from rules.initiative.state import Draft, Fight, Figure


def note_contest(fight: Fight) -> None:
    fight.state.is_contested |= ending.is_contested(_standing(fight))


def one_side_left(fight: Fight) -> Prompt | None:
    """Hidden foes do not count, or players could tell from the GM's not being asked."""
    standing = _standing(fight)
    if not fight.state.is_contested or ending.is_contested(standing):
        return None

    def fight_on(draft: Draft) -> None:
        fight.state.is_contested = False

    rulings = {"go_on": ending.Ruling(Text("Fight on"), fight_on), "end": _ending(standing)}
    title = Text("Nobody is left standing")
    if standing:
        title = Text("Only one side is left: {side}", side=standing[0].side_label)
    prompt = ending.ask_the_gm("one_side_left", title, "I9", rulings, style="buttons")
    prompt.notes = lambda: _still_to_come(fight)
    return prompt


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
