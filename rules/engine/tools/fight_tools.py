"""Prompts about the fight as a whole: beginning, ending, settings, rests and free rolls."""

from collections.abc import Iterator

from msgspec import structs

from rules import dice
from rules.basics.abilities import Ability
from rules.basics.figures import GM, GM_VIEWER, PUBLIC, AnyFigure
from rules.basics.text import Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.editable import fields_of, filled, notation_field, revised
from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    TextField,
    choices_of,
)
from rules.engine.fight import AnyFight, TableOptions
from rules.engine.mechanics import roster, sides
from rules.engine.prompts import Prompt
from rules.engine.tools import changes
from rules.engine.values import Values

BEGINS = Saying("fight.begins", "The fight begins.")
SETTINGS_CHANGED = Saying("fight.settings", "The GM changes the settings.")
RESTS = Saying("figure.rests", "{figure} rests.")
FREE_ROLL = Saying("roll.free", "{seat} rolls {formula}: {roll}")
FREE_ROLL_FOR = Saying("roll.free_for", "{seat} rolls {formula} for “{purpose}”: {roll}")
THE_GM = Saying("seat.gm", "The GM")

_NOBODY = "-"


def begin(rules: AnyRuleSet, fight: AnyFight) -> Prompt:
    def resolve(draft: AnyDraft, values: Values) -> None:
        fight.phase, fight.clock = "running", 1
        for figure in fight.figures.values():
            figure.abilities = tuple(map(_ready_for_a_fight, figure.abilities))
        draft.log(BEGINS())
        draft.remind()
        rules.begin(draft, values)

    def notes() -> list[Text]:
        listed = []
        if len(fight.all_sides()) > 2:
            listed.append(sides.who_fights_whom(fight))
        for figure in fight.figures.values():
            if not rules.gets_turns(fight, figure):
                warning = Text("{figure} is out of the fight, and will get no turn.", figure=figure)
                listed.append(warning)
        return [*listed, Text("Players see this encounter once it has begun.")]

    return Prompt(
        "begin",
        GM,
        Text("Begin the fight"),
        resolve,
        lambda: rules.begin_fields(fight),
        notes=notes,
        submit=Text("Begin"),
    )


def _ready_for_a_fight(ability: Ability) -> Ability:
    """Its uses between fights are forgotten, unless they count until a rest."""
    return structs.replace(ability, spent=0) if ability.per == "fight" else ability


def prompts(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    if fight.phase != "finished":
        yield _settings(fight)
        if rules.presets:
            yield _preset(rules, fight)
    if fight.phase == "running":
        yield _end(fight)
    elif rules.rests and fight.figures:
        yield _rest(rules, fight)
    for seat in fight.seats:
        if not seat.gone and (fight.phase != "setup" or seat.id == GM):
            yield _free_roll(fight, seat.id)


def _settings(fight: AnyFight) -> Prompt:
    def resolve(draft: AnyDraft, values: Values) -> None:
        _change_options(draft, filled(fight.options, values))

    return Prompt(
        "settings",
        GM,
        Text("Settings"),
        resolve,
        lambda: fields_of(fight.options),
        notes=lambda: [Text("New encounters at this table start with these settings.")],
        submit=Text("Save"),
    )


def _preset(rules: AnyRuleSet, fight: AnyFight) -> Prompt:
    def fields() -> list[Field]:
        choices = [Choice(key, preset.title) for key, preset in rules.presets.items()]
        return [ChoiceField("preset", Text("Preset"), choices[0].value, lambda: choices)]

    def resolve(draft: AnyDraft, values: Values) -> None:
        _change_options(draft, revised(fight.options, rules.presets[values.text("preset")].options))

    return Prompt("preset", GM, Text("Use a preset"), resolve, fields)


def _change_options(draft: AnyDraft, options: TableOptions) -> None:
    if options != draft.fight.options:
        made = changes.between(fields_of(draft.fight.options), fields_of(options))
        draft.fight.options = options
        changes.log(draft, SETTINGS_CHANGED(), made, gm_only=True)


def _end(fight: AnyFight) -> Prompt:
    def winners() -> list[Choice]:
        seen = dict.fromkeys(figure.side for figure in fight.seen_by(PUBLIC))
        listed = [Choice(f"side:{side}", fight.side_label(side)) for side in seen]
        return [Choice(_NOBODY, Text("Nobody")), *listed]

    def resolve(draft: AnyDraft, values: Values) -> None:
        winner = values.text("winner")
        draft.finish(None if winner == _NOBODY else winner.removeprefix("side:"))

    return Prompt(
        "end_fight",
        GM,
        Text("End the fight"),
        resolve,
        lambda: [ChoiceField("winner", Text("Winner"), _NOBODY, winners)],
        notes=lambda: [Text("Rolls that are still open will not be made.")],
    )


def _rest(rules: AnyRuleSet, fight: AnyFight) -> Prompt:
    def sitting_out() -> list[AnyFigure]:
        return [roster.waiting_figure(rules, one) for one in fight.reserves if one.absence]

    def fields() -> list[Field]:
        offered = rules.rests_under(fight.options)
        rests = [Choice(key, rest.title) for key, rest in offered.items()]
        everyone = [*fight.seen_by(GM_VIEWER), *sitting_out()]
        figures = choices_of(everyone)
        party = [one.id for one in everyone if one.player]
        return [
            ChoiceField("rest", Text("Kind of rest"), rests[0].value, lambda: rests),
            ChoicesField("figures", Text("Who rests"), party, lambda: figures),
        ]

    def resolve(draft: AnyDraft, values: Values) -> None:
        rest = rules.rests[values.text("rest")]
        waiting = {figure.id: figure for figure in sitting_out()}
        for figure_id in values.picks("figures"):
            figure = waiting.get(figure_id) or fight.figures[figure_id]
            draft.log(RESTS(figure=figure))
            health = rest.apply(figure.sheet, figure.health)
            abilities = roster.with_all_uses(figure.abilities)
            if figure_id in waiting:
                rested = structs.replace(figure, health=health, excess_harm={}, abilities=abilities)
                fight.reserve(figure_id).blueprint = roster.blueprint_of(rested)
            else:
                roster.change(rules, draft, figure, health=health, abilities=abilities)

    return Prompt("rest", GM, Text("Take a rest"), resolve, fields)


def _free_roll(fight: AnyFight, seat: str) -> Prompt:
    def fields() -> list[Field]:
        asked: list[Field] = [
            notation_field("formula", Text("Dice"), "2d6"),
            TextField("purpose", Text("What for")),
        ]
        if seat == GM:
            asked.append(FlagField("secret", Text("Secret roll"), fight.options.secret_rolls))
        return asked

    def resolve(draft: AnyDraft, values: Values) -> None:
        formula = dice.parse(values.text("formula"))
        facts = {
            "seat": THE_GM() if seat == GM else fight.seat(seat).name,
            "formula": formula,
            "roll": draft.roll(formula),
        }
        purpose = values.text("purpose")
        line = FREE_ROLL_FOR(purpose=purpose, **facts) if purpose else FREE_ROLL(**facts)
        draft.log(line, gm_only=seat == GM and values.flag("secret"))

    return Prompt("free_roll", seat, Text("Roll dice"), resolve, fields, submit=Text("Roll"))
