"""Table talk for one seat: the JSON, and the contexts of its region and its dialog."""

from combat.auth.actors import SCREEN, Actor
from combat.selectors.state import TableState
from combat.selectors.talk import Favourite, Line, Talk
from combat.site.languages import voice
from rules.engine.fight import FightSeat

PLAIN_DICE = ("1d6", "2d6", "1d20", "1d100")
"""They stand in for a seat's favourites until it has some."""

_LINES_ON_PAGE = 3
_LINES_ON_SHARED_SCREEN = 5


def message_json(line: Line, language: str) -> dict[str, object]:
    roll = None
    if line.roll:
        roll = {"formula": line.roll.formula, "total": line.roll.total, "faces": line.roll.faces}
    return {
        "id": line.ident,
        "at": line.sent_at.isoformat(timespec="seconds"),
        "seat": line.seat,
        "name": voice(language)(FightSeat(line.seat, line.name).label),
        "to": line.to or None,
        "text": line.text,
        "roll": roll,
        "picture": line.picture or None,
    }


def messages_json(talk: Talk, actor: Actor) -> list[dict[str, object]]:
    return [message_json(line, actor.language) for line in talk.lines_for(actor.seat)]


def region_context(talk: Talk, actor: Actor) -> dict[str, object]:
    """The context of regions/talk.html."""
    count = _LINES_ON_SHARED_SCREEN if actor.seat == SCREEN else _LINES_ON_PAGE
    favourites = talk.favourites_of(actor.seat) or [Favourite(dice) for dice in PLAIN_DICE]
    return {
        "seat": actor.seat,
        "lines": talk.lines_for(actor.seat)[-count:],
        "favourites": favourites,
    }


def dialog_context(table: TableState, talk: Talk, actor: Actor) -> dict[str, object]:
    """The context of dialogs/talk.html."""
    return {
        "lines": talk.lines_for(actor.seat),
        "favourites": talk.favourites_of(actor.seat),
        "plain_dice": PLAIN_DICE,
        "others": [seat for seat in table.seats if seat.id != actor.seat],
    }
