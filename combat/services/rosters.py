"""Taking in the figures of a roster."""

from collections.abc import Sequence

from combat.access import Actor
from combat.problems import Changed
from combat.scenes import Scene, Stage
from combat.services import library, steps, writing
from rules.engine import roster
from rules.engine.contract import AnyRuleSet
from rules.figures import Blueprint
from rules.text import Refusal, Text


def open_stage(scene: Scene, rules: AnyRuleSet) -> Stage | None:
    """The encounter on the table, if figures of this rule set can enter it."""
    stage = scene.stage
    return stage if stage and stage.rules is rules and stage.fight.phase != "finished" else None


def take_in(
    actor: Actor, rules: AnyRuleSet, figures: Sequence[Blueprint], *, shelve: bool, bring: bool
) -> None:
    """One write, so that a full encounter does not leave the library half served."""
    if not (shelve or bring):
        raise Refusal(Text("Tick where the figures should go."))
    with writing.by_gm(actor) as write:
        if shelve:
            library.shelve(actor.table, rules, figures)
        if bring:
            if (stage := open_stage(write.scene, rules)) is None:
                raise Changed(Text("The encounter on the table cannot take these figures."))
            steps.amend(
                write,
                stage,
                actor,
                lambda draft: [roster.add(rules, draft, one) for one in figures],
            )
