"""Which side a newcomer is on. Every side fights all others, so none may come about by accident.

A figure that is given no side is on one that the app names, `FOES` or `HEROES`. That name only
stands in for whatever the encounter calls them.
"""

from msgspec import structs

from rules.basics import names
from rules.basics.figures import AnyFigure, Blueprint, Description
from rules.basics.names import AppName
from rules.basics.text import Saying, Text
from rules.basics.typed import folded
from rules.engine.draft import AnyDraft
from rules.engine.fight import AnyFight
from rules.engine.tools.figure_form import FOES, HEROES

RULE = "T8"
_KINDS_NAMED = 3

NAMED = Saying("side.named", "The foes without a side join the newcomer's: {side}.", RULE)
JOINS_FOES = Saying(
    "side.joins_foes",
    "{name} joins the other foes. To make “{side}” a third side, edit the figure.",
    RULE,
)


def comrade(draft: AnyDraft, newcomer: Description) -> Description | None:
    """Someone who is already on the side that the newcomer's stands for.

    That side may be spelt otherwise, or be stored in another language.
    """
    present = [one for one in draft.fight.figures_and_reserves() if one is not newcomer]
    by_side = {one.side: one for one in present}
    if newcomer.side in by_side:
        return by_side[newcomer.side]
    as_read = folded(draft.name(newcomer.side_label))
    for side, other in by_side.items():
        if folded(side) == folded(newcomer.side) or folded(draft.name(other.side_label)) == as_read:
            return other
    if _stands_in(newcomer, HEROES):
        return next((one for one in present if one.player), None)
    if _stands_in(newcomer, FOES):
        foes = [one for one in _foes(draft) if one is not newcomer]
        return foes[-1] if foes else None
    return None


def of_saved(draft: AnyDraft, saved: Blueprint) -> Blueprint:
    """A figure of the library or the party, with the stand-in if it has no side of its own."""
    stand_in = HEROES if saved.player else FOES
    # The party may call itself otherwise than the heroes of this encounter do.
    may_take_another = saved.origin or _is_called(draft, saved, stand_in)
    if saved.side in draft.fight.sides() or not may_take_another:
        return saved
    source = draft.name.source("side", stand_in)
    sideless = structs.replace(
        saved, side=source.stored, app_names=names.joined(saved.app_names, source)
    )
    return sideless if comrade(draft, sideless) else saved


def unite_foes(draft: AnyDraft, newcomer: Blueprint, *, in_reserve: bool) -> Blueprint:
    """The first foe with a side of its own must not fight those that have none."""
    foes = _foes(draft)
    if not foes or not all(_stands_in(foe, FOES) for foe in foes):
        return newcomer
    if newcomer.with_players or _is_called(draft, newcomer, HEROES) or comrade(draft, newcomer):
        return newcomer
    if draft.fight.phase != "setup" or newcomer.secret or in_reserve:
        # A running fight knows the foes' side by its name, and a new one would tell of a secret.
        draft.log(JOINS_FOES(name=newcomer.name_label, side=newcomer.side_label), gm_only=True)
        return _on_the_side_of(newcomer, foes[0])
    for figure in draft.fight.figures.values():
        if _stands_in(figure, FOES):
            figure.side = newcomer.side
            figure.app_names = names.copied(figure.app_names, newcomer.app_names, ["side"])
    for reserve in draft.fight.reserves:
        if _stands_in(reserve.blueprint, FOES):
            reserve.blueprint = _on_the_side_of(reserve.blueprint, newcomer)
    draft.log(NAMED(side=newcomer.side_label))
    return newcomer


def who_fights_whom(fight: AnyFight) -> Text:
    listed = []
    for side in fight.all_sides():
        members = [one.name_label for one in fight.figures_and_reserves() if one.side == side]
        kinds: list[object] = list(dict.fromkeys(members))
        if len(kinds) > _KINDS_NAMED:
            kinds[_KINDS_NAMED:] = ["…"]
        listed.append(Text("{side} ({names})", side=fight.side_label(side), names=kinds))
    return Text(
        "There are {count} sides, and each fights all the others: {sides}.",
        count=len(listed),
        sides=listed,
    )


def _foes(draft: AnyDraft) -> list[AnyFigure | Blueprint]:
    """Those who wait come first, so that the last one is the latest foe on the board."""
    fight = draft.fight
    everyone: list[AnyFigure | Blueprint] = [reserve.blueprint for reserve in fight.reserves]
    everyone += fight.figures.values()
    party = {one.side for one in everyone if one.player}
    return [one for one in everyone if one.side not in party and not _is_called(draft, one, HEROES)]


def _stands_in(figure: Description, stand_in: Text) -> bool:
    return figure.side_label == AppName(stand_in.template)


def _is_called(draft: AnyDraft, figure: Description, stand_in: Text) -> bool:
    """Also if someone has typed that word."""
    words = folded(stand_in.template), folded(draft.name(stand_in))
    return _stands_in(figure, stand_in) or folded(figure.side) in words


def _on_the_side_of(blueprint: Blueprint, other: Description) -> Blueprint:
    app_names = names.copied(blueprint.app_names, other.app_names, ["side"])
    return structs.replace(blueprint, side=other.side, app_names=app_names)
