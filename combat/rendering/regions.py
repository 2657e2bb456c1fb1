"""The parts of a live screen, each an element with a fixed id and a digest of its contents.

A region is rendered once for all who see the same, and sent only to screens that hold an older one.
"""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string

from combat.auth.actors import SCREEN, Actor
from combat.rendering import data, panel
from combat.rendering.cache import cached, caching
from combat.rendering.data import Data
from combat.rendering.filters import View, brief
from combat.rendering.plans import plans
from combat.rendering.seats import seat_list
from combat.rendering.talk import region_context
from combat.selectors.state import TableState
from combat.selectors.talk import Talk
from rules.engine.play import ANSWERS_FOR
from rules.registry import RULESETS

_PLAYER_LOG_LINES = 6
# Cached whole, these large regions would only push other tables' parts out of the cache.
_NEW_WITH_EVERY_STEP = ("board", "log")
_MAX_DIGESTS = 20
_DIGEST_BYTES = 6
_OPENING_TAG = '<div data-digest="'
_NO_FIGHT: Data = {"phase": None, "clock": None, "order": (), "figures": (), "board": None}


class Region(NamedTuple):
    name: str
    html: str

    @property
    def digest(self) -> str:
        start = len(_OPENING_TAG)
        return self.html[start : start + 2 * _DIGEST_BYTES]

    def __html__(self) -> str:
        """Lets a template write `{{ regions.board }}`."""
        return self.html


class HeldRegions:
    """Knows which regions one screen holds, and so which it lacks."""

    def __init__(self, actor: Actor, digests: Iterable[str] = ()) -> None:
        self._actor = actor
        self._digests = set(digests)

    @classmethod
    def from_query(cls, actor: Actor, query: Mapping[str, object]) -> "HeldRegions":
        """`have` lists the digests on the page. With `screen`, any seat gets the public view."""
        if "screen" in query:
            actor = actor.as_shared_screen()
        return cls(actor, str(query.get("have", "")).split(".")[:_MAX_DIGESTS])

    def update(self, table: TableState, talk: Talk, online: frozenset[str]) -> str:
        """The HTML of the regions that the screen lacks. From now on it counts as holding them."""
        current = regions(table, talk, self._actor, online)
        missing = [region.html for region in current if region.digest not in self._digests]
        self._digests = {region.digest for region in current}
        return "".join(missing)


def regions(table: TableState, talk: Talk, actor: Actor, online: frozenset[str]) -> list[Region]:
    if settings.DEBUG:
        # A template may have been edited since this version was last rendered.
        table.clear_memo()
    renderer = _Renderer(table, actor)
    with caching(actor.language):
        shown = list(table.memoise(("shared", actor.is_gm, actor.language), renderer.shared))
        if actor.seat != SCREEN:
            shown += table.memoise(("personal", actor.seat, actor.language), renderer.personal)
        # Talk and who is online change without a new version, so these are not memoised.
        shown.append(renderer.render("talk", **region_context(talk, actor)))
        if actor.is_gm:
            shown.append(renderer.render("seats", **seat_list(table, actor, online)))
    return shown


def board_context(fight: Data) -> dict[str, object]:
    """What regions/board.html, and through it a rule set's own template, draws."""
    figures = {figure["id"]: figure for figure in fight["figures"]}
    return {"ruleset": fight["ruleset"], "board": fight["board"], "figures": figures}


def board_html(fight: Data, gm: bool) -> str:
    return render_to_string("regions/board.html", {"gm": gm, **board_context(fight)})


class _Renderer:
    """Renders a table's regions for one actor, in the active language."""

    def __init__(self, table: TableState, actor: Actor) -> None:
        self._table = table
        self._actor = actor
        encounter = table.encounter
        self._fight = data.current_fight(table, actor) if encounter else _NO_FIGHT
        self._cards = table.memoise(("cards", actor.is_gm, actor.language), self._list_cards)
        self._common_context = {
            "gm": actor.is_gm,
            "code": table.code,
            "ident": encounter.ident if encounter else None,
            "ruleset": table.ruleset,
            "phase": self._fight["phase"],
        }

    def render(self, name: str, /, **context: object) -> Region:
        """A template gets only what it shows, so that it is cached until that changes."""
        context = self._common_context | context
        if name in _NEW_WITH_EVERY_STEP:
            return Region(name, _render_region(name, context))
        return Region(name, cached(_render_region, name, context))

    def shared(self) -> list[Region]:
        """The regions that are the same for all players, or for all of the GM's screens."""
        encounter = self._table.encounter
        fight = self._fight
        gm = self._actor.is_gm
        log = data.recent_log(self._table, self._actor) if encounter else []
        # Only the GM knows what an encounter is called.
        name = encounter.name if encounter and gm else None
        version = f'<input type="hidden" name="version" value="{self._table.version}">'
        shown = [
            Region("version", _wrap("version", version)),
            self.render("styles"),
            self.render("strip", encounter=name, clock=fight["clock"], order=fight["order"]),
            self.render("summary", fight=fight if fight["phase"] == "finished" else None),
            self._board(),
            self.render("figures", figures=self._cards),
        ]
        if gm:
            shown.append(self.render("log", lines=log[::-1]))
            return shown
        shown.append(self.render("log", lines=log[::-1][:_PLAYER_LOG_LINES]))
        # On a phone the log is out of sight below the board, so its last lines sit by the prompt.
        results = [line for line in log if line.kind != ANSWERS_FOR.kind]
        shown.append(self.render("latest", lines=results[-2:]))
        return shown

    def personal(self) -> list[Region]:
        table = self._table
        actor = self._actor
        notices = panel.party_notices(table, actor)
        shown = [
            self.render("party", **notices),
            self.render("plans", **plans(table, actor)),
            self.render("panel", **panel.questions(table, actor)),
            self.render("steps", **panel.undo_and_redo(table, actor)),
            self.render("tools", tools=panel.tools(table, actor)),
        ]
        if not actor.is_gm:
            mine = [figure for figure in self._cards if figure["seat"] == actor.seat]
            waits = bool(notices["waiting"] or notices["sitting_out"])
            standing = panel.standing_choices(table, actor)
            shown.append(self.render("mine", figures=mine, standing=standing, waits=waits))
        return shown

    def _list_cards(self) -> list[View]:
        return [brief(figure) for figure in self._fight["figures"]]

    def _board(self) -> Region:
        if self._fight["board"] is not None:
            return self.render("board", **board_context(self._fight))
        # Rule sets are no plain data, so this one cannot be cached by its context.
        context = {"load_error": self._table.load_error, "rulesets": RULESETS}
        html = render_to_string("partials/no_board.html", self._common_context | context)
        return Region("board", _wrap("board", html))


def _render_region(name: str, context: dict[str, object]) -> str:
    return _wrap(name, render_to_string(f"regions/{name}.html", context))


def _wrap(name: str, contents: str) -> str:
    digest = blake2b(f"{name}{contents}".encode(), digest_size=_DIGEST_BYTES).hexdigest()
    return f'{_OPENING_TAG}{digest}" id="{name}">{contents}</div>'
