"""The encounters of the Evening page, and the lines of one encounter in the builder."""

from collections.abc import Sequence

from combat.auth.actors import Actor
from combat.models import Encounter
from combat.rendering import data, saved_figures, verdicts
from combat.rendering.data import Data
from combat.rendering.verdicts import Danger
from combat.selectors import encounters, games, tables
from combat.selectors.encounter_state import fight_after
from combat.selectors.state import EncounterState, TableState
from combat.site.languages import voice
from rules.basics.figures import AnyFigure
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import ChoiceField
from rules.engine.fight import TableOptions
from rules.engine.tools import fight_tools, kinds, sheets
from rules.engine.tools.kinds import Kind

MAX_DESCRIBED = 30
"""Later encounters show only their names, since each has to be read and forecast."""


def next_up(table: TableState, actor: Actor, game: str) -> list[Data]:
    """The prepared and the paused encounters.

    The first verdict is for the party as it would begin. Later ones can only assume a rested one.
    """
    lacking_the_party = encounters.without_the_party(table.pk)
    cards: list[Data] = []
    is_next = not games.is_fighting(table)
    for row in encounters.waiting(table.pk, game):
        if row.phase == "running" and row.pk == table.rows.table.current_id and table.encounter:
            continue
        card: Data = listed(row, actor) | {"kinds": [], "danger": Danger(), "clock": None}
        card["can_begin"] = card["asks_first"] = True
        card["lacks_the_party"] = row.ident in lacking_the_party
        if len(cards) < MAX_DESCRIBED:
            try:
                card |= _described(table, actor, row, is_next=is_next)
            except Refusal as refusal:
                card["danger"] = Danger(note=refusal.reason)
        if card["danger"].odds or card["danger"].pending:
            is_next = False
        cards.append(card)
    return cards


def listed(row: Encounter, actor: Actor) -> Data:
    return {
        "ident": row.ident,
        "name": encounters.worded_name(row, actor.language),
        "ruleset": row.ruleset,
        "phase": row.phase,
        "created_at": row.created_at,
        "rest": row.rest_before,
    }


def running(table: TableState, actor: Actor) -> Data | None:
    encounter = table.encounter
    if encounter is None or encounter.fight.phase != "running":
        return None
    clock = encounter.rules.clock_name(encounter.fight.clock)
    return listed(encounter.row, actor) | {"clock": clock, "title": encounter.rules.title}


def rests(rules: AnyRuleSet, options: TableOptions, actor: Actor) -> dict[str, list[str]]:
    """A title such as "Short rest: stamina returns", as its name and what it does."""
    titles = {}
    for key, rest in rules.rests_under(options).items():
        name, _, effect = voice(actor.language)(rest.title).partition(": ")
        titles[key] = [name, effect]
    return titles


def notes_on_beginning(encounter: EncounterState) -> list[Text]:
    """As things will stand after the planned rest."""
    rules = encounter.rules
    planned = rules.rests.get(encounter.row.rest_before)
    fight = fight_after(encounter, [planned] if planned else [])
    could_return = [figure for figure in fight.figures.values() if rules.is_out(fight, figure)]
    if could_return:
        rested = fight_after(encounter, rules.rests.values())
        could_return = [
            one for one in could_return if not rules.is_out(rested, rested.figures[one.id])
        ]
    notes = list(fight_tools.begin(rules, fight).notes())
    if could_return:
        advice = Text("More rest would bring back: {figures}.", figures=could_return)
        notes.insert(-1, advice)
    return notes


def asks_before_beginning(encounter: EncounterState, *, pauses_a_fight: bool) -> bool:
    """Whether the dialog would hold more than the one note that every fight has."""
    if pauses_a_fight or verdicts.planned_rest(encounter):
        return True
    has_fields = any(prompt.form for prompt in encounter.required_prompts)
    return has_fields or len(notes_on_beginning(encounter)) > 1


def kind_lines(encounter: EncounterState, actor: Actor) -> list[Data]:
    say = voice(actor.language)
    heroes_sides = {one.side for one in encounter.fight.figures_and_reserves() if one.player}
    lines = []
    for kind in kinds.listed(encounter.fight, encounter.party.members):
        blueprint = kind.blueprint
        arrives = kind.reserve.arrives if kind.reserve else 0
        line = {
            "ident": kind.id,
            "name": say(blueprint.name_label),
            **saved_figures.face(blueprint),
            "count": blueprint.count,
            "is_hero": blueprint.player,
            "is_foe": blueprint.side not in heroes_sides,
            "is_boss": blueprint.is_boss,
            "hidden": blueprint.hidden,
            "arrives": say(encounter.rules.clock_name(arrives)) if arrives else "",
            "places": say(_places(encounter, kind)),
        }
        lines.append(line)
    return lines


def hero_switches(table: TableState, actor: Actor) -> list[Data]:
    """The party. A member who takes part has the `token` that leaves it at home."""
    encounter = table.require_encounter()
    removing = {}
    for prompt in encounter.prompts():
        if prompt.kind == "remove_figure":
            removing[encounter.fight.figures[prompt.figure].origin] = prompt
    switches = []
    for origin, member in encounter.party.members.items():
        token = data.token(table, removing[origin]) if origin in removing else None
        name = voice(actor.language)(member.name_label)
        switches.append(
            {"ident": origin, "name": name, "token": token, **saved_figures.face(member)}
        )
    return switches


def strengths(encounter: EncounterState) -> list[Text]:
    """For a game without a forecast: how many each side has, and how much they can take."""
    rules, fight = encounter.rules, encounter.fight
    heads: dict[str, int] = {}
    health: dict[str, int] = {}
    for kind in kinds.listed(fight, ()):
        side = kind.blueprint.side
        each = [rules.health_meter(fight, figure).value for figure in kind.figures]
        if kind.reserve:
            value, _ = sheets.main_health(rules, kind.blueprint) or (0, 0)
            each = [value] * kind.blueprint.count
        heads[side] = heads.get(side, 0) + len(each)
        health[side] = health.get(side, 0) + sum(each)
    return [
        Text(
            "{side}: {count}, with a health of {health} in all",
            side=fight.side_label(side),
            count=heads[side],
            health=health[side],
        )
        for side in heads
    ]


def _described(table: TableState, actor: Actor, row: Encounter, *, is_next: bool) -> Data:
    encounter = tables.waiting_encounter(table, row)
    described: Data = {"kinds": kind_lines(encounter, actor)}
    if row.phase != "setup":
        return described | {"clock": encounter.rules.clock_name(encounter.fight.clock)}
    described["can_begin"] = bool(encounter.required_prompts)
    is_fighting = games.is_fighting(table)
    described["asks_first"] = asks_before_beginning(encounter, pauses_a_fight=is_fighting)
    if encounter.edition.plays_itself:
        rests = verdicts.planned_rest(encounter) if is_next else verdicts.every_rest(encounter)
        described["danger"] = verdicts.danger_of(table, encounter, actor, rests)
    return described


def _places(encounter: EncounterState, kind: Kind) -> list[object]:
    """Where they start, as far as the game asks that of a newcomer."""
    places: dict[str, object] = {}
    figures: Sequence[AnyFigure | None] = kind.figures or [None]
    for figure in figures:
        for field in encounter.rules.entry_fields(encounter.fight, figure):
            picked = kind.reserve.entry.get(field.name) if kind.reserve else field.default
            if isinstance(field, ChoiceField) and len(field.listed()) > 2:
                places |= {one.value: one.label for one in field.listed() if one.value == picked}
    return list(places.values())
