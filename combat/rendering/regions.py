"""The regions of a live screen: those of its audience's frame, and the few that are its seat's.

Each is the macro in its file of `templates/regions/`. It gets only what it shows, so that its HTML
is cached until that changes.
"""

from zlib import crc32

from django.template.loader import render_to_string

from combat.auth.actors import Actor
from combat.network import addresses
from combat.rendering import board, coach, details, ending, gauge, log, news, panel, seats
from combat.rendering.cache import caching, root_part
from combat.rendering.data import Data
from combat.rendering.frame import Frame
from combat.rendering.latest import latest
from combat.rendering.mine import played_figures
from combat.rendering.parts import Part, new_part
from combat.rendering.plans import plans
from combat.rendering.talk import region_context
from combat.rendering.templating import render_region
from combat.selectors import table_names
from combat.selectors.encounters import worded_name
from combat.selectors.talk import Talk
from rules.engine.tools.pictures import is_map_offered

_GM_LOG_ENTRIES = 24
_PLAYER_LOG_ENTRIES = 8


def regions(frame: Frame, actor: Actor, talk: Talk, online: frozenset[str]) -> list[Part]:
    with caching(frame.language):
        if not frame.regions:
            frame.regions = _of_the_audience(frame)
        shown = [
            *frame.regions,
            _region("talk", frame.code, **region_context(frame.table, talk, actor)),
        ]
        if not frame.is_shared_screen:
            shown += _of_a_seat(frame, actor)
        if frame.is_gm:
            shown += _of_the_gm(frame, actor, online)
    return shown


def builder_regions(frame: Frame) -> dict[str, Part]:
    """Those that the builder shares with the dashboard."""
    with caching(frame.language):
        return {"board": _board(frame), "selection": _selection(frame, harms=False)}


def _of_the_audience(frame: Frame) -> list[Part]:
    table, fight, encounter = frame.table, frame.fight, frame.table.encounter
    gm, code, phase = frame.is_gm, frame.code, fight["phase"]
    # Only the GM knows what an encounter is called.
    name = worded_name(encounter.row, frame.language) if encounter and gm else None
    order = board.order_with_faces(fight["order"], frame.pieces)
    recap: Data | None = table.rows.table.recap.get("told", {}).get(frame.language)
    invitation = _invitation(frame)
    shown = [
        _wrapped("version", f'<input type="hidden" name="version" value="{table.version}">'),
        _region("styles", phase, table.ruleset),
        _region("table", table_names.worded(table.name, frame.language), invitation),
        _region("strip", gm, phase, name, fight["clock"], order),
        _summary(frame),
        _board(frame),
        _region("blows", **news.last_blows(frame)),
        _region("handout", gm, code, table.handout, recap),
    ]
    if frame.is_shared_screen:
        waiting_for = panel.waiting_for(frame) if phase == "running" else ""
        shown.append(_region("result", news.caption(frame), waiting_for))
        shown.append(_region("invite", code, invitation))
        return shown
    turns = log.recent_turns(frame, _GM_LOG_ENTRIES if gm else _PLAYER_LOG_ENTRIES)
    shown.append(_region("figures", list(frame.pieces.values())))
    shown.append(_region("log", code, _ident(frame), table.ruleset, turns))
    if not gm:
        # Each page picks what is marked `data-for` its seat.
        shown.append(_region("mine", code, table.ruleset, played_figures(frame)))
        shown.append(_region("latest", latest(frame)))
    return shown


def _of_a_seat(frame: Frame, actor: Actor) -> list[Part]:
    table, encounter = frame.table, frame.table.encounter
    gm, code, ident, phase = frame.is_gm, frame.code, _ident(frame), frame.fight["phase"]
    offers_map = bool(gm and encounter and is_map_offered(encounter.rules, encounter.fight))
    return [
        _region("party", gm, code, ident, table.ruleset, **panel.party_notices(frame, actor)),
        _region("plans", code, phase, **plans(frame, actor)),
        _region("panel", gm, code, ident, table.ruleset, phase, **panel.questions(frame, actor)),
        _region("steps", code, **panel.undo_and_redo(table, actor)),
        _region("tools", gm, code, ident, phase, panel.tools(frame, actor), offers_map),
        _region("focus", gm, code, ident, table.ruleset, **details.in_focus(frame, actor)),
        _region("coach", coach.tips(frame, actor)),
    ]


def _of_the_gm(frame: Frame, actor: Actor, online: frozenset[str]) -> list[Part]:
    table, code = frame.table, frame.code
    return [
        _selection(frame, harms=True),
        _region("newcomers", code, frame.fight["phase"], **seats.newcomers(table, actor)),
        _region("forecast", gauge.is_wanted(table)),
        _region("discord", code, table.rows.table.discord),
        _region("seats", code, **seats.seat_list(table, actor, online)),
        _region("arrivals", code, **seats.arrivals(table, online, addresses.current())),
    ]


def _ident(frame: Frame) -> str | None:
    return frame.table.encounter.ident if frame.table.encounter else None


def _invitation(frame: Frame) -> str:
    """A text that changes whenever an invitation does. Empty if this audience may see none."""
    table = frame.table
    is_on_screen = table.rows.table.shows_invitation
    if frame.is_shared_screen and not is_on_screen:
        return ""
    where = crc32(repr(addresses.current()).encode())
    return f"{table.join_code}-{table.locked:d}{is_on_screen:d}-{where:x}"


def _selection(frame: Frame, *, harms: bool) -> Part:
    return _region("selection", frame.code, panel.board_prompts(frame), harms)


def _summary(frame: Frame) -> Part:
    if frame.fight["phase"] != "finished":
        return _wrapped("summary", "")
    return _region("summary", frame.is_gm, frame.code, _ident(frame), **ending.context(frame))


def _board(frame: Frame) -> Part:
    fight = frame.fight
    if fight["phase"] == "finished":
        return _wrapped("board", "")
    if fight["board"] is not None:
        drawn = board.context(fight, frame.pieces, frame.is_gm, editable=frame.is_gm)
        return _region("board", frame.code, **drawn)
    # A text is no plain data, so this one cannot be cached by its context.
    context = {"gm": frame.is_gm, "code": frame.code, "load_error": frame.table.load_error}
    return _wrapped("board", render_to_string("partials/no_board.html", context))


def _region(name: str, /, *args: object, **kwargs: object) -> Part:
    return root_part(_rendered, name, *args, **kwargs)


def _rendered(name: str, /, *args: object, **kwargs: object) -> str:
    return _element(name, render_region(name, *args, **kwargs).strip())


def _wrapped(name: str, contents: str) -> Part:
    return new_part(_element(name, contents))


def _element(name: str, contents: str) -> str:
    return f'<div data-region id="{name}">{contents}</div>'
