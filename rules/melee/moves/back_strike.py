"""A blow in the back of a foe in a neighbouring engagement (M24)."""

from collections.abc import Iterator

from rules.engine.fields import ChoiceField, Field, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.melee.mechanics import harm
from rules.melee.mechanics.positions import position_of
from rules.melee.moves import blows
from rules.melee.moves.base import Manoeuvre, ManoeuvreSet, Turn
from rules.melee.state import Blow, Fighter, Melee, MeleeDraft
from rules.text import Refusal, Saying, Text

GIVES_UP = Saying(
    "melee.back_strike.made", "{figure} gives up the initiative for a back strike.", "M24"
)

_VICTIM = Text("In whose back")
_NO_VICTIM = Refusal(Text("Only against an open back in a neighbouring fight."), "M24")


def _victims(turn: Turn) -> list[Fighter]:
    if turn.engagement.apart or len(turn.engagement.groups) > 1:
        return []
    return [
        one
        for one, theirs in turn.others
        if theirs
        and not theirs.apart
        and one.side != turn.fighter.side
        and not position_of(turn.fight.state, one.id)
    ]


def _objection(turn: Turn) -> Refusal | None:
    return turn.objection_to_several_groups("M24") or (None if _victims(turn) else _NO_VICTIM)


def _fields(turn: Turn) -> list[Field]:
    victims = _victims(turn)
    if not victims:
        return []
    return [
        ChoiceField(
            "victim",
            _VICTIM,
            victims[0].id,
            lambda: choices_of(victims),
            explain=lambda _: _NO_VICTIM,
            conditional=True,
        )
    ]


def _play(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    fighter, victim = turn.fighter, turn.fight.figures[values.text("victim")]
    turn.require_standing([victim], "M24")
    draft.log(GIVES_UP(figure=fighter))
    blow = blows.strike(draft, fighter, victim, values.roll("attack"), parryable=False)
    turn.fight.state.back_strikes.append(blow)
    turn.engagement.acted.append(fighter.id)
    turn.engagement.series[fighter.id] = 0
    harm.pay_stamina(draft, fighter)


MANOEUVRES = ManoeuvreSet(
    (
        Manoeuvre(
            "back_strike",
            Text("Back strike"),
            Text("One blow into a neighbouring fight; it costs you the initiative."),
            _play,
            _objection,
            ("victim", "attack"),
        ),
    ),
    _fields,
)


def verdict_prompts(fight: Melee) -> Iterator[Prompt]:
    first_of_each = {blow.attacker: blow for blow in reversed(fight.state.back_strikes)}
    return (_effect(fight, blow) for blow in first_of_each.values())


def _effect(fight: Melee, blow: Blow) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        fight.state.back_strikes.remove(blow)
        if blow.on_target or values.number("harm"):
            harm.deal(draft, blow, values.number("harm"))

    return Prompt(
        "back_strike_effect",
        GM,
        Text("What does the back strike of {figure} do?", figure=fight.figures[blow.attacker]),
        resolve,
        lambda: [harm.harm_field(fight, "harm", blow)],
        figure=blow.attacker,
        about=str(fight.clock),
        notes=lambda: [Text("Attack {total}", total=blow.attack.total)],
        rule="M24",
    )
