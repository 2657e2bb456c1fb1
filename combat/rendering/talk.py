"""Table talk for one seat: the JSON, and the contexts of its region and its dialog."""

from combat.auth.actors import SCREEN, Actor
from combat.selectors.state import TableState
from combat.selectors.talk import EVERYONE, Favourite, Line, Talk, whisperer_to
from combat.site.languages import voice
from rules.engine.fight import FightSeat

PLAIN_DICE = ("1d6", "2d6", "1d20", "1d100")
"""They stand in for a seat's favourites until it has some."""

_LINES_ON_PAGE = 3
_LINES_ON_SHARED_SCREEN = 5
_LONG_LINE = 80
"""The characters that fit beside the shared screen's caption."""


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


def region_context(table: TableState, talk: Talk, actor: Actor) -> dict[str, object]:
    """The context of regions/talk.html."""
    count = _LINES_ON_SHARED_SCREEN if actor.seat == SCREEN else _LINES_ON_PAGE
    lines = talk.lines_for(actor.seat)[-count:]
    plain_dice = [Favourite(dice, to=readers_of_dice(table, actor)) for dice in PLAIN_DICE]
    return {
        "seat": actor.seat,
        "lines": lines,
        "newest_is_long": bool(lines) and _is_long(lines[-1]),
        "favourites": talk.favourites_of(actor.seat) or plain_dice,
    }


def readers_of_dice(table: TableState, actor: Actor) -> str:
    """A GM who keeps the dice of a fight secret rolls in secret here too."""
    if actor.is_gm and table.encounter and table.encounter.fight.options.secret_rolls:
        return actor.seat
    return EVERYONE


def _is_long(line: Line) -> bool:
    length = len(line.name) + len(line.text)
    if line.roll:
        length += len(f"{line.roll.formula} = {line.roll.total} {line.roll.faces}")
    return length > (_LONG_LINE // 3 if line.picture else _LONG_LINE)


def dialog_context(
    table: TableState, talk: Talk, actor: Actor, to: str | None
) -> dict[str, object]:
    """The context of dialogs/talk.html. Without a `to`, a whisper is answered in a whisper."""
    lines = talk.lines_for(actor.seat)
    if to is None:
        to = whisperer_to(actor.seat, lines)
    names = {line.seat: line.name for line in lines}
    return {
        "to": to,
        "to_is_gone": to != EVERYONE and to not in table.key_hashes,
        "to_name": names.get(to, ""),
        "lines": lines,
        "favourites": talk.favourites_of(actor.seat),
        "plain_dice": PLAIN_DICE,
        "others": [seat for seat in table.seats if seat.id != actor.seat],
    }
