"""An evening's plan: the order of its encounters, the rests between them, and beginning one."""

from collections.abc import Mapping

from combat.auth.actors import Actor
from combat.errors import Changed, no_such_thing
from combat.models import Encounter
from combat.selectors import encounters
from combat.selectors.state import EncounterState
from combat.services import rests, staging, steps, writing
from combat.services.encounters import make_current
from combat.site.languages import catalogue
from rules.basics.figures import GM
from rules.basics.text import Text
from rules.engine import play
from rules.engine.prompts import Prompt
from rules.registry import ruleset


def move(actor: Actor, ident: str, before: str) -> None:
    """Put an encounter ahead of the one with the ident `before`. Without one, it comes last."""
    with writing.as_gm(actor):
        moved = encounters.find(actor, ident)
        order = list(encounters.waiting(actor.table_id, moved.ruleset).exclude(pk=moved.pk))
        idents = [row.ident for row in order]
        if before and before not in idents:
            raise Changed(Text("The evening has changed. Look again."))
        order.insert(idents.index(before) if before else len(order), moved)
        for position, row in enumerate(order):
            row.position = position
        Encounter.objects.bulk_update(order, ["position"], staging.BATCH_ROWS)


def plan_rest(actor: Actor, ident: str, rest: str) -> None:
    """The party takes this rest when the encounter begins. An empty one is none."""
    with writing.as_gm(actor):
        row = encounters.find(actor, ident)
        if rest and rest not in ruleset(row.ruleset).rests:
            raise no_such_thing()
        row.rest_before = rest
        row.save(update_fields=["rest_before"])


def begin_prompt(encounter: EncounterState) -> Prompt:
    if not encounter.required_prompts:
        if encounter.rules.fewest_sides > 1:
            raise Changed(Text("Add figures on two sides, and the fight can begin."))
        raise Changed(Text("Add figures, and the fight can begin."))
    return encounter.required_prompts[0]


def begin(actor: Actor, ident: str, values: Mapping[str, object]) -> None:
    """Take the planned rest, put the encounter on the table and begin it, all in one write."""
    with writing.as_gm(actor) as write:
        encounter = write.turn_to(ident)
        if encounter.row.rest_before in encounter.rules.rests:
            rests.take_within(write, encounter.rules, encounter.row.rest_before)
            Encounter.objects.filter(pk=encounter.pk).update(rest_before="")
            encounter = write.turn_to(ident)
        answer = play.Answer(begin_prompt(encounter).key, GM, values)
        language = catalogue(actor.language)
        outcome = play.apply(encounter.rules, encounter.fight, answer, steps.system_die, language)
        make_current(write, encounter.row, as_they_were=False)
        steps.append_answer(write, encounter, outcome, GM, token="", digest="")
