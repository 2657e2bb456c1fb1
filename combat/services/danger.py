"""What the GM does about a forecast: taking a proposal or a way out. Each is one step."""

from functools import partial

from combat.auth.actors import Actor
from combat.errors import Changed
from combat.services import steps, writing
from rules.basics.text import Text
from rules.engine.danger import variants, ways_out
from rules.engine.danger.variants import Changes


def tune(actor: Actor, head: int, changes: Changes) -> None:
    """`head` is that of the prepared encounter when the changes were proposed."""
    with writing.as_gm(actor) as write:
        encounter = write.before.require_encounter()
        foes = {kind.id for kind in variants.foes(encounter.fight)}
        if head != encounter.head or not foes.issuperset(changes):
            raise Changed(Text("The encounter has changed since that was proposed."))
        steps.amend(
            write, encounter, actor, partial(variants.apply, encounter.rules, changes=changes)
        )


def take_way_out(actor: Actor, ident: str, key: str) -> None:
    """Players may have acted since it was offered. It holds for as long as the fight has it."""
    with writing.as_gm(actor) as write:
        encounter = write.before.require_encounter()
        if ident != encounter.ident:
            raise Changed(ways_out.GONE)
        steps.amend(write, encounter, actor, partial(ways_out.take, encounter.rules, key=key))
