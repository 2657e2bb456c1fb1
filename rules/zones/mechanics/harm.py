"""Stamina, injuries and death dice (Z26-Z28), and the rests that take them away (Z30)."""

from msgspec import structs

from rules import dice
from rules.chance import chance_that
from rules.engine.contract import Rest
from rules.engine.fields import Field, RollField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Saying, Text
from rules.zones.mechanics.standing import is_beaten, viewer_for
from rules.zones.options import Band, Effect, Options
from rules.zones.sheet import (
    FATES,
    MAX_DEATH_DICE,
    MAX_MAIMINGS,
    MAX_WOUNDS,
    Fate,
    Health,
    Sheet,
)
from rules.zones.state import Draft, Due, Fight, Figure

MAX_DYING_ROUNDS = 99

BEATEN = Saying("zones.beaten", "{figure} is beaten.", "Z28")
KNOCKED_OUT = Saying("zones.knocked_out", "{figure} is knocked out.", "Z20")
OWN_WORDING = Saying("zones.death.own_wording", "{figure}: {wording}", "Z27")
DEATH_ROLL = Saying("zones.death.working", "Death dice {formula}: {roll}")
DEATH_ROLL_AND = Saying("zones.death.working_and", "Death dice {formula}: {roll}; then {second}")
RESULTS: dict[Effect, Saying] = {
    "graze": Saying("zones.death.graze", "{figure} gets away with a graze.", "Z27"),
    "staggered": Saying("zones.death.staggered", "{figure} is staggered.", "Z27"),
    "wound": Saying("zones.death.wound", "{figure} is seriously wounded.", "Z27"),
    "maimed": Saying("zones.death.maimed", "{figure} is maimed ({part}) and beaten.", "Z27"),
    "dying": Saying("zones.death.dying", "{figure} is dying.", "Z27"),
    "dead": Saying("zones.death.dead", "{figure} is killed.", "Z27"),
}
_ARM = Saying("zones.part.arm", "arm")()
_LEG = Saying("zones.part.leg", "leg")()
_EYE = Saying("zones.part.eye", "eye")()
_SCARS = Saying("zones.part.scars", "scars")()
_PARTS = (_ARM, _ARM, _LEG, _LEG, _EYE, _SCARS)
_FELLING = ("maimed", "dying", "dead")
_ONE_DIE = dice.parse("1d6")
_IF_NEEDED = Text("If it comes to that")


def lose_stamina(draft: Draft, figure: Figure, amount: int) -> None:
    if amount and figure.health.stamina:
        was_beaten = is_beaten(figure)
        left = max(0, figure.health.stamina - amount)
        figure.health = structs.replace(figure.health, stamina=left)
        draft.fight.state.harmed_in = draft.fight.clock
        if not was_beaten and is_beaten(figure):
            draft.log(BEATEN(figure=figure))


def deal_damage(draft: Draft, figure: Figure, amount: int, *, unarmed: bool = False) -> None:
    lose_stamina(draft, figure, amount)
    if amount and not figure.health.stamina:
        injure(draft, figure, 1, unarmed=unarmed)


def injure(draft: Draft, figure: Figure, gained: int, *, unarmed: bool = False) -> None:
    """Add death dice, and call for a roll of the whole pool. A minor figure is beaten instead."""
    if figure.sheet.minor:
        lose_stamina(draft, figure, figure.health.stamina)
    elif figure.health.fate != "dead":
        pool = min(figure.health.death_dice + gained, MAX_DEATH_DICE)
        if pool > figure.health.death_dice:
            draft.fight.state.harmed_in = draft.fight.clock
        figure.health = structs.replace(figure.health, death_dice=pool)
        draft.fight.state.add_due(Due("death", [figure.id], dice=pool, unarmed=unarmed))


def worsen_fate(figure: Figure, fate: Fate) -> None:
    """No injury makes a figure's fate milder."""
    worst = max(figure.health.fate, fate, key=list(FATES).index)
    figure.health = structs.replace(figure.health, fate=worst)


def band_of(options: Options, total: int) -> Band:
    reached = (band for band in reversed(options.death_table) if band.lowest <= total)
    return next(reached, Band(1, "graze"))


def death_odds(fight: Fight, pool: int, *, unarmed: bool = False) -> Text:
    def chance(*effects: str) -> object:
        formula = dice.parse(f"{pool}d6")
        return chance_that(formula, lambda total: band_of(fight.options, total).effect in effects)

    kills = chance() if unarmed else chance("dead")
    return Text("Fells: {fells} · kills: {kills}", fells=chance(*_FELLING), kills=kills)


def death_roll_prompt(fight: Fight, due: Due) -> Prompt:
    figure = fight.figures[due.figures[0]]
    pool = dice.parse(f"{due.dice}d6")

    def fields() -> list[Field]:
        lasting = dice.parse(fight.options.dying_rounds)
        return [
            RollField("roll", Text("Death dice"), formula=pool),
            RollField("maiming", Text("Where maimed"), formula=_ONE_DIE, section=_IF_NEEDED),
            RollField("rounds", Text("Rounds left to live"), formula=lasting, section=_IF_NEEDED),
        ]

    def notes() -> list[Text]:
        shown = fight.shows_odds(viewer_for(figure), figure)
        return [death_odds(fight, due.dice, unarmed=due.unarmed)] if shown else []

    def resolve(draft: Draft, values: Values) -> None:
        roll = values.roll("roll")
        band = band_of(fight.options, roll.total)
        working = DEATH_ROLL(formula=pool, roll=roll)
        if due.unarmed and band.effect in _FELLING:
            worsen_fate(figure, "unconscious")
            draft.log(KNOCKED_OUT(figure=figure), working, uses=[figure])
            return
        line = _suffer(draft, figure, band.effect, values)
        if follow_up := {"maimed": "maiming", "dying": "rounds"}.get(band.effect):
            working = DEATH_ROLL_AND(formula=pool, roll=roll, second=values.roll(follow_up))
        if band.wording:
            line = OWN_WORDING(figure=figure, wording=band.wording)
        draft.log(line, working, uses=[figure])

    return Prompt(
        "death_roll",
        figure.mover,
        Text("{figure} is injured: roll the death dice", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        notes=notes,
        rule="Z26",
        auto=figure.mover == GM,
    )


def _suffer(draft: Draft, figure: Figure, effect: Effect, values: Values) -> Text:
    stance = draft.fight.state.stances[figure.id]
    match effect:
        case "staggered":
            stance.staggered_next = True
        case "wound":
            wounds = min(figure.health.wounds + 1, MAX_WOUNDS)
            figure.health = structs.replace(figure.health, wounds=wounds)
        case "maimed":
            part = _PARTS[values.roll("maiming").total - 1]
            listed = ", ".join(filter(None, (figure.health.maimings, draft.name(part))))
            figure.health = structs.replace(figure.health, maimings=listed[:MAX_MAIMINGS])
            worsen_fate(figure, "out")
            return RESULTS[effect](figure=figure, part=part)
        case "dying":
            last = last_round(draft.fight, values.roll("rounds").total)
            stance.dies_in = min(last, stance.dies_in or last)
            worsen_fate(figure, "dying")
        case "dead":
            worsen_fate(figure, "dead")
    return RESULTS[effect](figure=figure)


def last_round(fight: Fight, rounds: int) -> int:
    return fight.clock + min(max(rounds, 1), MAX_DYING_ROUNDS)


def _short_rest(sheet: Sheet, health: Health) -> Health:
    if health.fate in ("dying", "dead"):
        return health
    fate = "standing" if health.fate == "unconscious" else health.fate
    return structs.replace(health, stamina=sheet.stamina, fate=fate)


def _night_rest(sheet: Sheet, health: Health) -> Health:
    if health.fate in ("dying", "dead"):
        return health
    return structs.replace(health, stamina=sheet.stamina, death_dice=0, fate="standing")


RESTS = {
    "short": Rest(Text("Short rest: stamina returns"), _short_rest),
    "night": Rest(Text("A night's rest: death dice go as well"), _night_rest),
}
