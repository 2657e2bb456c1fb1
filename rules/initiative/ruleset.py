"""The turn order as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from math import floor

from msgspec import structs

from rules.api import (
    AbilitySizes,
    Card,
    Check,
    ConditionRules,
    Example,
    Field,
    ImportPlaces,
    Meter,
    Prompt,
    Reach,
    RuleSet,
    Slot,
    Text,
    Values,
    Viewer,
    Voice,
    dice,
    effects,
    refit,
)
from rules.initiative import health
from rules.initiative.display import board, cards, details
from rules.initiative.display.tellings import TELLINGS, TIPS
from rules.initiative.flow import arrivals, ending, order, rolling, rounds, turns
from rules.initiative.gm import placing
from rules.initiative.moves import concentration, counting, proposals, stat_rolls, waiting
from rules.initiative.options import PRESETS, Options
from rules.initiative.rulebook.book import RULEBOOK
from rules.initiative.samples import SAMPLES, goblin_ambush
from rules.initiative.sheet import MAX_DEFENCE, MAX_HIT_POINTS, Health, Sheet
from rules.initiative.state import Draft, Fight, Figure, State
from rules.initiative.upgrades import UPGRADES
from rules.initiative.usual_conditions import USUAL_CONDITIONS


class _Reach(Reach):
    """There are no places, and an ability's check uses the dice of a stat block's bonus."""

    def health(self, fight: Fight, figure: Figure) -> tuple[int, int]:
        return figure.health.hit_points, figure.sheet.maximum

    def fights_on(self, fight: Fight, figure: Figure) -> bool:
        return not health.has_fallen(figure)

    def check(self, fight: Fight, figure: Figure, *, resisting: bool) -> tuple[Check, int]:
        formula = dice.parse(fight.options.check_dice)
        above_average = floor(formula.midpoint) + 1
        return Check(formula, effects=effects.on(figure, "checks")), above_average


class Initiative(RuleSet[Sheet, Health, Options, State]):
    key = "initiative"
    listed_at = 3
    title = Text("Initiative, for any game")
    summary = Text(
        "For D&D, Pathfinder, DSA and the like: turn order, hit points, conditions and stat blocks."
    )
    game = Text("D&D, or any other game")
    columns = {
        "hit_points": Text("Hit points"),
        "defence": Text("Defence"),
        "initiative": Text("Initiative"),
    }
    clock_unit = Text("Rounds")
    sheet_type = Sheet
    health_type = Health
    options_type = Options
    state_type = State
    rulebook = RULEBOOK
    samples = SAMPLES
    examples = {"goblin-ambush": Example(Text("The goblin ambush"), goblin_ambush)}
    presets = PRESETS
    ability_sizes = AbilitySizes(
        harm="2d6", blast="5d6", healing="2d4+2", bonus="1d4", poison="1d4"
    )
    rests = health.RESTS
    tips = TIPS
    tellings = TELLINGS
    upgrades = UPGRADES
    reach = _Reach()
    conditions = ConditionRules(USUAL_CONDITIONS, at_start_of_turn=True, kept_up=True)
    import_places = ImportPlaces(
        stat_block="stat_block",
        initiative_bonus="initiative",
        hit_points_left="hit_points",
        temporary_hit_points="temporary",
        initiative="result",
    )
    fewest_sides = 1
    plays_itself = False

    def clock_name(self, clock: int) -> Text:
        return Text("Round {clock}", clock=clock)

    def fresh_health(self, sheet: Sheet) -> Health:
        return Health(sheet.maximum)

    def refitted(self, health: Health, old: Sheet, new: Sheet) -> Health:
        left = refit(health.hit_points, old.maximum, new.maximum) if old.maximum else new.maximum
        return structs.replace(health, hit_points=left)

    def health_meter(self, fight: Fight, figure: Figure) -> Meter:
        return health.meter(figure)

    def harm(self, draft: Draft, figure: Figure, amount: int) -> None:
        health.harm(draft, figure, amount)
        if not health.has_fallen(figure):
            concentration.note_harm(draft, figure, amount)

    def heal(self, draft: Draft, figure: Figure, amount: int) -> None:
        health.heal(draft, figure, amount)

    def sheet_from_d20(
        self, hit_points: int, armour_class: int, damage: str | None
    ) -> Mapping[str, object]:
        return {
            "hit_points": str(min(max(0, hit_points), MAX_HIT_POINTS)),
            "defence": min(max(-MAX_DEFENCE, armour_class), MAX_DEFENCE),
        }

    def begin(self, draft: Draft, values: Values) -> None:
        rounds.refill_counters(draft.fight)

    def settle(self, draft: Draft) -> None:
        concentration.forget_obsolete(draft.fight)
        ending.note_contest(draft.fight)
        rounds.settle(self, draft)
        # Last, since allies leave when a round ends.
        proposals.forget_obsolete(draft.fight)

    def required(self, fight: Fight) -> Iterator[Prompt]:
        """A seat is asked one thing at a time, so the end of a turn comes last."""
        yield from proposals.required(fight)
        yield from concentration.prompts(fight)
        if question := ending.one_side_left(fight):
            yield question
        playing = [*rolling.prompts(fight), *turns.prompts(self.reach, fight)]
        yield from playing
        if not playing and not fight.is_on_hold:
            yield ending.nobody_left(self, fight)

    def optional(self, fight: Fight) -> Iterator[Prompt]:
        if fight.phase == "running":
            yield from proposals.optional(fight)
            yield from waiting.prompts(fight)
            yield from turns.optional(fight)
        yield from placing.prompts(fight)
        yield from stat_rolls.prompts(fight)
        yield from counting.prompts(fight)

    def entry_fields(self, fight: Fight, like: Figure | None) -> Sequence[Field]:
        return [arrivals.result_field(fight, like)]

    def entered(self, draft: Draft, figure: Figure, values: Values) -> None:
        arrivals.enter(draft, figure, values)

    def changed(self, draft: Draft, figure: Figure, before: Figure) -> None:
        arrivals.change(draft, figure, before)

    def leaving(self, draft: Draft, figure: Figure) -> None:
        arrivals.leave(draft, figure)

    def is_out(self, fight: Fight, figure: Figure) -> bool:
        return health.has_fallen(figure)

    def gets_turns(self, fight: Fight, figure: Figure) -> bool:
        return health.gets_turns(figure)

    def has_had_turn(self, fight: Fight, figure: Figure) -> bool:
        return order.is_over(fight, figure) and figure.id != fight.state.round.lingering

    def card(self, fight: Fight, figure: Figure) -> Card:
        return cards.card(fight, figure)

    def order(self, fight: Fight, viewer: Viewer) -> Sequence[Slot]:
        return cards.order_strip(fight, viewer)

    def turn_name(self, fight: Fight) -> object:
        return rounds.name_for_log(fight)

    def board(self, fight: Fight, viewer: Viewer) -> object:
        return board.board(fight, viewer)

    def in_focus(self, fight: Fight, viewer: Viewer) -> Figure | None:
        return details.in_focus(fight, viewer)

    def details(self, fight: Fight, figure: Figure, voice: Voice) -> object:
        return details.details(fight, figure, voice)


INITIATIVE = Initiative()
