"""Stamina, injuries and death dice (Z26-Z28), and the rests that take them away (Z30)."""

from msgspec import structs

from rules.api import (
    GM,
    PUBLIC,
    Field,
    Formula,
    Label,
    Prompt,
    Rest,
    Roll,
    RollField,
    Saying,
    Text,
    Values,
    chance_that,
    dice,
    names,
)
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
# Stored logs still hold this one, which does not say what the second roll was for.
DEATH_ROLL_AND = Saying("zones.death.working_and", "Death dice {formula}: {roll}; then {second}")
WHERE_MAIMED = Saying(
    "zones.death.working_maimed", "Death dice {formula}: {roll}; where maimed: {second}"
)
HOW_LONG = Saying(
    "zones.death.working_dying", "Death dice {formula}: {roll}; rounds left to live: {second}"
)
EXHAUSTED = Saying("zones.exhausted", "{figure} has no stamina left.", "Z26")
RECOVERS = Saying("zones.recovers", "{figure} gets back up.")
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
# One for each face of the d6 that says where a figure is maimed (Z27).
_PARTS = (_ARM, _ARM, _LEG, _LEG, _EYE, _SCARS)
_FELLING = ("maimed", "dying", "dead")
# These effects need a second roll, from the field of this name, and a working that tells of it.
_SECOND_ROLLS = {"maimed": ("maiming", WHERE_MAIMED), "dying": ("rounds", HOW_LONG)}
_FALLS = {"unconscious": KNOCKED_OUT, "dying": RESULTS["dying"], "dead": RESULTS["dead"]}
_ONE_DIE = dice.parse("1d6")
IF_NEEDED = Text("If it comes to that")


def lose_stamina(draft: Draft, figure: Figure, amount: int) -> None:
    """Take stamina away, down to 0, without causing an injury."""
    if not amount or not figure.health.stamina:
        return
    was_beaten = is_beaten(figure)
    left = max(0, figure.health.stamina - amount)
    figure.health = structs.replace(figure.health, stamina=left)
    draft.fight.state.harmed_in = draft.fight.clock
    if not was_beaten and is_beaten(figure):
        draft.log(BEATEN(figure=figure))


def deal_damage(draft: Draft, figure: Figure, amount: int, *, unarmed: bool = False) -> None:
    lose_stamina(draft, figure, amount)
    # The hit that brings stamina to 0 is already the first injury (Z26).
    if amount and not figure.health.stamina:
        injure(draft, figure, 1, unarmed=unarmed)


def injure(draft: Draft, figure: Figure, gained: int, *, unarmed: bool = False) -> None:
    """Add death dice, and call for a roll of the whole pool. A minor figure is beaten instead."""
    if figure.sheet.minor:
        lose_stamina(draft, figure, figure.health.stamina)
    elif figure.health.fate != "dead":
        pool = min(figure.health.death_dice + gained, MAX_DEATH_DICE)
        # A pool that is full counts as no harm, so that a draw can still be offered (Z30).
        if pool > figure.health.death_dice:
            draft.fight.state.harmed_in = draft.fight.clock
        figure.health = structs.replace(figure.health, death_dice=pool)
        # The due keeps the pool's size, which a second injury may raise before this one is rolled.
        draft.fight.state.add_due(Due("death", [figure.id], dice=pool, unarmed=unarmed))


def update_death_rolls(fight: Fight, figure: Figure, before: Figure) -> None:
    """Let the figure's open death rolls follow an edit. One without dice is dropped."""
    for due in list(fight.state.dues):
        if due.kind == "death" and due.figures == [figure.id]:
            due.dice += figure.health.death_dice - before.health.death_dice
            if due.dice < 1 or figure.sheet.minor:
                fight.state.dues.remove(due)


def healed(figure: Figure, amount: int) -> Health:
    """Healing gives stamina back and wakes the unconscious. Injuries stay, and so do the dead."""
    health = figure.health
    if health.fate == "dead":
        return health
    stamina = max(health.stamina, min(health.stamina + amount, figure.sheet.stamina))
    fate = "standing" if health.fate == "unconscious" else health.fate
    return structs.replace(health, stamina=stamina, fate=fate)


def as_logged(roll: Roll) -> Roll | int:
    """Return the roll for a working: a formula without dice is a plain number, and no roll."""
    return roll if dice.parse(roll.formula).dice else roll.total


def log_overrule(draft: Draft, figure: Figure, before: Figure) -> None:
    """Tell the table if an edit has felled the figure, drained it, or got it up again."""
    fate = figure.health.fate
    if is_beaten(figure):
        if fate != before.health.fate or not is_beaten(before):
            draft.log(_FALLS.get(fate, BEATEN)(figure=figure))
    elif is_beaten(before):
        draft.log(RECOVERS(figure=figure))
    elif before.health.stamina and not figure.health.stamina:
        # Unlike a fall, this cannot be seen.
        draft.log(EXHAUSTED(figure=figure), gm_only=not draft.fight.knows(PUBLIC, figure))


def worsen_fate(figure: Figure, fate: Fate) -> None:
    """Set the figure's fate, unless it has a worse one already."""
    worst = max(figure.health.fate, fate, key=list(FATES).index)
    figure.health = structs.replace(figure.health, fate=worst)


def band_of(options: Options, total: int) -> Band:
    """Return the row of the death table that a total of the death dice falls in."""
    for band in reversed(options.death_table):
        if band.lowest <= total:
            return band
    return Band(1, "graze")


def death_odds(fight: Fight, pool: int, *, unarmed: bool = False) -> Text:
    """Word the chances that a roll of `pool` death dice fells a figure, and that it kills."""
    formula = dice.parse(f"{pool}d6")

    def chance_of(effects: tuple[str, ...]) -> object:
        return chance_that(formula, lambda total: band_of(fight.options, total).effect in effects)

    # An unarmed blow knocks out where another would kill (Z20).
    killing = () if unarmed else ("dead",)
    return Text(
        "Fells: {fells} · kills: {kills}", fells=chance_of(_FELLING), kills=chance_of(killing)
    )


def death_roll_prompt(fight: Fight, due: Due) -> Prompt:
    """Ask for the roll of an injured figure's whole pool of death dice (Z26)."""
    figure = fight.figures[due.figures[0]]
    pool = dice.parse(f"{due.dice}d6")

    def fields() -> list[Field]:
        lasting = dice.parse(fight.options.dying_rounds)
        return [
            RollField("roll", Text("Death dice"), formula=pool),
            RollField("maiming", Text("Where maimed"), formula=_ONE_DIE, section=IF_NEEDED),
            RollField("rounds", Text("Rounds left to live"), formula=lasting, section=IF_NEEDED),
        ]

    def notes() -> list[Text]:
        if not fight.shows_odds(viewer_for(figure), figure):
            return []
        return [death_odds(fight, due.dice, unarmed=due.unarmed)]

    def resolve(draft: Draft, values: Values) -> None:
        roll = values.roll("roll")
        band = band_of(fight.options, roll.total)
        working = DEATH_ROLL(formula=pool, roll=roll)
        # What would fell a figure only knocks it out, if the blow was unarmed (Z20).
        if due.unarmed and band.effect in _FELLING:
            worsen_fate(figure, "unconscious")
            draft.log(KNOCKED_OUT(figure=figure), working, uses=[figure])
            return
        line = _apply_effect(draft, figure, band.effect, values)
        if band.effect in _SECOND_ROLLS:
            name, with_second = _SECOND_ROLLS[band.effect]
            working = with_second(formula=pool, roll=roll, second=as_logged(values.roll(name)))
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
        submit=Text("Roll the death dice"),
        rule="Z26",
        auto=figure.mover == GM,
        certain=lambda: _is_certain(fight.options, pool),
    )


def _is_certain(options: Options, pool: Formula) -> bool:
    """Whether every roll of these death dice ends in one row, which needs no second roll."""
    band = band_of(options, pool.minimum)
    return band == band_of(options, pool.maximum) and band.effect not in _SECOND_ROLLS


def _apply_effect(draft: Draft, figure: Figure, effect: Effect, values: Values) -> Text:
    """Apply a result of the death table to the figure, and return the line for the log."""
    stance = draft.fight.state.stances[figure.id]
    match effect:
        case "staggered":
            stance.staggered_next = True
        case "wound":
            wounds = min(figure.health.wounds + 1, MAX_WOUNDS)
            figure.health = structs.replace(figure.health, wounds=wounds)
        case "maimed":
            part = _PARTS[values.roll("maiming").total - 1]
            _maim(draft, figure, part)
            worsen_fate(figure, "out")
            return RESULTS[effect](figure=figure, part=part)
        case "dying":
            last = last_round(draft.fight, values.roll("rounds").total)
            # A figure that is dying already gains no time from another injury.
            stance.dies_in = min(last, stance.dies_in or last)
            worsen_fate(figure, "dying")
        case "dead":
            worsen_fate(figure, "dead")
    return RESULTS[effect](figure=figure)


def maimings_of(figure: Figure) -> Label:
    """Return the figure's lasting injuries, for a text or a view."""
    return names.label(figure.app_names, "maimings", figure.health.maimings)


def _maim(draft: Draft, figure: Figure, part: Text) -> None:
    """Add to the figure's lasting injuries. They stay the app's own until someone edits them."""
    earlier = maimings_of(figure)
    english, stored = part.template, draft.name(part)
    if figure.health.maimings:
        english, stored = f"{earlier}, {english}", f"{figure.health.maimings}, {stored}"
    figure.health = structs.replace(figure.health, maimings=stored[:MAX_MAIMINGS])
    if not earlier or isinstance(earlier, names.AppName):
        source = names.Source("maimings", figure.health.maimings, english[:MAX_MAIMINGS])
        figure.app_names = names.joined(figure.app_names, source)


def last_round(fight: Fight, rounds: int) -> int:
    """Return the round at whose end a figure dies, if it has this many rounds left."""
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
