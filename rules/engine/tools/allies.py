"""Summoned and befriended figures: on a player's side and seat, but never of the party."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rules.basics.figures import GM, AnyFigure, Blueprint, Loan
from rules.basics.text import Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.fields import Choice, ChoiceField, Field, NumberField
from rules.engine.fight import AnyFight
from rules.engine.mechanics import roster
from rules.engine.prompts import Prompt
from rules.engine.values import Values

RULE = "T7"
LONGEST_STAY = 999

SUMMONED = Saying("ally.summoned", "Joining as allies: {figures}.", RULE)
DEPARTS = Saying("ally.departs", "Time is up, and {figure} vanishes.", RULE)

_NOBODY = "-"


def summoning_fields(fight: AnyFight) -> list[Field]:
    choices = [Choice(_NOBODY, Text("Nobody")), *_patron_choices(fight)]
    stays = _stay_field(fight)
    stays.conditional = True
    return [ChoiceField("ally_of", Text("Ally of"), _NOBODY, lambda: choices), stays]


def are_summoned(values: Values) -> bool:
    return values.text("ally_of") != _NOBODY


def as_summoned(fight: AnyFight, blueprint: Blueprint, values: Values) -> tuple[Blueprint, int]:
    """The blueprint as `summoning_fields` make it, and how long it stays. 0 is for good."""
    if not are_summoned(values):
        return blueprint, 0
    patron = fight.figures[values.text("ally_of")]
    ally = structs.replace(blueprint, side=patron.side, seat=patron.seat, player=False)
    return ally, values.number("stays")


def limit_stay(fight: AnyFight, figures: Sequence[AnyFigure], stays: int) -> None:
    if stays:
        for figure in figures:
            figure.loan = Loan(_last_clock(fight, stays))


def prompts(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    if any(figure.player for figure in fight.figures.values()):
        for figure in fight.figures.values():
            if not figure.player:
                yield _befriend(rules, fight, figure)


def end_loans(rules: AnyRuleSet, draft: AnyDraft) -> bool:
    """Send away or give back the allies whose time is up. Says whether there were any."""
    fight = draft.fight
    due = [one for one in fight.figures.values() if one.loan and one.loan.until < fight.clock]
    for figure in due:
        loan, figure.loan = figure.loan, None
        assert loan
        if loan.side is None:
            roster.remove(rules, draft, figure, DEPARTS(figure=figure))
        else:
            roster.change(rules, draft, figure, side=loan.side, seat=None)
    return bool(due)


def _last_clock(fight: AnyFight, stays: int) -> int:
    return max(fight.clock, 1) + stays - 1


def _stay_field(fight: AnyFight) -> Field:
    lasting = Text(
        "0 is the whole fight. The present {unit} counts as the first.",
        unit=fight.options.time_unit,
    )
    return NumberField("stays", Text("For how long"), 0, 0, LONGEST_STAY, help=lasting)


def _patron_choices(fight: AnyFight) -> list[Choice]:
    heroes = [figure for figure in fight.figures.values() if figure.player]
    return [Choice(hero.id, hero, figure=hero.id, shows=("stays",)) for hero in heroes]


def _befriend(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure) -> Prompt:
    def fields() -> list[Field]:
        choices = _patron_choices(fight)
        patron = ChoiceField("ally_of", Text("Ally of"), choices[0].value, lambda: choices)
        return [patron, _stay_field(fight)]

    def resolve(draft: AnyDraft, values: Values) -> None:
        patron = fight.figures[values.text("ally_of")]
        # One who is lent a second time still goes back to where it first came from.
        home = figure.loan.side if figure.loan else figure.side
        stays = values.number("stays")
        figure.loan = Loan(_last_clock(fight, stays), home) if stays else None
        roster.change(rules, draft, figure, side=patron.side, seat=patron.seat, hidden=False)
        if patron.seat:
            draft.log(roster.HANDED(figure=figure, seat=fight.seat(patron.seat).name))

    title = Text("Make {figure} an ally", figure=figure)
    return Prompt(
        "befriend", GM, title, resolve, fields, figure=figure.id, place="sheet", rule=RULE
    )
