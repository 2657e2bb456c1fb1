"""From another tracker's encounters to figures of a rule set. An entry is read whole, or not."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import structs

from combat import limits
from combat.files.rosters import columns, d20, defaults, grid, reader, stat_blocks, updates
from combat.files.rosters.defaults import Reading
from combat.files.rosters.saved import Creature, SavedEncounter, Tag
from rules import dice
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.basics.typed import folded
from rules.dice import Formula
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics import roster
from rules.engine.mechanics.conditions import MAX_CONDITIONS
from rules.engine.views.voice import Voice

_LARGEST_INITIATIVE = 999
_REASONS_NAMED = 3

Source = Literal["file", "party", "library", "samples", "nothing"]


class Participant(NamedTuple):
    """`entry` answers the rule set's entry fields. `id` is what tags know it by.

    The values that are not `stated` in the file come from its `source`.
    """

    figure: Blueprint
    how_many: Formula
    is_friend: bool
    entry: Mapping[str, object]
    id: str
    tags: Sequence[Tag]
    stated: Collection[str]
    source: Source


class Encounter(NamedTuple):
    """One without participants cannot be imported, and its remarks say why."""

    name: str
    participants: list[Participant]
    remarks: list[Text]
    with_party: bool
    only_heroes: Sequence[str]


class _Known(NamedTuple):
    """What a name is looked up in. `library` and `samples` go by folded names."""

    party: Sequence[Blueprint]
    library: Mapping[str, Blueprint]
    samples: Mapping[str, Blueprint]


def read(
    saved: Sequence[SavedEncounter],
    rules: AnyRuleSet,
    voice: Voice,
    library: Iterable[Blueprint] = (),
    party: Sequence[Blueprint] = (),
) -> list[Encounter]:
    samples = (roster.worded_sample(sample, voice) for sample in rules.samples)
    known = _Known(party, _by_name(library), _by_name(samples))
    found = [_encounter(one, rules, voice, known) for one in saved]
    grid.check_encounters(len(found), sum(_most_figures(one.participants) for one in found))
    return found


def require_anything(rows: reader.Roster, found: Sequence[Encounter], voice: Voice) -> None:
    """A file that gives no figure at all is refused with its first reasons."""
    if rows.readings or any(encounter.participants for encounter in found):
        return
    reasons = [remark for encounter in found for remark in encounter.remarks]
    first = " ".join(map(voice, reasons[:_REASONS_NAMED]))
    raise Refusal(Text("No encounter could be read. {reasons}", reasons=first))


def _most_figures(participants: Iterable[Participant]) -> int:
    return sum(one.how_many.maximum for one in participants)


def _by_name(figures: Iterable[Blueprint]) -> dict[str, Blueprint]:
    """Of two figures with one name, the first counts."""
    found: dict[str, Blueprint] = {}
    for figure in figures:
        for name in figure.name, str(figure.name_label):
            found.setdefault(folded(name), figure)
    return found


def _encounter(saved: SavedEncounter, rules: AnyRuleSet, voice: Voice, known: _Known) -> Encounter:
    participants: list[Participant] = []
    remarks = []
    for number, creature in enumerate(saved.creatures, 1):
        try:
            if isinstance(creature, Text):
                raise Refusal(creature)
            participant = _participant(creature, known, rules, voice)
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
    remarks += _losses(saved, rules) + _sources(participants, rules, voice)
    if not saved.creatures:
        remarks.append(Text("It has no creatures."))
    name = stat_blocks.fitted(" ".join(saved.name.split()), limits.MAX_NAME)
    name = name if folded(name) else voice(Text("Imported encounter"))
    return Encounter(name, participants, remarks, saved.with_party, saved.only_heroes)


def _sources(participants: Sequence[Participant], rules: AnyRuleSet, voice: Voice) -> list[Text]:
    """Remarks on the values that come from neither the file nor the GM's library."""

    def names(source: Source) -> list[str]:
        return list(dict.fromkeys(one.figure.name for one in participants if one.source == source))

    remarks = []
    if members := names("party"):
        remarks.append(Text("Taken from your party, as they are now: {names}.", names=members))
    if samples := names("samples"):
        remarks.append(
            Text("Not in the library, and so taken from the samples: {names}.", names=samples)
        )
    if unknown := names("nothing"):
        remark = Text(
            "Not in the library, and so with the values of a new figure: {names}.", names=unknown
        )
        remarks.append(remark)
    readings = [Reading(one.figure, one.stated) for one in participants if one.source == "file"]
    return remarks + defaults.remarks(readings, rules, voice, are_rows=False)


def _losses(saved: SavedEncounter, rules: AnyRuleSet) -> list[Text]:
    creatures = [one for one in saved.creatures if isinstance(one, Creature)]
    losses = []
    if saved.round > 0:
        losses.append(
            Text(
                "This fight was in round {round}. Here it begins anew, with its wounds and"
                " conditions.",
                round=saved.round,
            )
        )
    if not d20.carries_over(rules) and any(one.hit_points or one.armour_class for one in creatures):
        losses.append(Text("Hit points and armour class do not carry over to this rule set."))
    has_temporary = any(one.temporary_hit_points for one in creatures)
    if has_temporary and not rules.import_places.temporary_hit_points:
        losses.append(Text("Temporary hit points do not carry over to this rule set."))
    if any(len(one.tags) > MAX_CONDITIONS for one in creatures):
        losses.append(Text("A figure has at most {limit} conditions.", limit=MAX_CONDITIONS))
    limit = columns.longest_stat_block(rules)
    if limit and any(len(one.stat_block) > limit for one in creatures):
        losses.append(stat_blocks.cut_off(limit))
    return losses


def _participant(creature: Creature, known: _Known, rules: AnyRuleSet, voice: Voice) -> Participant:
    count = dice.parse(creature.count)
    if count.maximum < 1:
        raise Refusal(
            Text("Enter a whole number from {low} to {high}.", low=1, high=roster.MAX_FIGURES)
        )
    sent = d20.values_of(rules, creature) | {"name": creature.name}
    sent["player"] = creature.player or creature.ally
    if creature.hidden:
        sent["hidden"] = True
    if creature.shown_name and creature.shown_name != creature.name:
        sent["shown_name"] = creature.shown_name
    reading = Reading(reader.figure_from(sent, rules, voice), sent.keys() - {"name"})
    figure, source = _completed(creature, reading, known, rules)
    if source != "party":
        # An ally is on the heroes' side, but the GM's to play.
        figure = structs.replace(figure, player=creature.player)
        figure = d20.wounded(rules, figure, creature.hit_points_left, creature.temporary_hit_points)
    entry = {}
    if place := rules.import_places.initiative:
        result = creature.initiative
        entry[place] = str(result) if result and abs(result) <= _LARGEST_INITIATIVE else ""
    is_friend = creature.player or creature.ally or source == "party"
    tags = creature.tags[:MAX_CONDITIONS]
    return Participant(figure, count, is_friend, entry, creature.id, tags, reading.stated, source)


def _completed(
    creature: Creature, reading: Reading, known: _Known, rules: AnyRuleSet
) -> tuple[Blueprint, Source]:
    """The figure, with what the file does not say."""
    figure, name = reading.figure, folded(creature.name)
    member = updates.member_named(figure, known.party)
    if (
        member
        and (creature.player or creature.looked_up)
        and dice.parse(creature.count).maximum == 1
    ):
        return structs.replace(member, hidden=figure.hidden), "party"
    if not creature.looked_up:
        return figure, "file"
    pattern = known.library.get(name) or known.samples.get(name)
    if pattern is None:
        has_values = not defaults.main_values(rules).keys().isdisjoint(reading.stated)
        return figure, "file" if has_values else "nothing"
    # Whatever side it has in the library, the encounter says whose it is.
    changed = updates.updated(pattern, Reading(figure, {*reading.stated, "side"}), rules)
    source: Source = "library" if name in known.library else "samples"
    return structs.replace(changed, count=1, seat=None), source
