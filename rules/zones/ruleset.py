"""The zone fight as the engine sees it."""

import copy
from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from rules.api import (
    Card,
    ConditionRules,
    Example,
    Field,
    ImportPlaces,
    Meter,
    Prompt,
    RuleSet,
    Slot,
    Text,
    Values,
    Viewer,
    WayOut,
    refit,
)
from rules.zones import sheet
from rules.zones.book_lines import BOOK_LINES
from rules.zones.display import board, cards
from rules.zones.display.tellings import TELLINGS
from rules.zones.display.tips import TIPS
from rules.zones.flow import arrivals, commands, defaults, roll_off, rounds, sequence, turns
from rules.zones.gm import (
    arranging,
    borders,
    death_table,
    layouts,
    rings,
    scene,
    situation,
    tools,
    ways_out,
)
from rules.zones.mechanics import harm
from rules.zones.mechanics.standing import has_action, is_beaten
from rules.zones.moves import ability, delay
from rules.zones.options import Options
from rules.zones.rulebook.book import RULEBOOK
from rules.zones.samples import SAMPLES, high_priest
from rules.zones.sheet import Health, Sheet
from rules.zones.state import Draft, Fight, Figure, State
from rules.zones.upgrades import UPGRADES


class Zones(RuleSet[Sheet, Health, Options, State]):
    key = "zones"
    listed_at = 2
    title = Text("Zone combat")
    summary = Text(
        "Zone combat with one action a round, turns by seat and death dice. "
        "An unofficial adaptation."
    )
    credit = Text("Zone combat is an unofficial adaptation of Belchion's “In die Tiefen”.")
    game = Text("In die Tiefen")
    columns = {
        "stamina": Text("Stamina"),
        "armour": Text("Armour"),
        "damage": Text("Damage"),
        "skill": Text("Combat skill"),
        "morale": Text("Morale"),
    }
    clock_unit = Text("Rounds")
    sheet_type = Sheet
    health_type = Health
    options_type = Options
    state_type = State
    rulebook = RULEBOOK
    samples = SAMPLES
    examples = {"high-priest": Example(Text("The high priest's shrine"), high_priest)}
    rests = harm.RESTS
    book_lines = BOOK_LINES
    knows_death = True
    hidden_figures_wait = True
    tips = TIPS
    tellings = TELLINGS
    import_places = ImportPlaces(hit_points_left="stamina")
    upgrades = UPGRADES
    reach = ability.REACH
    conditions = ConditionRules(simultaneous=True)

    def clock_name(self, clock: int) -> Text:
        return Text("Round {clock}", clock=clock)

    def fresh_health(self, sheet: Sheet) -> Health:
        return Health(sheet.stamina)

    def refitted(self, health: Health, old: Sheet, new: Sheet) -> Health:
        return structs.replace(health, stamina=refit(health.stamina, old.stamina, new.stamina))

    def health_meter(self, fight: Fight, figure: Figure) -> Meter:
        return defaults.stamina_meter(figure)

    def harm(self, draft: Draft, figure: Figure, amount: int) -> None:
        # Before and after the fight, nobody would be asked to roll the death dice.
        if draft.fight.phase == "running":
            harm.deal_damage(draft, figure, amount)
        else:
            harm.lose_stamina(draft, figure, amount)

    def heal(self, draft: Draft, figure: Figure, amount: int) -> None:
        before = copy.copy(figure)
        figure.health = harm.healed(figure, amount)
        arrivals.change(draft, figure, before)

    def sheet_from_d20(
        self, hit_points: int, armour_class: int, damage: str | None
    ) -> Mapping[str, object]:
        return sheet.sheet_from_d20(hit_points, armour_class, damage)

    def prepare(self, draft: Draft) -> None:
        layouts.lay_out(draft, layouts.LAYOUTS["single"])

    def begin_fields(self, fight: Fight) -> Sequence[Field]:
        return [roll_off.aggressor_field(fight)]

    def begin(self, draft: Draft, values: Values) -> None:
        # Harm that is brought into the fight counts from its first round.
        for figure in draft.fight.figures.values():
            rounds.let_harm_take_effect(draft, figure)
        roll_off.start_turn_order(draft, values.text("first"))
        rounds.notice_hidden(draft)

    def settle(self, draft: Draft) -> None:
        sequence.settle(draft)

    def required(self, fight: Fight) -> Iterator[Prompt]:
        return sequence.required(fight)

    def optional(self, fight: Fight) -> Iterator[Prompt]:
        if sequence.awaits_actions(fight):
            yield from commands.optional(fight)
        for figure in fight.figures.values():
            if delay.is_delaying(fight, figure):
                yield delay.watch_prompt(fight, figure)
            yield situation.prompt(fight, figure)
        yield from tools.prompts(fight)
        yield from scene.prompts(fight)
        yield from borders.prompts(fight)
        yield from arranging.prompts(fight)
        yield from rings.prompts(fight)
        yield death_table.prompt(fight)

    def ways_out(self, fight: Fight, foes: Sequence[Figure]) -> Iterator[WayOut]:
        return ways_out.offered(fight, foes)

    def entry_fields(self, fight: Fight, like: Figure | None) -> Sequence[Field]:
        return [arrivals.zone_field(fight, like)]

    def entered(self, draft: Draft, figure: Figure, values: Values) -> None:
        arrivals.enter(draft, figure, values.text("zone"))

    def changed(self, draft: Draft, figure: Figure, before: Figure) -> None:
        arrivals.change(draft, figure, before)

    def hold_changed(self, draft: Draft, figure: Figure) -> None:
        arrivals.follow_hold(draft, figure)

    def leaving(self, draft: Draft, figure: Figure) -> None:
        arrivals.leave(draft, figure)

    def is_out(self, fight: Fight, figure: Figure) -> bool:
        # While the fight runs, a beaten figure is not out before the round ends (Z7).
        if fight.phase == "running":
            return fight.state.stances[figure.id].out
        return is_beaten(figure)

    def is_maimed_or_killed(self, before: Health, after: Health) -> bool:
        lost = ("dying", "dead")
        is_killed = after.fate in lost and before.fate not in lost
        return is_killed or after.maimings != before.maimings

    def gets_turns(self, fight: Fight, figure: Figure) -> bool:
        # One who is fleeing can still be rallied (Z24).
        presence = fight.state.stances[figure.id].presence
        return not self.is_out(fight, figure) and presence in ("fighting", "fleeing")

    def has_had_turn(self, fight: Fight, figure: Figure) -> bool:
        return fight.state.stances[figure.id].spent > 0 and not has_action(fight, figure)

    def card(self, fight: Fight, figure: Figure) -> Card:
        return cards.card(fight, figure)

    def order(self, fight: Fight, viewer: Viewer) -> Sequence[Slot]:
        return turns.order_strip(fight, viewer)

    def turn_name(self, fight: Fight) -> object:
        return turns.name_for_log(fight)

    def areas(self, fight: Fight) -> Mapping[str, object]:
        return {zone.id: zone.label for zone in fight.state.zones if not zone.inside}

    def board(self, fight: Fight, viewer: Viewer) -> object:
        return board.board(fight, viewer)


ZONES = Zones()
