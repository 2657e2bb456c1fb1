"""Instead of attacking: flight, a fighting retreat, or something else (M18)."""

from collections.abc import Iterator

from rules.api import (
    GM,
    ChoicesField,
    Field,
    NumberField,
    Prompt,
    Saying,
    Text,
    TextField,
    Values,
    choices_of,
    quoted,
    verdicts,
)
from rules.melee.mechanics import checks, engagements
from rules.melee.mechanics.fighters import engagement_of, is_active
from rules.melee.moves.base import Manoeuvre, ManoeuvreSet, Turn
from rules.melee.sheet import MAX_VALUE
from rules.melee.state import Fighter, Melee, MeleeDraft

FLEES = Saying("melee.leaving.flees", "{figure} turns and runs.", "M18")
RETREATS = Saying("melee.leaving.retreats", "{figure} begins a fighting retreat.", "M18")
TRIES = Saying("melee.leaving.tries", "{figure} tries something: {attempt}.", "M18")
UNMOVED = Saying("melee.leaving.unmoved", "Nobody backs off from {figure}.", "M18")

_WHAT = Text("What you try")
_INTIMIDATION = Text("intimidation")
_VALUE = Text("Value for the check")
_CHECK = Text("Check result")


def _flee(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    """The fighter is gone at the end of this second, if he survives any parting blows."""
    turn.engagement.acted.append(turn.fighter.id)
    turn.engagement.fleeing.append(turn.fighter.id)
    draft.log(FLEES(figure=turn.fighter))


def _retreat(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    """The fighter gives up the initiative. `initiative.give` lets him leave when he regains it."""
    turn.end_series()
    turn.fight.state.retreating.append(turn.fighter.id)
    draft.log(RETREATS(figure=turn.fighter))


def _try_something(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    """The fighter makes a check. At the end of the second, the GM says who backs off."""
    attempt = values.text("attempt") or quoted(_INTIMIDATION)
    check = checks.any_other(turn.fight, turn.fighter, values.number("value"))
    working = checks.working(check.rolled(draft.roll_effect), values.roll("check"))
    draft.log(TRIES(figure=turn.fighter, attempt=attempt), working, uses=[turn.fighter])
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
            deed=Text("Retreat fighting"),
        ),
        Manoeuvre(
            "other",
            Text("Try something else"),
            Text("Such as intimidation: a check, then the GM decides."),
            _try_something,
            shows=("attempt", "value", "check"),
            needs_footwork=False,
        ),
    ),
    _fields,
)


def verdict_prompts(fight: Melee) -> Iterator[Prompt]:
    """Ask the GM what comes of each attempt."""
    # `dict.fromkeys` drops duplicates in order: two prompts about one fighter would share a key.
    for fighter_id in dict.fromkeys(fight.state.attempts):
        yield _who_backs_off_prompt(fight, fight.figures[fighter_id])


def _who_backs_off_prompt(fight: Melee, fighter: Fighter) -> Prompt:
    engagement = engagement_of(fight.state, fighter.id)
    opponents = []
    if engagement:
        opponents = fight.named(engagement.opponents_of(fighter.id))

    def fields() -> list[Field]:
        choices = choices_of(opponent for opponent in opponents if is_active(fight, opponent))
        leaving = ChoicesField("backing_off", Text("These leave the fight"), (), lambda: choices)
        return [leaving, *verdicts.verdict_fields(fight)]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        ruled = verdicts.read_verdict(values)
        fight.state.attempts.remove(fighter.id)
        leaving_ids = values.picks("backing_off")
        for opponent_id in leaving_ids:
            engagements.mark_gone(draft, opponent_id)
        if not leaving_ids:
            draft.log(UNMOVED(figure=fighter))
        verdicts.apply_verdict(draft, ruled, values, by=fighter)

    return Prompt(
        "who_backs_off",
        GM,
        Text("Who backs off from {figure}?", figure=fighter),
        resolve,
        fields,
        figure=fighter.id,
        about=str(fight.clock),
        submit=verdicts.GIVE_VERDICT,
        rule="M18",
    )
