"""The end of a fight: what has become of whom, and what the GM can do next."""

from collections import Counter
from collections.abc import Sequence

from combat.rendering.data import Data
from combat.rendering.filters import View, by_kind, by_side
from combat.rendering.frame import Frame
from rules.basics.figures import GM
from rules.engine.views.prompt_views import field_view


def context(frame: Frame) -> Data:
    """For regions/summary.html."""
    encounter, fight, pieces = frame.table.require_encounter(), frame.fight, frame.pieces
    hits = {one["id"]: (one["hits_dealt"], one["hits_taken"]) for one in fight["figures"]}
    sides = []
    for side, members in by_side(list(pieces.values())).items():
        named: list[View] = []
        crowds = []
        for kind in by_kind(members):
            minor = [one for one in kind if _is_minor(one)]
            named += [one for one in kind if not _is_minor(one)]
            if minor:
                crowds.append(_crowd(minor))
        sides.append({"name": side, "named": named, "crowds": crowds})

    fates: dict[str, list[str]] = {}
    for figure in pieces.values():
        if figure["player"] and figure["fate"]:
            fates.setdefault(figure["fate"], []).append(figure["name"])
    return {
        "winner": fight["winner"],
        "has_heroes": any(figure["player"] for figure in pieces.values()),
        "fates": fates,
        "sides": sides,
        "hits": hits,
        "reward": frame.say(encounter.rules.reward(encounter.fight) or ""),
        "rest": _rest_form(frame),
    }


def _is_minor(figure: View) -> bool:
    """One of several that differ only in their numbers."""
    return bool(figure["suffix"]) and not figure["player"] and not figure["boss"]


def _crowd(kind: Sequence[View]) -> Data:
    """`fates` count its figures. None stands for those who are still up."""
    fates = Counter(figure["fate"] for figure in kind)
    return {"first": kind[0], "count": len(kind), "fates": fates.most_common()}


def _rest_form(frame: Frame) -> Data | None:
    """The kinds of rest, each of which is one tap for the whole party."""
    encounter = frame.table.require_encounter()
    if not frame.is_gm or not any(one.player for one in encounter.fight.figures.values()):
        return None
    for prompt in frame.offered_to(GM):
        if prompt.kind == "rest":
            choices = field_view(prompt.form[0], frame.say)["choices"]
            return {"token": encounter.tokens.token(prompt), "choices": choices}
    return None
