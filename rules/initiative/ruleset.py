"""The turn order as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from msgspec import structs

from rules.api import (
    AbilitySizes,
    Card,
    ConditionRules,
    Example,
    Field,
    ImportPlaces,
    Meter,
    PastedBlock,
    Prompt,
    RuleSet,
    Slot,
    Text,
    Values,
    Viewer,
    Voice,
    refit,
)
from rules.initiative import harming, health
from rules.initiative.checks import Anywhere
from rules.initiative.display import board, cards, details
from rules.initiative.display.tellings import TELLINGS, TIPS
from rules.initiative.editions import EDITIONS
from rules.initiative.fifth import experience, outcomes, pasting, saves, tools, turn, upkeep
from rules.initiative.fifth.example import ash_wyrm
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


class Initiative(RuleSet[Sheet, Health, Options, State]):
    key = "initiative"
    listed_at = 3
    title = Text("Initiative, for any game")
    summary = Text(
        "Turn order, hit points, conditions and stat blocks for any game. In 5E, it also resolves"
        " attacks, saving throws and dying."
    )
    game = Text("5E, or any other game")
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
    examples = {
        "goblin-ambush": Example(Text("The goblin ambush"), goblin_ambush),
        "ash-wyrm": Example(Text("The ash wyrm (5E)"), ash_wyrm),
    }
    editions = EDITIONS
    presets = PRESETS
    ability_sizes = AbilitySizes(
        harm="2d6", blast="5d6", healing="2d4+2", bonus="1d4", poison="1d4"
    )
    rests = health.RESTS
    tips = TIPS
    tellings = TELLINGS
    upgrades = UPGRADES
    reach = Anywhere()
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
    has_map = False
    knows_death = True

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
        harming.harm(draft, figure, amount)

    def heal(self, draft: Draft, figure: Figure, amount: int) -> None:
        heal = outcomes.heal if draft.fight.options.is_fifth else health.heal
        heal(draft, figure, amount)

    def sheet_from_d20(
        self, hit_points: int, armour_class: int, damage: str | None
    ) -> Mapping[str, object]:
        return {
            "hit_points": str(min(max(0, hit_points), MAX_HIT_POINTS)),
            "defence": min(max(-MAX_DEFENCE, armour_class), MAX_DEFENCE),
        }

    def read_stat_blocks(self, text: str) -> Sequence[PastedBlock]:
        return pasting.read(text)

    def understood(self, stat_block: str) -> Sequence[Text]:
        return pasting.understood(stat_block)

    def begin(self, draft: Draft, values: Values) -> None:
        rounds.refill_counters(draft.fight, "turn")

    def settle(self, draft: Draft) -> None:
        upkeep.settle(draft)
        concentration.forget_obsolete(draft.fight)
        ending.note_contest(draft.fight)
        rounds.settle(self, draft)
        # Last, since allies leave when a round ends.
        proposals.forget_obsolete(draft.fight)

    def required(self, fight: Fight) -> Iterator[Prompt]:
        """A seat is asked one thing at a time, so the end of a turn comes last."""
        waited_for = list(saves.prompts(self.reach, fight))
        yield from waited_for
        yield from proposals.required(fight)
        yield from concentration.prompts(fight)
        if question := ending.one_side_left(fight) or ending.too_long(fight):
            yield question
        for prompt in chain(rolling.prompts(fight), turns.prompts(self.reach, fight)):
            waited_for.append(prompt)
            yield prompt
        if not waited_for and not fight.is_on_hold:
            yield ending.nobody_left(self, fight)

    def optional(self, fight: Fight) -> Iterator[Prompt]:
        if fight.phase == "running":
            yield from proposals.optional(fight)
            yield from waiting.prompts(fight)
            yield from turns.optional(fight)
        if fight.phase == "running" and fight.options.is_fifth:
            yield from turn.optional(self.reach, fight)
            yield from tools.prompts(fight)
        yield from placing.prompts(fight)
        yield from stat_rolls.prompts(fight)
        yield from counting.prompts(fight)

    def rating(self, fight: Fight) -> Text | None:
        return experience.rating(fight) if fight.options.is_fifth else None

    def left_out(self, fight: Fight) -> Text | None:
        return experience.left_out(fight) if fight.options.is_fifth else None

    def reward(self, fight: Fight) -> Text | None:
        return experience.reward(fight) if fight.options.is_fifth else None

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

    def is_maimed_or_killed(self, before: Health, after: Health) -> bool:
        return after.has_failed_thrice and not before.has_failed_thrice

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

    def also_in_focus(self, fight: Fight, viewer: Viewer) -> Sequence[Figure]:
        return details.with_legendary_actions(fight, viewer)

    def details(self, fight: Fight, figure: Figure, voice: Voice) -> object:
        return details.details(self.reach, fight, figure, voice)


INITIATIVE = Initiative()
