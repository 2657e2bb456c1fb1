"""Instead of attacking: flight, a fighting retreat, or something else (M18)."""

from collections.abc import Iterator

from rules.engine.checks import Check
from rules.engine.fields import ChoicesField, Field, NumberField, TextField, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.melee.mechanics import checks, engagements
from rules.melee.mechanics.fighters import engagement_of, is_active
from rules.melee.moves.base import Manoeuvre, ManoeuvreSet, Turn
from rules.melee.sheet import MAX_VALUE
from rules.melee.state import Melee, MeleeDraft
from rules.text import Saying, Text

FLEES = Saying("melee.leaving.flees", "{figure} turns and runs.", "M18")
RETREATS = Saying("melee.leaving.retreats", "{figure} begins a fighting retreat.", "M18")
TRIES = Saying("melee.leaving.tries", "{figure} tries something: {attempt}.", "M18")
UNMOVED = Saying("melee.leaving.unmoved", "Nobody backs off from {figure}.", "M18")

_WHAT = Text("What you try")
_INTIMIDATION = Text("intimidation")
_VALUE = Text("Value for the check")
_CHECK = Text("Check result")


def _flee(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    turn.engagement.acted.append(turn.fighter.id)
    turn.engagement.fleeing.append(turn.fighter.id)
    draft.log(FLEES(figure=turn.fighter))


def _retreat(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    turn.engagement.acted.append(turn.fighter.id)
    turn.engagement.series[turn.fighter.id] = 0
    turn.fight.state.retreating.append(turn.fighter.id)
    draft.log(RETREATS(figure=turn.fighter))


def _try_something(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    line = TRIES(figure=turn.fighter, attempt=values.text("attempt") or draft.name(_INTIMIDATION))
    check = Check(turn.fight.options.formula, base=values.number("value"))
    working = checks.working(check, values.roll("check"))
    draft.log(line, working, uses=[turn.fighter])
    turn.fight.state.attempts.append(turn.fighter.id)
    turn.hold_blow(draft)
    # He is not attacking, so he turns his back on nobody.
    turn.engagement.exposed = False


def _fields(turn: Turn) -> list[Field]:
    check = checks.roll_field(turn.fight, "check", _CHECK)
    check.conditional = True
    return [
        TextField("attempt", _WHAT, conditional=True),
        NumberField("value", _VALUE, turn.fighter.sheet.formation, 0, MAX_VALUE, conditional=True),
        check,
    ]


MANOEUVRES = ManoeuvreSet(
    (
        Manoeuvre("flee", Text("Flee"), Text("Out at once, with your back to their blows."), _flee),
        Manoeuvre(
            "retreat",
            Text("Fighting retreat"),
            Text("Give up the initiative, and leave when you regain it."),
            _retreat,
        ),
        Manoeuvre(
            "other",
            Text("Try something else"),
            Text("Such as intimidation: a check, then the GM decides."),
            _try_something,
            shows=("attempt", "value", "check"),
        ),
    ),
    _fields,
)


def verdict_prompts(fight: Melee) -> Iterator[Prompt]:
    return (_who_backs_off(fight, one) for one in dict.fromkeys(fight.state.attempts))


def _who_backs_off(fight: Melee, trying: str) -> Prompt:
    fighter, engagement = fight.figures[trying], engagement_of(fight.state, trying)
    opponents = fight.named(engagement.opponents_of(trying) if engagement else ())

    def fields() -> list[Field]:
        standing = choices_of(one for one in opponents if is_active(fight, one))
        return [ChoicesField("backing_off", Text("These leave the fight"), (), lambda: standing)]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        fight.state.attempts.remove(trying)
        for one in values.picks("backing_off"):
            engagements.mark_gone(draft, one)
        if not values.picks("backing_off"):
            draft.log(UNMOVED(figure=fighter))

    return Prompt(
        "who_backs_off",
        GM,
        Text("Who backs off from {figure}?", figure=fighter),
        resolve,
        fields,
        figure=trying,
        about=str(fight.clock),
        rule="M18",
    )
