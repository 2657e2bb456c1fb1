"""The rule set `melee`, as the engine sees it."""

from collections.abc import Iterator, Sequence

from rules.api import (
    AbilitySizes,
    AnyRuleSet,
    Card,
    ConditionRules,
    Example,
    Field,
    Prompt,
    Rest,
    RuleSet,
    SidePage,
    Slot,
    Text,
    Values,
    Viewer,
    WayOut,
    add_sample,
    refit,
)
from rules.melee import calculator, samples
from rules.melee.display import board, cards
from rules.melee.display.board_data import Board
from rules.melee.display.tellings import TELLINGS
from rules.melee.display.tips import TIPS
from rules.melee.flow import facing, seconds
from rules.melee.gm import overrules, placing, scene, ways_out
from rules.melee.mechanics import engagements, groups, harm
from rules.melee.mechanics.fighters import discard, engagement_of, is_active, is_standing
from rules.melee.moves import ability, onslaught, stance
from rules.melee.options import PRESETS, Options
from rules.melee.rulebook.book import RULEBOOK
from rules.melee.sheet import Health, Sheet
from rules.melee.state import Engagement, Fighter, Melee, MeleeDraft, Position, State
from rules.melee.upgrades import UPGRADES


def _five_orcs(rules: AnyRuleSet, draft: MeleeDraft) -> None:
    add_sample(rules, draft, samples.TRANTOR)
    add_sample(rules, draft, samples.GLORON)
    add_sample(rules, draft, samples.ORC, count=5)


def _back_to_back(rules: AnyRuleSet, draft: MeleeDraft) -> None:
    heroes = add_sample(rules, draft, samples.TRANTOR)
    heroes += add_sample(rules, draft, samples.GLORON)
    add_sample(rules, draft, samples.LESSER_ORC, count=8)
    engagements.take_position(draft, Position("back_to_back", [hero.id for hero in heroes]))


def _breather(sheet: Sheet, health: Health) -> Health:
    return Health(health.condition, sheet.stamina)


def _recovery(sheet: Sheet, health: Health) -> Health:
    return Health(sheet.condition, sheet.stamina)


def _defenders_choices(fight: Melee, engagement: Engagement) -> Iterator[Prompt]:
    """They stand until he changes them, at any time (M10, M30)."""
    if engagement.initiative == "many":
        defender = fight.figures[engagement.lone]
    elif engagement.initiative == "lone" and engagement.is_duel:
        defender = fight.figures[engagement.many[0]]
    else:
        return
    if not engagement.order_chosen or defender.is_stopped or not is_standing(fight, defender):
        return
    if facing.has_choice(engagement):
        yield facing.order_prompt(fight, engagement)
    if defender.seat and not defender.is_pinned:
        yield stance.stand_fast_prompt(fight, defender)


class OneAgainstMany(RuleSet[Sheet, Health, Options, State]):
    key = "melee"
    listed_at = 1
    title = Text("Melee: one against many")
    summary = Text(
        "Melee of one against many, second by second, with groups, places and series of blows. "
        "An unofficial adaptation."
    )
    credit = Text("The melee is an unofficial adaptation of “Das System”.")
    game = Text("Das System")
    columns = {
        "condition": Text("Condition"),
        "attack": Text("Attack base"),
        "parry": Text("Parry base"),
        "weapon_force": Text("Weapon force"),
        "armour": Text("Armour"),
        "formation": Text("Formation"),
    }
    sheet_type = Sheet
    health_type = Health
    options_type = Options
    state_type = State
    rulebook = RULEBOOK
    clock_unit = Text("Seconds")
    samples = samples.SAMPLES
    examples = {
        "five-orcs": Example(Text("Trantor and Gloron against five orcs"), _five_orcs),
        "back-to-back": Example(Text("Back to back against eight orcs"), _back_to_back),
    }
    presets = PRESETS
    ability_sizes = AbilitySizes(
        harm="1d6*100", blast="2d6*100", healing="2d4*100", bonus="200", poison="50", duration=5
    )
    side_pages = {
        "calculator": SidePage(Text("Group calculator, without a table"), calculator.page_context)
    }
    hidden_figures_wait = True
    tips = TIPS
    tellings = TELLINGS
    upgrades = UPGRADES
    reach = ability.REACH
    conditions = ConditionRules(simultaneous=True)
    rests = {
        "breather": Rest(Text("A breather: all stamina returns"), _breather),
        "recovery": Rest(Text("Full recovery: condition and stamina"), _recovery),
    }

    def clock_name(self, clock: int) -> Text:
        return Text("Second {clock}", clock=clock)

    def fresh_health(self, sheet: Sheet) -> Health:
        return Health(sheet.condition, sheet.stamina)

    def refitted(self, health: Health, old: Sheet, new: Sheet) -> Health:
        return Health(
            refit(health.condition, old.condition, new.condition),
            refit(health.stamina, old.stamina, new.stamina),
        )

    def begin_fields(self, fight: Melee) -> Sequence[Field]:
        return scene.begin_fields(fight)

    def begin(self, draft: MeleeDraft, values: Values) -> None:
        scene.begin(draft.fight, values)

    def settle(self, draft: MeleeDraft) -> None:
        seconds.advance(draft)

    def required(self, fight: Melee) -> Iterator[Prompt]:
        return seconds.required_prompts(fight)

    def optional(self, fight: Melee) -> Iterator[Prompt]:
        for fighter in fight.figures.values():
            if is_standing(fight, fighter):
                yield stance.stance_prompt(fight, fighter)
                if not fighter.seat:
                    yield overrules.steer_prompt(fight, fighter)
        for engagement in fight.state.engagements:
            yield from _defenders_choices(fight, engagement)
        yield from onslaught.stop_prompts(fight)
        yield from scene.prompts(fight)
        if fight.phase == "running":
            yield from overrules.prompts(fight)
            yield from placing.prompts(fight)

    def ways_out(self, fight: Melee, foes: Sequence[Fighter]) -> Iterator[WayOut]:
        return ways_out.offered(fight, foes)

    def changed(self, draft: MeleeDraft, figure: Fighter, before: Fighter) -> None:
        harm.log_fall_or_rise(draft, figure, before.health)
        if figure.side != before.side or not is_active(draft.fight, figure):
            engagements.forget(draft, figure.id)
        # A different weapon may take more or less room (M6), and a position may be gone (M27).
        groups.give_all_places_at_once(draft.fight)

    def hold_changed(self, draft: MeleeDraft, figure: Fighter) -> None:
        engagements.follow_hold(draft, figure)

    def leaving(self, draft: MeleeDraft, figure: Fighter) -> None:
        engagements.forget(draft, figure.id)
        groups.give_all_places_at_once(draft.fight)
        state = draft.fight.state
        for ids in (state.standing_fast, state.gone, state.steered):
            discard(ids, figure.id)

    def is_out(self, fight: Melee, figure: Fighter) -> bool:
        return not figure.health.condition

    def gets_turns(self, fight: Melee, figure: Fighter) -> bool:
        return is_standing(fight, figure)

    def has_had_turn(self, fight: Melee, figure: Fighter) -> bool:
        engagement = engagement_of(fight.state, figure.id)
        if engagement is None:
            return False
        return figure.id in engagement.acted or engagement.step == "done"

    def card(self, fight: Melee, figure: Fighter) -> Card:
        return cards.card(fight, figure)

    def order(self, fight: Melee, viewer: Viewer) -> Sequence[Slot]:
        return cards.order_strip(fight)

    def board(self, fight: Melee, viewer: Viewer) -> Board:
        return board.build_board(fight, viewer)


MELEE = OneAgainstMany()
