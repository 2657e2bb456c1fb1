"""An edit of a hero in a running fight is a step, wherever it was made.

So the log says what it changed, and it can be undone. Unlike other steps, it leaves what the GM
could redo.
"""

from collections.abc import Callable

from combat.auth.actors import Actor
from combat.models import Encounter
from combat.selectors import history
from combat.selectors.state import EncounterState
from combat.services import carry_over, steps
from combat.services.writing import Write
from combat.site.languages import catalogue
from rules.basics.figures import GM, AnyFigure
from rules.engine import play
from rules.engine.draft import AnyDraft
from rules.engine.play import Outcome
from rules.engine.tools import party


def make_in_the_fight(
    write: Write, actor: Actor, origin: str, edit: Callable[[AnyDraft, AnyFigure], None]
) -> None:
    """Call this before the member is stored. Other encounters catch up when they are read."""
    encounter = write.before.encounter
    if encounter is None or encounter.fight.phase != "running":
        return
    hero = encounter.figure_of_member(origin)
    if hero is None:
        return

    def change(draft: AnyDraft) -> None:
        draft.answering = actor.seat
        edit(draft, draft.fight.figures[hero.id])

    if encounter.next_step is None:
        steps.amend(write, encounter, actor, change)
        return
    language = catalogue(actor.language)
    outcome = play.amend(encounter.rules, encounter.fight, change, steps.system_die, language)
    if outcome.fight != encounter.fight:
        fit_in(write, encounter, outcome, actor.seat)


def fit_in(
    write: Write,
    encounter: EncounterState,
    edit: Outcome,
    seat: str,
    *,
    token: str = "",
    digest: str = "",
) -> None:
    """Store the edit as a step before the undone ones.

    After it comes the snapshot from which those were played, as a row that undo and redo pass
    over. So redoing changes only what they did, and the hero catches up with its edit.
    """
    row = encounter.row
    played_from = history.fight_at(row, row.head)
    head = row.head + (2 if encounter.catch_up else 1)
    steps.make_room(row, head - row.head + 1)
    if encounter.catch_up:
        steps.store(write, row, head - 1, encounter.catch_up, GM)
    # Were it the player's to undo and redo, so would be the next step, which the GM has undone.
    steps.store(write, row, head, edit._replace(harmless=False), seat, token=token, digest=digest)
    bridge = Outcome(played_from, [party.played_before_edit(played_from)], harmless=False)
    steps.store(write, row, head + 1, bridge, GM)
    Encounter.objects.filter(pk=row.pk).update(head=head)
    carry_over.update_members(write, encounter, encounter.fight, edit.fight)
