"""The GM's list of seats."""

from combat.auth.actors import Actor
from combat.network.addresses import Addresses
from combat.rendering import data
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.basics.figures import GM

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


def seat_requests(table: TableState, online: frozenset[str]) -> list[dict[str, object]]:
    """Who wants a seat back, for partials/seat_requests.html."""
    return [
        {
            "ident": request.ident,
            "name": table.name_of(request.seat),
            "word": request.word,
            "is_online": request.seat in online,
        }
        for request in table.seat_requests
    ]


def arrivals(table: TableState, online: frozenset[str], current: Addresses) -> dict[str, object]:
    """The context of regions/arrivals.html: what stands between the players and the table."""
    return {
        "requests": seat_requests(table, online),
        "tunnel_is_down": current.tunnel_is_down,
        # While the tunnel is down, the local network is no new address for those far away.
        "address": "" if current.tunnel_is_down else current.for_players,
        "shows_invitation": table.rows.table.shows_invitation,
        "has_players": bool(table.players),
    }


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
    for prompt in table.encounter.prompts():
        if prompt.kind == "give_figure" and prompt.figure in free[:_OFFERED_HEROES]:
            heroes.append({"name": say(figures[prompt.figure]), "token": data.token(table, prompt)})
    return heroes
