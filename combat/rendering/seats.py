"""The GM's list of seats."""

from combat.auth.actors import Actor
from combat.rendering import data
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.figures import GM

_OFFERED_HEROES = 4


def seat_list(table: TableState, gm: Actor, online: frozenset[str]) -> dict[str, object]:
    """The context of regions/seats.html."""
    say = voice(gm.language, gm.viewer)
    figures = table.encounter.fight.figures.values() if table.encounter else ()
    seats = []
    for seat in table.seats:
        played = [figure for figure in figures if figure.seat == seat.id]
        is_online = seat.id in online or seat.id == GM
        seats.append(
            {"id": seat.id, "name": say(seat.label), "online": is_online, "figures": say(played)}
        )
    return {"seats": seats, "join_code": table.join_code, "locked": table.locked}


def newcomers(table: TableState, gm: Actor) -> dict[str, object]:
    """The context of regions/newcomers.html: who has no figure, and which they could be given."""
    figures = table.encounter.fight.figures.values() if table.encounter else ()
    playing = {GM, *(figure.seat for figure in figures)}
    seats = [{"id": seat.id, "name": seat.name} for seat in table.seats if seat.id not in playing]
    return {"seats": seats, "free_heroes": _free_heroes(table, gm) if seats else []}


def _free_heroes(table: TableState, gm: Actor) -> list[dict[str, str]]:
    """The player figures that nobody plays, each with the token that gives it to a seat."""
    if table.encounter is None:
        return []
    figures = table.encounter.fight.figures
    free = []
    for figure in figures.values():
        if figure.player and figure.seat not in table.key_hashes:
            free.append(figure.id)
    if not free:
        return []
    say = voice(gm.language, gm.viewer)
    heroes = []
    for prompt in table.encounter.optional_prompts_by_seat.get(GM, ()):
        if prompt.kind == "give_figure" and prompt.figure in free[:_OFFERED_HEROES]:
            heroes.append({"name": say(figures[prompt.figure]), "token": data.token(table, prompt)})
    return heroes
