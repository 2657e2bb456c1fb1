"""A blow in the back of a foe in a neighbouring engagement (M24)."""

from collections.abc import Iterator

from rules.api import ChoiceField, Field, Prompt, Refusal, Saying, Text, Values, choices_of
from rules.melee.mechanics import harm
from rules.melee.mechanics.positions import has_covered_back
from rules.melee.moves import blows
from rules.melee.moves.base import Manoeuvre, ManoeuvreSet, Turn
from rules.melee.state import Blow, Fighter, Melee, MeleeDraft

GIVES_UP = Saying(
    "melee.back_strike.made", "{figure} gives up the initiative for a back strike.", "M24"
)

_VICTIM = Text("In whose back")
_NO_VICTIM = Refusal(Text("Only against an open back in a neighbouring fight."), "M24")


def _victims(turn: Turn) -> list[Fighter]:
    """The foes in neighbouring engagements whose back no position covers."""
    if not turn.can_reach_others:
        return []
    victims = []
    for other, engagement in turn.others:
        if engagement is None or engagement.apart or other.side == turn.fighter.side:
            continue
        if not has_covered_back(turn.fight, other.id):
            victims.append(other)
    return victims


def _objection(turn: Turn) -> Refusal | None:
    several_groups = turn.objection_to_several_groups("M24")
    if several_groups:
        return several_groups
    if not _victims(turn):
        return _NO_VICTIM
    return None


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


def _strike_in_back(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    """Roll the blow now. The GM says what it does when the second ends."""
    fighter = turn.fighter
    victim = turn.fight.figures[values.text("victim")]
    draft.log(GIVES_UP(figure=fighter))
    blow = blows.strike(draft, fighter, victim, values.roll("attack"), parryable=False)
    turn.fight.state.back_strikes.append(blow)
    turn.end_series()
    # The blow is not among his engagement's, so the exchange will not charge him for it (M29).
    harm.pay_stamina(draft, fighter)


MANOEUVRES = ManoeuvreSet(
    (
        Manoeuvre(
            "back_strike",
            Text("Back strike"),
            Text("One blow into a neighbouring fight; it costs you the initiative."),
            _strike_in_back,
            _objection,
            shows=("victim", "attack"),
            deed=Text("Strike from behind"),
        ),
    ),
    _fields,
)


def verdict_prompts(fight: Melee) -> Iterator[Prompt]:
    """Ask the GM what each back strike does."""
    # Only each attacker's earliest blow: two prompts about one fighter would share a key.
    earliest = {blow.attacker: blow for blow in reversed(fight.state.back_strikes)}
    for blow in earliest.values():
        yield _effect_prompt(fight, blow)


def _effect_prompt(fight: Melee, blow: Blow) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        fight.state.back_strikes.remove(blow)
        # The effect is the GM's call, so even a miss does the harm that he types (M24).
        if blow.on_target or values.number("harm"):
            harm.deal(draft, blow, values.number("harm"))

    title = Text("What does the back strike of {figure} do?", figure=fight.figures[blow.attacker])
    return harm.effect_prompt(fight, blow, "back_strike_effect", title, "M24", resolve)
