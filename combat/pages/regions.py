"""The parts of a live screen. Each is rendered once for all who see the same, and sent only to
screens that hold an older one."""

from collections.abc import Callable, Iterable, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

from markupsafe import Markup

from combat.access import SCREEN, Actor
from combat.languages import voice
from combat.pages import panel, state
from combat.pages.templating import render
from combat.scenes import Scene
from rules.engine.contract import AnyRuleSet
from rules.engine.play import ANSWERS_FOR
from rules.figures import GM
from rules.registry import RULESETS

_PLAYER_LOG = 12
_OFFERED_HEROES = 4


class Region(NamedTuple):
    name: str
    html: Markup
    digest: str


def regions(scene: Scene, actor: Actor, online: frozenset[str]) -> list[Region]:
    gm, language = actor.is_gm, actor.language
    made = [*scene.once(("shared", gm, language), lambda: _shared(scene, gm, language))]
    if actor.seat != SCREEN:
        made += scene.once(("own", actor.seat, language), lambda: _own(scene, actor))
    if gm:
        made.append(scene.once(("seats", online, language), lambda: _seats(scene, actor, online)))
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


def board_html(rules: AnyRuleSet, fight: Mapping[str, Any], gm: bool, language: str) -> Markup:
    if fight["board"] is None:
        return Markup()
    figures = {figure["id"]: figure for figure in fight["figures"]}
    template = f"boards/{rules.key}.html"
    return Markup(render(template, language, board=fight["board"], figures=figures, gm=gm))


def _region(name: str, inner: str) -> Region:
    digest = blake2b(f"{name}{inner}".encode(), digest_size=6).hexdigest()
    html = f'<div id="{name}" data-digest="{digest}" hx-swap-oob="true">{inner}</div>'
    return Region(name, Markup(html), digest)


def _drawer(scene: Scene, gm: bool, language: str) -> Callable[..., Region]:
    stage = scene.stage
    common = {
        "gm": gm,
        "here": f"/t/{scene.code}",
        "ident": stage and stage.ident,
        "fight": stage and state.fight(scene, gm, language),
    }

    def draw(name: str, /, **context: object) -> Region:
        return _region(name, render(f"regions/{name}.html", language, **common, **context))

    return draw


def _shared(scene: Scene, gm: bool, language: str) -> list[Region]:
    draw, stage = _drawer(scene, gm, language), scene.stage
    board, lines = Markup(), []
    if stage:
        board = board_html(stage.rules, state.fight(scene, gm, language), gm, language)
        lines = list(reversed(state.log(scene, gm, language)))
    return [
        _region("version", f'<input type="hidden" name="version" value="{scene.version}">'),
        draw("strip", name=stage.name if stage and gm else None),
        draw("board", board=board, trouble=scene.trouble, rulesets=RULESETS),
        draw("figures"),
        draw("log", lines=lines if gm else lines[:_PLAYER_LOG]),
    ]


def _own(scene: Scene, actor: Actor) -> list[Region]:
    draw, stage = _drawer(scene, actor.is_gm, actor.language), scene.stage
    asked = panel.asked(scene, actor) if stage else {}
    offered = panel.offered(scene, actor) if stage else {}
    own = [draw("panel", **asked), draw("tools", **offered)]
    if not actor.is_gm:
        own.append(scene.once(("latest", actor.language), lambda: _latest(scene, actor)))
        figures = state.fight(scene, False, actor.language)["figures"] if stage else ()
        mine = [figure for figure in figures if figure["seat"] == actor.seat]
        own.append(draw("mine", own=mine, first_ruleset=next(iter(RULESETS))))
    return own


def _latest(scene: Scene, actor: Actor) -> Region:
    """On a phone the log is out of sight below the board, so its last lines sit by the prompt."""
    lines = state.log(scene, False, actor.language) if scene.stage else ()
    results = [line for line in lines if line.kind != ANSWERS_FOR.kind]
    return _drawer(scene, False, actor.language)("latest", lines=results[-2:])


def _seats(scene: Scene, actor: Actor, online: frozenset[str]) -> Region:
    stage, say = scene.stage, voice(actor.language, actor.viewer)
    figures = list(stage.fight.figures.values()) if stage else []
    unseated = [one.id for one in figures if one.player and not one.seat][:_OFFERED_HEROES]
    gifts = (
        [
            {"name": say(stage.fight.figures[one.figure]), "token": state.token(scene, one)}
            for one in stage.prompts
            if one.kind == "give_figure" and one.figure in unseated
        ]
        if stage and unseated
        else []
    )
    seats = [
        {
            "id": seat.id,
            "name": say(seat.label),
            "online": seat.id in online or seat.id == GM,
            "figures": say([one for one in figures if one.seat == seat.id]),
        }
        for seat in scene.seats
    ]
    draw = _drawer(scene, actor.is_gm, actor.language)
    return draw("seats", seats=seats, gifts=gifts, code=scene.join_code, locked=scene.locked)
