"""Prepares an encounter that another tracker has saved."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from combat import limits, models
from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import TooLarge
from combat.files import snapshots
from combat.files.rosters import stat_blocks
from combat.files.rosters.encounters import Encounter, Participant
from combat.files.rosters.saved import Tag
from combat.selectors import tables
from combat.selectors.state import TableState
from combat.services import staged_import, steps
from combat.site.languages import catalogue
from rules.basics import names
from rules.basics.figures import GM, AnyFigure, Blueprint, Condition
from rules.basics.text import Text
from rules.basics.typed import folded
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.mechanics import conditions, roster
from rules.engine.storage import formats
from rules.engine.tools.party import Party


def prepare(
    table: TableState, party: Party, actor: Actor, rules: AnyRuleSet, encounter: Encounter
) -> Iterator[staged_import.Batch]:
    options = tables.usual_options(table, rules)
    language = catalogue(actor.language)
    empty = play.start(rules, table.seats, keys.new_ident(), options, None, language)

    def fill(draft: AnyDraft) -> None:
        _add_figures(rules, draft, encounter.participants, party)
        draft.fight.sent_away += _left_at_home(party, encounter.only_heroes)

    outcome = play.amend(rules, empty, fill, steps.system_die, language)
    # It has to leave room for what the fight will add.
    if len(formats.dump(outcome.fight)) > limits.MAX_SNAPSHOT_BYTES // 2:
        reason = Text("The figures of “{name}” have too much text.", name=encounter.name)
        raise TooLarge(reason)
    row = models.Encounter(
        ruleset=rules.key,
        name=encounter.name,
        with_party=encounter.with_party,
        phase=empty.phase,
        opening=snapshots.pack(empty),
    )
    step = steps.new_row(0, outcome, GM, table.version + 1)
    return staged_import.encounter_batches(row, [step])


def _add_figures(
    rules: AnyRuleSet, draft: AnyDraft, participants: Sequence[Participant], party: Party
) -> None:
    added: list[tuple[Participant, AnyFigure]] = []
    for participant in participants:
        blueprint = _as_the_party_has_it(participant, party)
        present = draft.fight.figures.values()
        if blueprint.origin and any(figure.origin == blueprint.origin for figure in present):
            continue
        count = max(1, draft.roll_for(participant.how_many, secret=True).total)
        # Trackers list each goblin by itself, but they are of one kind.
        alike = (figure for other, figure in added if _is_alike(other.figure, blueprint))
        blueprint = structs.replace(blueprint, count=count)
        figures = roster.add(rules, draft, blueprint, participant.entry, next(alike, None))
        added += [(participant, figure) for figure in figures]
    ids = {participant.id: figure.id for participant, figure in added if participant.id}
    for participant, figure in added:
        for tag in participant.tags:
            conditions.put_on(draft, figure, _condition(rules, tag, ids))


def _as_the_party_has_it(participant: Participant, party: Party) -> Blueprint:
    """A hero is the member of its name, if there is one. Other friends join the party's side."""
    figure = participant.figure
    heroes = [member for member in party.members.values() if member.player]
    if not participant.is_friend or not heroes:
        return figure
    if figure.player and participant.how_many.maximum == 1:
        member = party.namesake(figure)
        if member:
            figure = structs.replace(member, hidden=figure.hidden)
    app_names = names.copied(figure.app_names, heroes[0].app_names, ["side"])
    return structs.replace(figure, side=heroes[0].side, app_names=app_names)


def _is_alike(one: Blueprint, other: Blueprint) -> bool:
    is_same = (one.name, one.side, one.sheet) == (other.name, other.side, other.sheet)
    return is_same and not other.player


def _condition(rules: AnyRuleSet, tag: Tag, ids: Mapping[str, str]) -> Condition:
    """If the figure whose turns it counted is not here, it counts rounds."""
    turn_of = ids.get(tag.turn_of) if tag.turns else None
    return Condition(
        stat_blocks.fitted(" ".join(tag.text.split()), limits.MAX_NAME),
        min(tag.turns, conditions.MAX_DURATION) if tag.turns else None,
        turn_of,
        tag.secret,
        at_start=bool(turn_of) and tag.at_start and rules.conditions.at_start_of_turn,
    )


def _left_at_home(party: Party, only_heroes: Sequence[str]) -> list[str]:
    """Nobody, if the file names no member at all."""
    wanted = set(map(folded, only_heroes))
    others = [origin for origin, one in party.members.items() if folded(one.name) not in wanted]
    return others if len(others) < len(party.members) else []
