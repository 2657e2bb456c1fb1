"""The regions of a live screen. Each is rendered once for all who see the same."""

from functools import cached_property
from zlib import crc32

from django.conf import settings
from django.template.loader import render_to_string

from combat.auth.actors import SCREEN, Actor
from combat.network import addresses
from combat.rendering import board, coach, data, details, ending, gauge, log, panel
from combat.rendering.cache import caching, root_part
from combat.rendering.data import Data
from combat.rendering.filters import View
from combat.rendering.parts import Part, new_part
from combat.rendering.plans import plans
from combat.rendering.seats import arrivals, newcomers, seat_list
from combat.rendering.talk import region_context
from combat.selectors import table_names
from combat.selectors.encounters import worded_name
from combat.selectors.state import TableState
from combat.selectors.talk import Talk
from rules.engine.tools.pictures import is_map_offered

_LOG_ENTRIES = 24
_PLAYER_LOG_ENTRIES = 8
_NO_FIGHT: Data = {"phase": None, "clock": None, "order": (), "figures": (), "board": None}


def regions(table: TableState, talk: Talk, actor: Actor, online: frozenset[str]) -> list[Part]:
    if settings.DEBUG:
        # A template may have been edited since this version was last rendered.
        table.clear_memo()
    renderer = _Renderer(table, actor)
    # Invitations follow the server's addresses, which change without a new version.
    audience = (actor.is_gm, actor.shown_code, actor.language, renderer.addresses)
    with caching(actor.language):
        shown = list(table.keep(("everywhere", *audience), renderer.everywhere))
        if actor.seat == SCREEN:
            shown += table.keep(("television", *audience), renderer.television)
        else:
            shown += table.keep(("lists", *audience), renderer.lists)
            shown += table.keep(("personal", actor.seat, actor.language), renderer.personal)
        # Talk and who is online change without a new version, so these are not kept.
        shown.append(renderer.render("talk", **region_context(table, talk, actor)))
        if actor.is_gm:
            shown.append(renderer.render("seats", **seat_list(table, actor, online)))
            shown.append(renderer.render("arrivals", **arrivals(table, online, renderer.addresses)))
    return shown


def builder_regions(table: TableState, actor: Actor) -> dict[str, Part]:
    """Those that the builder shares with the dashboard."""
    renderer = _Renderer(table, actor)
    with caching(actor.language):
        selection = renderer.render("selection", prompts=panel.board_prompts(table), harms=False)
        return {"board": renderer.board(), "selection": selection}


class _Renderer:
    """Renders a table's regions for one actor, in the active language."""

    def __init__(self, table: TableState, actor: Actor) -> None:
        self._table = table
        self._actor = actor
        self.addresses = addresses.current()
        encounter = table.encounter
        self._common_context = {
            "gm": actor.is_gm,
            "code": actor.shown_code,
            "ident": encounter.ident if encounter else None,
            "ruleset": table.ruleset,
            "phase": encounter.fight.phase if encounter else None,
        }

    @cached_property
    def _fight(self) -> Data:
        return data.current_fight(self._table, self._actor) if self._table.encounter else _NO_FIGHT

    @cached_property
    def _figures(self) -> dict[str, View]:
        return board.current_pieces(self._table, self._actor)

    def render(self, name: str, /, **context: object) -> Part:
        """A template gets only what it shows, so that it is cached until that changes."""
        return root_part(_render_region, name, self._common_context | context)

    def everywhere(self) -> list[Part]:
        """What every kind of screen has. It is the same for all players."""
        table = self._table
        fight = self._fight
        version = f'<input type="hidden" name="version" value="{table.version}">'
        table_name = table_names.worded(table.name, self._actor.language)
        # Only the GM knows what an encounter is called.
        name = None
        if table.encounter and self._actor.is_gm:
            name = worded_name(table.encounter.row, self._actor.language)
        order = board.order_with_faces(fight["order"], self._figures)
        events = log.recent_events(table, self._actor) if fight["phase"] == "running" else []
        return [
            new_part(_wrap("version", version)),
            self.render("styles"),
            self.render("table", name=table_name, invitation=self._invitation()),
            self.render("strip", encounter=name, clock=fight["clock"], order=order),
            self._summary(),
            self.board(),
            self.render("blows", **log.last_blows(events, self._figures)),
            self.render("handout", picture=table.handout, recap=self._recap()),
        ]

    def television(self) -> list[Part]:
        table = self._table
        is_running = self._fight["phase"] == "running"
        return [
            self.render(
                "result",
                entries=log.caption(table, self._actor, self._figures) if is_running else [],
                waiting_for=panel.waiting_for(table, self._actor) if is_running else "",
            ),
            self.render("invite", invitation=self._invitation()),
        ]

    def lists(self) -> list[Part]:
        limit = _LOG_ENTRIES if self._actor.is_gm else _PLAYER_LOG_ENTRIES
        turns = log.recent_turns(self._table, self._actor, self._figures, limit)
        return [
            self.render("figures", figures=list(self._figures.values())),
            self.render("log", turns=turns),
        ]

    def personal(self) -> list[Part]:
        table = self._table
        actor = self._actor
        notices = panel.party_notices(table, actor)
        encounter = table.encounter
        offers_map = bool(encounter and is_map_offered(encounter.rules, encounter.fight))
        shown = [
            self.render("party", **notices),
            self.render("plans", **plans(table, actor)),
            self.render("panel", **panel.questions(table, actor)),
            self.render("steps", **panel.undo_and_redo(table, actor)),
            self.render("tools", tools=panel.tools(table, actor), offers_map=offers_map),
            self.render("focus", **details.in_focus(table, actor)),
            self.render("coach", tips=coach.tips(table, actor)),
        ]
        if actor.is_gm:
            shown.append(self.render("selection", prompts=panel.board_prompts(table), harms=True))
            shown.append(self.render("newcomers", **newcomers(table, actor)))
            shown.append(self.render("forecast", has_gauge=gauge.is_wanted(table)))
            shown.append(self.render("discord", state=table.rows.table.discord))
            return shown
        mine = [figure for figure in self._figures.values() if figure["seat"] == actor.seat]
        waits = bool(notices["waiting"] or notices["sitting_out"])
        standing = panel.standing_choices(table, actor)
        news = log.own_news(table, actor, self._figures, [figure["id"] for figure in mine])
        healers = panel.healers(table, actor)
        shown.append(
            self.render("mine", figures=mine, standing=standing, healers=healers, waits=waits)
        )
        shown.append(self.render("latest", **news))
        return shown

    def _recap(self) -> Data | None:
        told: dict[str, Data] = self._table.rows.table.recap.get("told", {})
        return told.get(self._actor.language)

    def _invitation(self) -> str:
        """A text that changes whenever an invitation does. Empty if this seat may see none."""
        table = self._table
        is_on_screen = table.rows.table.shows_invitation
        if self._actor.seat == SCREEN and not is_on_screen:
            return ""
        where = crc32(repr(self.addresses).encode())
        return f"{table.join_code}-{table.locked:d}{is_on_screen:d}-{where:x}"

    def _summary(self) -> Part:
        fight = self._fight
        if fight["phase"] != "finished":
            return self.render("summary", is_over=False)
        context = ending.context(self._table, self._actor, fight, self._figures)
        return self.render("summary", **context)

    def board(self) -> Part:
        if self._fight["phase"] == "finished":
            return new_part(_wrap("board", ""))
        if self._fight["board"] is not None:
            context = board.context(self._fight, self._actor.shown_code)
            return self.render("board", **context | {"editable": self._actor.is_gm})
        # A text is no plain data, so this one cannot be cached by its context.
        context = {"load_error": self._table.load_error}
        html = render_to_string("partials/no_board.html", self._common_context | context)
        return new_part(_wrap("board", html))


def _render_region(name: str, context: dict[str, object]) -> str:
    return _wrap(name, render_to_string(f"regions/{name}.html", context).strip())


def _wrap(name: str, contents: str) -> str:
    return f'<div data-region id="{name}">{contents}</div>'
