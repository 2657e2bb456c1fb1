"""How screens tell a kind of event: what they draw for it, and how it folds with its like."""

from typing import Literal, NamedTuple

from rules.basics.text import Text

__all__ = [
    "ASIDE",
    "FALL",
    "FATE",
    "HEADING",
    "MEMORABLE",
    "NEWS",
    "falling",
    "folding",
    "without_blow",
]

Shown = Literal[
    "plain",
    "aside",
    "heading",
    "cause",
    "move",
    "arrival",
    "attempt",
    "hit",
    "miss",
    "parry",
    "heal",
    "resists",
    "succumbs",
    "fate",
]


class Telling(NamedTuple):
    """`by`, `on` and `amount` name facts of the event: who did it, whom it befell, and how much.

    A `hit`, `miss`, `parry` or `heal` is drawn on the board, as an arrow from `by` to `on`.

    An `aside` is bookkeeping, and a `cause` explains what follows. An `attempt` joins the working
    of the next line with the same two figures. A `fate` is grave news for whoever plays `on`.
    A `heading` says only whose turn begins, so a log with a heading for each turn leaves it out.

    A figure `resists` an ability, or `succumbs` to it. An `arrival` lists its `figures`, or folds.

    With `of_many`, events that differ only in `by` are told as one. Its gaps are the
    event's own, `{figures}` and `{count}`.
    """

    shown: Shown = "plain"
    by: str = "figure"
    on: str = ""
    amount: str = ""
    of_many: Text | None = None
    rolled_by: str | None = None
    """The fact that names whose dice the working shows, if that is not `by`."""
    harmless: bool = False
    """A hit that has no amount because it does no harm, and not because that is a secret."""
    falls: bool = False
    """A fate that takes the figure out of the fight."""
    memorable: bool = False
    """A recap may retell it. Falls, arrivals and the hardest blow count without this."""
    step_name: Text | None = None
    """What Undo calls a step that begins with this event."""


PLAIN = Telling()
ASIDE = Telling("aside")
HEADING = Telling("heading")
FATE = Telling("fate", on="figure")
FALL = FATE._replace(falls=True)
NEWS = Telling(on="figure")
"""It befell the figure, but is not grave."""
MEMORABLE = Telling(memorable=True)


def folding(of_many: Text, shown: Shown = "plain") -> Telling:
    return Telling(shown, of_many=of_many)


def falling(of_many: Text) -> Telling:
    return FALL._replace(of_many=of_many)


def without_blow(amount: str, of_many: Text | None = None, shown: Shown = "hit") -> Telling:
    """Harm or healing that befalls a figure without a blow. Its dice are not that figure's."""
    return Telling(shown, "figure", "figure", amount, of_many, rolled_by="")


_ARRIVAL = Telling("arrival")

OF_THE_ENGINE = {
    "harm.taken": without_blow("amount", Text("{figures} take {amount} damage.")),
    "harm.healed": without_blow("amount", Text("{figures} are healed by {amount}."), "heal"),
    "harm.taken_unseen": without_blow("", Text("{figures} are harmed.")),
    "harm.healed_unseen": without_blow("", Text("{figures} are healed."), "heal"),
    "condition.begins": Telling(
        on="figure", of_many=Text("{figures} gain a condition: {condition}.")
    ),
    "condition.ends": Telling(
        on="figure", of_many=Text("{figures} lose a condition: {condition}.")
    ),
    "condition.stops": folding(Text("{figures} cannot act: {condition}.")),
    "condition.does_nothing": folding(Text("{figures} do nothing.")),
    "condition.shaken_off": Telling(
        on="figure", of_many=Text("{figures} shake off a condition: {condition}.")
    ),
    "condition.not_shaken_off": folding(Text("{figures} fail to shake off: {condition}.")),
    "ability.used": Telling("cause"),
    "ability.used_on": Telling("cause"),
    "ability.resisted": Telling(
        "resists", on="figure", of_many=Text("{figures} withstand {ability}.")
    ),
    "ability.not_resisted": folding(Text("{figures} do not withstand {ability}."), "succumbs"),
    "figures.added": _ARRIVAL,
    "reserve.arrives": _ARRIVAL,
    # These two move the party's chance as soon as the GM decides them.
    "reserve.waits": MEMORABLE,
    "reserve.dropped": MEMORABLE,
    "figure.returns": _ARRIVAL,
    "ally.summoned": _ARRIVAL,
    "figure.appears": folding(Text("{figures} appear."), "arrival"),
    "figure.vanishes": folding(Text("{figures} are no longer in sight.")),
    "figure.hides": folding(Text("{figures} hide.")),
    "figure.rests": folding(Text("{figures} rest.")),
    "play_on.begins": Telling(step_name=Text("Play on")),
    "danger.tuned": Telling(step_name=Text("The tuner's proposal")),
    "figure.from_party": ASIDE,
    "seat.answered_for": ASIDE,
    # What the GM prepares while a fight runs must not push its last result off the screens.
    "fight.settings": ASIDE,
    "figure.edited": ASIDE,
    "figure.abilities_edited": ASIDE,
    "notes.edited": ASIDE,
    "picture.portrait_set": ASIDE,
    "picture.portrait_removed": ASIDE,
    "picture.map_set": ASIDE,
    "picture.map_removed": ASIDE,
}
