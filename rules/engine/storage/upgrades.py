"""How a rule set changes the shape of what has been stored for it.

Snapshots, saved figures and house rules all note their rule set's revision: how many of its
`upgrades` they have had. `formats` applies the others whenever one of them is read.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Change = Callable[[Json], Json]


def unchanged(stored: Json) -> Json:
    return stored


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """Each part takes stored JSON of the revision before, and returns it for this one.

    Any key may be missing: house rules hold only the options that a GM has changed.
    """

    sheet: Change = unchanged
    health: Change = unchanged
    options: Change = unchanged
    fight: Change = unchanged
    """The whole snapshot, after the three above. It is the place for the rule set's state, and
    for giving a new option the value that older fights were played with."""

    def of_figure(self, stored: Json) -> Json:
        figure = {**stored, "sheet": self.sheet(dict(stored["sheet"]))}
        # A figure of the library is unhurt, and has no health.
        if stored.get("health") is not None:
            figure["health"] = self.health(dict(stored["health"]))
        return figure

    def of_snapshot(self, stored: Json) -> Json:
        figures = {key: self.of_figure(figure) for key, figure in stored.get("figures", {}).items()}
        options = self.options(dict(stored["options"]))
        reserves = []
        for reserve in stored.get("reserves", ()):
            reserves.append({**reserve, "blueprint": self.of_figure(reserve["blueprint"])})
        return self.fight({**stored, "figures": figures, "reserves": reserves, "options": options})
