"""What the number of groups means to the seat that is asked for a formation check."""

from collections.abc import Iterable

from rules.basics.figures import AnyFigure
from rules.basics.text import Text


def what_is_better(seat: str | None, lone: AnyFigure, many: Iterable[AnyFigure]) -> Text:
    if all(one.mover != seat for one in many):
        return Text("Fewer groups are better for you.")
    if lone.mover != seat:
        return Text("More groups are better for you.")
    return Text("Fewer groups are better for {figure}.", figure=lone)
