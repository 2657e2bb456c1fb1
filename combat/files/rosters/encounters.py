"""From another tracker's encounters to figures of a rule set. An entry is read whole, or not."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from combat import limits
from combat.files.rosters import columns, d20, grid, reader, stat_blocks
from combat.files.rosters.saved import Creature, SavedEncounter, Tag
from rules import dice
from rules.dice import Formula
from rules.engine import roster
from rules.engine.conditions import MAX_CONDITIONS
from rules.engine.contract import AnyRuleSet
from rules.engine.voice import Voice
from rules.figures import Blueprint
from rules.text import Refusal, Text
from rules.typed import folded

_LARGEST_INITIATIVE = 999
_REASONS_NAMED = 3


class Participant(NamedTuple):
    """`entry` answers the rule set's entry fields. `id` is what tags know it by."""

    figure: Blueprint
    how_many: Formula
    is_friend: bool
    entry: Mapping[str, object]
    id: str
    tags: Sequence[Tag]


class Encounter(NamedTuple):
    """One without participants cannot be imported, and its remarks say why."""

    name: str
    participants: list[Participant]
    remarks: list[Text]
    with_party: bool
    only_heroes: Sequence[str]


def read(
    saved: Sequence[SavedEncounter], rules: AnyRuleSet, voice: Voice, library: Iterable[Blueprint]
) -> list[Encounter]:
    """Of two figures with one name in the `library`, the first counts. Samples come after them."""
    patterns: dict[str, Blueprint] = {}
    samples = (roster.worded_sample(sample, voice) for sample in rules.samples)
    for figure in (*library, *samples):
        for name in figure.name, str(figure.name_label):
            patterns.setdefault(folded(name), figure)
    found = [_encounter(one, rules, voice, patterns) for one in saved]
    grid.check_encounters(len(found), sum(_most_figures(one.participants) for one in found))
    return found


def require_anything(rows: reader.Roster, found: Sequence[Encounter], voice: Voice) -> None:
    """A file that gives no figure at all is refused with its first reasons."""
    if rows.figures or any(encounter.participants for encounter in found):
        return
    reasons = [remark for encounter in found for remark in encounter.remarks]
    first = " ".join(map(voice, reasons[:_REASONS_NAMED]))
    raise Refusal(Text("No encounter could be read. {reasons}", reasons=first))


def _most_figures(participants: Iterable[Participant]) -> int:
    return sum(one.how_many.maximum for one in participants)


def _encounter(
    saved: SavedEncounter, rules: AnyRuleSet, voice: Voice, patterns: Mapping[str, Blueprint]
) -> Encounter:
    participants: list[Participant] = []
    remarks = []
    unknown = {}
    for number, creature in enumerate(saved.creatures, 1):
        try:
            if isinstance(creature, Text):
                raise Refusal(creature)
            pattern = patterns.get(folded(creature.name)) if creature.looked_up else None
            participant = _participant(creature, pattern, rules, voice)
            if _most_figures([*participants, participant]) > roster.MAX_FIGURES:
                limit = roster.MAX_FIGURES
                raise Refusal(Text("An encounter holds at most {limit} figures.", limit=limit))
        except Refusal as refusal:
            reason = refusal.reason
            remarks.append(
                Text("Entry {number} is skipped: {reason}", number=number, reason=reason)
            )
            continue
        participants.append(participant)
        has_values = creature.hit_points is not None and d20.carries_over(rules)
        if creature.looked_up and pattern is None and not has_values:
            unknown[participant.figure.name] = True
    if unknown:
        remark = Text(
            "Not in the library, and so with the values of a new figure: {names}.",
            names=list(unknown),
        )
        remarks.append(remark)
    remarks += _losses(saved, rules)
    if not saved.creatures:
        remarks.append(Text("It has no creatures."))
    name = stat_blocks.fitted(" ".join(saved.name.split()), limits.MAX_NAME)
    name = name if folded(name) else voice(Text("Imported encounter"))
    return Encounter(name, participants, remarks, saved.with_party, saved.only_heroes)


def _losses(saved: SavedEncounter, rules: AnyRuleSet) -> list[Text]:
    creatures = [one for one in saved.creatures if isinstance(one, Creature)]
    losses = []
    if not d20.carries_over(rules) and any(one.hit_points or one.armour_class for one in creatures):
        losses.append(Text("Hit points and armour class do not carry over to this rule set."))
    if any(len(one.tags) > MAX_CONDITIONS for one in creatures):
        losses.append(Text("A figure has at most {limit} conditions.", limit=MAX_CONDITIONS))
    limit = columns.longest_stat_block(rules)
    if limit and any(len(one.stat_block) > limit for one in creatures):
        losses.append(stat_blocks.cut_off(limit))
    return losses


def _participant(
    creature: Creature, pattern: Blueprint | None, rules: AnyRuleSet, voice: Voice
) -> Participant:
    count = dice.parse(creature.count)
    if count.maximum < 1:
        raise Refusal(
            Text("Enter a whole number from {low} to {high}.", low=1, high=roster.MAX_FIGURES)
        )
    sent = d20.values_of(rules, creature) | {"name": creature.name, "side": ""}
    sent["player"] = creature.player or creature.ally
    if creature.hidden:
        sent["hidden"] = True
    if creature.shown_name and creature.shown_name != creature.name:
        sent["shown_name"] = creature.shown_name
    figure = reader.figure_from(sent, rules, voice)
    if pattern:
        # Whatever side it has in the library, the encounter says whose it is.
        changed = reader.updated(pattern, figure, sent.keys() - {"name"})
        figure = structs.replace(changed, count=1, seat=None)
    # An ally is on the heroes' side, but the GM's to play.
    figure = structs.replace(figure, player=creature.player)
    figure = d20.wounded(rules, figure, creature.hit_points_left, creature.temporary_hit_points)
    entry = {}
    if place := rules.import_places.initiative:
        result = creature.initiative
        entry[place] = str(result) if result and abs(result) <= _LARGEST_INITIATIVE else ""
    is_friend = creature.player or creature.ally
    return Participant(figure, count, is_friend, entry, creature.id, creature.tags[:MAX_CONDITIONS])
