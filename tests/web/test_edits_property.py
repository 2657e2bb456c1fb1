"""Two people edit one hero through any forms, in any order, and any request may come again.

No value is lost or doubled unless someone is told.
"""

import copy
import itertools
import random

import pytest

from combat.models import Entry, Table
from tests.web.browser import Browser
from tests.web.forms import OpenForm

ON_THE_SHEET = ["defence", "hit_points", "stat_block"]
OF_THE_ABILITY = ["words", "uses"]


class Evening:
    def __init__(self, group, seed):
        self.group, self.random = group, random.Random(seed)
        self.browsers = {"gm": Browser(group.gm), "anna": Browser(group.anna)}
        self.fresh_numbers = itertools.count(1)
        self.browsers["anna"].submit("party/initiative/new", {"value.name": "Mira"})
        self.ident = Entry.objects.get().ident
        self.browsers["anna"].submit(f"abilities/initiative/{self.ident}", {"value.name": "Spark"})
        group.gm.start("initiative")
        group.gm.answer("add_figures", name="Rat")
        group.gm.answer("begin")
        self.figure = group.gm.figure("Mira")["id"]
        self.abilities = 1
        self.open = []
        """Each form, with the values as they were when it was loaded."""
        self.sent = []
        self.clashes = 0

    def values(self):
        stored = Entry.objects.get().blueprint
        assert len(stored["abilities"]) == self.abilities
        values = {name: stored["sheet"][name] for name in ON_THE_SHEET}
        values |= {name: stored["abilities"][0][name] for name in OF_THE_ABILITY}
        return {name: str(value) for name, value in values.items()}

    def open_a_form(self):
        who = self.random.choice(["gm", "anna"])
        kind = "edit_figure" if who == "gm" else "edit_own_figure"
        path, names = self.random.choice(
            [
                (f"party/initiative/{self.ident}", ON_THE_SHEET),
                (f"tools/{kind}?figure={self.figure}", ON_THE_SHEET),
                (f"abilities/initiative/{self.ident}?name=Spark", OF_THE_ABILITY),
            ]
        )
        form = OpenForm(self.browsers[who], path)
        for name in self.random.sample(names, self.random.randint(1, 2)):
            form.type(**{name: next(self.fresh_numbers)})
        self.open.append((form, self.values()))

    def save_a_form(self):
        if not self.open:
            return
        form, loaded = self.open.pop(self.random.randrange(len(self.open)))
        typed = {name.removeprefix("value."): value for name, value in form.typed.items()}
        before = self.values()
        reply = form.send()
        clashes = any(before[name] != loaded[name] for name in typed)
        if reply.status_code == 204:
            assert not clashes, "overwritten, and nobody was told"
            assert self.values() == before | typed
            self.sent.append(copy.copy(form))
            return
        assert reply.status_code == 409
        # A prompt also ends when the same seat has answered it in another tab.
        assert clashes or "token" in form.values
        assert self.values() == before
        self.clashes += clashes
        form.reload()
        self.open.append((form, before))

    def add_an_ability(self):
        if self.abilities < 8:
            form = OpenForm(self.browsers["anna"], f"abilities/initiative/{self.ident}")
            form.type(name=f"Trick {self.abilities}").save()
            self.abilities += 1
            self.sent.append(form)

    def send_again(self):
        if self.sent:
            before = self.values(), Table.objects.get().version
            self.random.choice(self.sent).save()
            assert (self.values(), Table.objects.get().version) == before

    def leave_something_to_redo(self):
        self.group.gm.answer("add_figures", name="Bat")
        assert self.group.gm.undo().status == 200

    def redo(self):
        before = self.values()
        self.group.gm.redo()
        assert self.values() == before


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_no_value_is_lost_or_doubled_unless_someone_is_told(group, seed):
    evening = Evening(group, seed)
    actions = {
        evening.open_a_form: 6,
        evening.save_a_form: 7,
        evening.send_again: 3,
        evening.add_an_ability: 1,
        evening.leave_something_to_redo: 1,
        evening.redo: 1,
    }
    for action in evening.random.choices(list(actions), actions.values(), k=80):
        action()
        on_the_board = group.anna.figure("Mira")["sheet"]
        assert all(str(on_the_board[name]) == evening.values()[name] for name in ON_THE_SHEET)
    assert evening.clashes
    assert evening.sent
