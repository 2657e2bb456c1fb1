"""The brawl as Kampftisch sees it."""

from brawl.content import BARD, RULEBOOK, SMITH, THUG, last_orders
from brawl.punch import HITS, MISSES, punch_prompt
from brawl.state import (
    Draft,
    Fight,
    Figure,
    Health,
    Options,
    Sheet,
    State,
    brawlers,
    standing,
    still_to_act,
)
from rules.api import (
    Card,
    Example,
    Meter,
    Prompt,
    RuleSet,
    Slot,
    Telling,
    Text,
    Values,
    Viewer,
    ending,
)


class Brawl(RuleSet[Sheet, Health, Options, State]):
    key = "brawl"
    title = Text("Tavern brawl")
    summary = Text("Everyone throws one punch a round, until one side is left.")
    clock_unit = Text("Rounds")
    sheet_type = Sheet
    health_type = Health
    options_type = Options
    state_type = State
    rulebook = RULEBOOK
    samples = [SMITH, BARD, THUG]
    examples = {"last-orders": Example(Text("Last orders"), last_orders)}
    tellings = {
        HITS.kind: Telling("hit", on="target", amount="harm"),
        MISSES.kind: Telling("miss", on="target"),
    }

    def fresh_health(self, sheet: Sheet) -> Health:
        return Health(sheet.grit)

    def is_out(self, fight: Fight, figure: Figure) -> bool:
        return figure.health.grit == 0

    def begin(self, draft: Draft, values: Values) -> None:
        draft.fight.state.done.clear()

    def settle(self, draft: Draft) -> None:
        fight = draft.fight
        if not ending.is_contested(standing(fight)):
            ending.finish(draft, standing(fight))
        elif not ending.is_contested(brawlers(fight)):
            # Only hidden foes are left, so they join in.
            for figure in standing(fight):
                draft.reveal(figure)
            self.settle(draft)
        elif not still_to_act(fight) and not fight.is_on_hold:
            fight.state.done.clear()
            draft.tick()
            # Poison may have felled someone between the rounds.
            self.settle(draft)

    def required(self, fight: Fight) -> list[Prompt]:
        return [punch_prompt(fight, figure) for figure in still_to_act(fight)[:1]]

    def has_had_turn(self, fight: Fight, figure: Figure) -> bool:
        return figure.id in fight.state.done

    def clock_name(self, clock: int) -> Text:
        return Text("Round {clock}", clock=clock)

    def card(self, fight: Fight, figure: Figure) -> Card:
        return Card([Meter(Text("Grit"), figure.health.grit, figure.sheet.grit)])

    def order(self, fight: Fight, viewer: Viewer) -> list[Slot]:
        slots: list[Slot] = []
        for figure in still_to_act(fight):
            label = Text("{figure}", figure=figure)
            slots.append(
                Slot(
                    label,
                    "waiting" if slots else "active",
                    figure.mover,
                    figures=[figure.id],
                    names_them=True,
                )
            )
        return slots

    def board(self, fight: Fight, viewer: Viewer) -> object:
        corners: dict[str, list[str]] = {}
        for figure in fight.seen_by(viewer):
            corners.setdefault(figure.side, []).append(figure.id)
        return {
            "corners": list(corners.values()),
            "acting": [figure.id for figure in still_to_act(fight)[:1]],
        }


BRAWL = Brawl()
