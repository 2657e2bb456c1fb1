"""A fight whose order is known: each figure is added with its result."""

import pytest

from rules.basics.figures import GM, GM_VIEWER
from rules.initiative.ruleset import INITIATIVE
from rules.testing.table import ANNA, BEN, Table

ORDERINGS = {
    "plain": {},
    "lowest first": {"lowest_first": True},
    "each round": {"roll_each_round": True},
    "sides": {"turns": "sides"},
    "picked": {"turns": "picked"},
    "sides each round": {"turns": "sides", "roll_each_round": True, "kinds_together": True},
    "picked each round": {"turns": "picked", "roll_each_round": True},
}
each_ordering = pytest.mark.parametrize("options", ORDERINGS.values(), ids=ORDERINGS)

_SEATS = {"Ada": ANNA, "Bo": BEN}


class Scene(Table):
    """`Scene(Ada=20, Orc=15)`. Ada and Bo are Anna's and Ben's heroes, and all others foes."""

    def __init__(self, options=None, hidden=(), begin=True, **results):
        super().__init__(INITIATIVE, **options or {})
        for name, result in results.items():
            self.enter(name, result, hidden=name in hidden)
        if begin:
            self.answer("begin")

    def enter(self, name, result=None, *, hidden=False, count=1, **sheet):
        entry = {"result": "" if result is None else str(result)}
        who = {"side": "Heroes", "seat": _SEATS[name]} if name in _SEATS else {"side": "Foes"}
        self.add(name, entry=entry, sheet=sheet, hidden=hidden, count=count, **who)

    def names(self, ids):
        return [self.fight.figures[one].label(GM_VIEWER) for one in ids]

    def order(self, seat=GM):
        return self.names(row["figure"] for row in self.view(seat)["board"]["rows"])

    def up(self):
        return self.names(one.figure for one in self.required() if one.kind == "end_turn")

    def seems_up(self, seat=ANNA):
        rows = self.view(seat)["board"]["rows"]
        return self.names(row["figure"] for row in rows if row["turn"] == "active")

    def turns(self, count):
        """End so many, and return whose they were, with a | where a round ends."""
        had = []
        for _ in range(count):
            clock = self.fight.clock
            had.append(self.up()[0])
            self.answer("end_turn")
            had += "|" * (self.fight.clock - clock)
        return " ".join(had)

    def adjust(self, amount, *names):
        self.answer("adjust", figures=[self.id(name) for name in names], amount=amount)

    def drag(self, name, place):
        self.answer("place_figures", figures=[self.id(name)], place=self.id(place))

    def hit_points(self, name):
        return self.figure(name).health.hit_points

    def conditions(self, name):
        return [condition.text for condition in self.figure(name).conditions]

    def required_kinds(self):
        return [(prompt.kind, prompt.seat) for prompt in self.required()]
