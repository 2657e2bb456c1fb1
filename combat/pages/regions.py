"""The parts of a live screen. Each is rendered once for all who see the same, and sent only to
screens that hold an older one."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

from combat.access import SCREEN, Actor
from combat.pages import panel, state
from combat.pages.memory import remembered
from combat.pages.templating import render
from combat.scenes import Scene
from rules.engine.play import ANSWERS_FOR
from rules.registry import RULESETS

_PLAYER_LOG = 6
_OPENING, _DIGEST_LENGTH = '<div data-digest="', 12
_NO_FIGHT = {"phase": None, "clock": None, "order": (), "figures": (), "board": None}


class Region(NamedTuple):
    name: str
    html: str

    @property
    def digest(self) -> str:
        return self.html[len(_OPENING) : len(_OPENING) + _DIGEST_LENGTH]

    def __html__(self) -> str:
        return self.html


def regions(scene: Scene, actor: Actor, online: frozenset[str]) -> list[Region]:
    gm, language = actor.is_gm, actor.language
    painter = _Painter(scene, gm, language)
    made = [*scene.once(("shared", gm, language), painter.shared)]
    if actor.seat != SCREEN:
        made += scene.once(("own", actor.seat, language), lambda: painter.own(actor))
    if gm:
        made.append(painter.draw("seats", **panel.seating(scene, actor, online)))
    return made


class Feed:
    """Knows which regions one screen holds."""

    def __init__(self, actor: Actor, held: Iterable[str] = ()) -> None:
        self._actor = actor
        self._held = set(held)

    @classmethod
    def asked_for(cls, actor: Actor, query: Mapping[str, Any]) -> "Feed":
        """`have` lists the digests on the page. With `screen`, any seat gets the public view."""
        watching = actor._replace(seat=SCREEN) if "screen" in query else actor
        return cls(watching, query.get("have", "").split(".")[:20])

    def frame(self, scene: Scene, online: frozenset[str]) -> str:
        current = regions(scene, self._actor, online)
        frame = "".join(region.html for region in current if region.digest not in self._held)
        self._held = {region.digest for region in current}
        return frame


def board_facts(fight: Mapping[str, Any]) -> dict[str, object]:
    """What regions/board.html, and through it a rule set's own template, draws."""
    figures = {figure["id"]: figure for figure in fight["figures"]}
    return {"ruleset": fight["ruleset"], "board": fight["board"], "figures": figures}


def board_html(fight: Mapping[str, Any], gm: bool, language: str = "en") -> str:
    return render("regions/board.html", language, gm=gm, **board_facts(fight))


class _Painter:
    """Draws a scene for one role and language. A template gets only the facts that it shows, so
    a region whose facts are unchanged is not rendered again."""

    def __init__(self, scene: Scene, gm: bool, language: str) -> None:
        self._scene, self._gm, self._language = scene, gm, language
        stage = scene.stage
        self._fight: Mapping[str, Any] = state.fight(scene, gm, language) if stage else _NO_FIGHT
        self._log = state.log(scene, gm, language) if stage else ()
        self._common = {
            "gm": gm,
            "here": f"/t/{scene.code}",
            "ident": stage and stage.ident,
            "ruleset": stage.rules.key if stage else next(iter(RULESETS)),
            "phase": self._fight["phase"],
        }

    def draw(self, name: str, /, **facts: object) -> Region:
        return Region(name, remembered(_drawn, name, self._language, self._common | facts))

    def shared(self) -> list[Region]:
        scene, fight, gm = self._scene, self._fight, self._gm
        name = scene.stage.name if scene.stage and gm else None
        newest_first = self._log[::-1]
        results = [line for line in self._log if line.kind != ANSWERS_FOR.kind]
        made = [
            self._version(),
            self.draw("strip", encounter=name, clock=fight["clock"], order=fight["order"]),
            self.draw("summary", fight=fight if fight["phase"] == "finished" else None),
            self._board(),
            self.draw("figures", figures=fight["figures"]),
            self.draw("log", lines=newest_first if gm else newest_first[:_PLAYER_LOG]),
        ]
        # On a phone the log is out of sight below the board, so its last lines sit by the prompt.
        return made if gm else [*made, self.draw("latest", lines=results[-2:])]

    def own(self, actor: Actor) -> list[Region]:
        scene = self._scene
        made = [
            self.draw("panel", **panel.asked(scene, actor)),
            self.draw("steps", **panel.steps(scene, actor)),
            self.draw("tools", tools=panel.tools(scene, actor)),
        ]
        if not self._gm:
            mine = [figure for figure in self._fight["figures"] if figure["seat"] == actor.seat]
            made.append(self.draw("mine", figures=mine, standing=panel.standing(scene, actor)))
        return made

    def _board(self) -> Region:
        if self._fight["board"] is not None:
            return self.draw("board", **board_facts(self._fight))
        facts = self._common | {"trouble": self._scene.trouble, "rulesets": RULESETS}
        idle = render("partials/idle.html", self._language, **facts)
        return Region("board", _framed("board", idle))

    def _version(self) -> Region:
        field = f'<input type="hidden" name="version" value="{self._scene.version}">'
        return Region("version", _framed("version", field))


def _drawn(name: str, language: str, facts: Mapping[str, object]) -> str:
    return _framed(name, render(f"regions/{name}.html", language, **facts))


def _framed(name: str, inner: str) -> str:
    digest = blake2b(f"{name}{inner}".encode(), digest_size=_DIGEST_LENGTH // 2).hexdigest()
    return f'{_OPENING}{digest}" id="{name}">{inner}</div>'
