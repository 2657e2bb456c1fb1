"""How screens tell a kind of event: what they draw for it, and how it folds with its like."""

from typing import Literal, NamedTuple

from rules.text import Text

Shown = Literal[
    "plain", "aside", "heading", "cause", "move", "attempt", "hit", "miss", "parry", "heal", "fate"
]


class Telling(NamedTuple):
    """`by`, `on` and `amount` name facts of the event: who did it, whom it befell, and how much.

    An `aside` is bookkeeping, and a `cause` explains what follows. An `attempt` joins the working
    of the next line with the same two figures. A `fate` is grave news for whoever plays `on`.
    A `heading` says only whose turn begins, so a log with a heading for each turn leaves it out.

    With `of_many`, events that differ only in `by` are told as one. Its gaps are the
    event's own, `{figures}` and `{count}`.
    """

    shown: Shown = "plain"
    by: str = "figure"
    on: str = ""
    amount: str = ""
    of_many: Text | None = None


PLAIN = Telling()
ASIDE = Telling("aside")
HEADING = Telling("heading")
FATE = Telling("fate", on="figure")
NEWS = Telling(on="figure")
"""It befell the figure, but is not grave."""


def folding(of_many: Text, shown: Shown = "plain") -> Telling:
    return Telling(shown, of_many=of_many)


OF_THE_ENGINE = {
    "harm.taken": Telling(
        "hit", "figure", "figure", "amount", Text("{figures} take {amount} damage.")
    ),
    "harm.healed": Telling("heal", by="", on="figure", amount="amount"),
    "harm.taken_unseen": Telling("hit", by="", on="figure"),
    "harm.healed_unseen": Telling("heal", by="", on="figure"),
    "condition.begins": Telling(on="figure", of_many=Text("{figures} are now {condition}.")),
    "condition.ends": Telling(on="figure", of_many=Text("{figures} are no longer {condition}.")),
    "ability.used": Telling("cause"),
    "ability.used_on": Telling("cause"),
    "ability.resisted": folding(Text("{figures} withstand {ability}.")),
    "ability.not_resisted": folding(Text("{figures} do not withstand {ability}.")),
    "figure.appears": folding(Text("{figures} appear.")),
    "figure.vanishes": folding(Text("{figures} are no longer in sight.")),
    "figure.hides": folding(Text("{figures} hide.")),
    "figure.rests": folding(Text("{figures} rest.")),
    "figure.from_party": ASIDE,
    "seat.answered_for": ASIDE,
}
