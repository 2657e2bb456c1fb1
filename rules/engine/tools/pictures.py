"""Portraits and map pictures in a fight. The rules know a picture only by its id."""

from collections.abc import Collection, Mapping

from msgspec import structs

from rules.basics.figures import PUBLIC
from rules.basics.text import Saying
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.events import quoted
from rules.engine.fight import WHOLE_BOARD, AnyFight
from rules.engine.views.fight_views import figures_in_view, is_unveiled, pictures_on_board

PORTRAIT_SET = Saying("picture.portrait_set", "New portrait: {figures}.")
PORTRAIT_REMOVED = Saying("picture.portrait_removed", "Portrait removed: {figures}.")
MAP_SET = Saying("picture.map_set", "New map picture: {area}.")
MAP_REMOVED = Saying("picture.map_removed", "Map picture removed: {area}.")
BOARD = Saying("picture.whole_board", "Whole board")


def areas(rules: AnyRuleSet, fight: AnyFight) -> dict[str, object]:
    """The names of all that a picture can lie behind, by their ids."""
    return {WHOLE_BOARD: BOARD(), **rules.areas(fight)}


def is_map_offered(rules: AnyRuleSet, fight: AnyFight) -> bool:
    """A picture that is there already has to stay within reach."""
    return rules.has_map or bool(fight.pictures)


def same_kind(fight: AnyFight, figure_id: str) -> list[str]:
    """The ids of the figures that were added together with this one, and its own."""
    if figure_id not in fight.figures:
        return [figure_id]
    own = fight.figures[figure_id]
    kin = [figure for figure in fight.figures.values() if figure.kind == own.kind]
    # One of them may be in disguise.
    return [figure.id for figure in kin if figure.public_name == own.public_name]


def set_portrait(draft: AnyDraft, ids: Collection[str], picture: str) -> None:
    """`ids` are those of figures or of reserves. An empty `picture` removes theirs."""
    line = PORTRAIT_SET if picture else PORTRAIT_REMOVED
    figures = draft.fight.figures.values()
    changed = [one for one in figures if one.id in ids and one.portrait_id != picture]
    for figure in changed:
        figure.portrait_id = picture
    # Players get nothing of a line that names a secret figure, so those have their own.
    for secret in (False, True):
        named = [figure for figure in changed if figure.secret == secret]
        if named:
            draft.log(line(figures=named))
    for reserve in draft.fight.reserves:
        if reserve.id in ids:
            reserve.blueprint = structs.replace(reserve.blueprint, portrait_id=picture)
            draft.log(line(figures=reserve.blueprint.name), gm_only=True)


def set_map(rules: AnyRuleSet, draft: AnyDraft, area: str, picture: str) -> None:
    """An empty `picture` removes the area's."""
    name = quoted(areas(rules, draft.fight)[area])
    if picture:
        draft.fight.pictures[area] = picture
        draft.log(MAP_SET(area=name))
    elif draft.fight.pictures.pop(area, ""):
        draft.log(MAP_REMOVED(area=name))


def held(fight: AnyFight) -> set[str]:
    """Every picture that the fight names, whoever may see it."""
    portraits = {figure.portrait_id for figure in fight.figures_and_reserves()}
    return {*portraits, *fight.pictures.values()} - {""}


def public(rules: AnyRuleSet, fight: AnyFight) -> set[str]:
    """The pictures in the players' `fight_view`, without the cost of building it."""
    shown = {figure.portrait_id for figure in figures_in_view(fight, PUBLIC)}
    if is_unveiled(fight, PUBLIC):
        shown.update(pictures_on_board(rules, fight).values())
    return shown - {""}


def rename(fight: AnyFight, new_ids: Mapping[str, str]) -> None:
    """Give the fight's pictures new ids, in place. It loses those that get none."""
    for figure in fight.figures.values():
        figure.portrait_id = new_ids.get(figure.portrait_id, "")
    for reserve in fight.reserves:
        portrait = new_ids.get(reserve.blueprint.portrait_id, "")
        reserve.blueprint = structs.replace(reserve.blueprint, portrait_id=portrait)
    fight.pictures = {area: new_ids[old] for area, old in fight.pictures.items() if old in new_ids}
