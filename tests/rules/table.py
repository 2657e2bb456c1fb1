"""A fight played straight through the engine, with a fixed cast and dice that a test controls."""

import random

from msgspec import to_builtins

from rules.basics.figures import GM, GM_VIEWER, Blueprint, Viewer
from rules.engine import play
from rules.engine.editable import revised
from rules.engine.fight import Seat, reseated
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.engine.views import fight_views
from rules.engine.views.voice import Voice

ANNA, BEN = "s1", "s2"
SEATS = (Seat(GM, ""), Seat(ANNA, "Anna"), Seat(BEN, "Ben"))


class Table:
    def __init__(self, rules, example=None, *, seed=0, seats=SEATS, **options):
        self.rules = rules
        self.fight = play.start(
            rules, seats, "salt", revised(rules.options_type(), options), example
        )
        self.events = []
        self.outcome = None
        self.faces = []
        """What the server's dice show next. When it is empty, they are seeded."""
        self.random = random.Random(seed)
        self.dice_rolled = 0

    def die(self, sides):
        self.dice_rolled += 1
        return self.faces.pop(0) if self.faces else self.random.randint(1, sides)

    def add(self, name, side, *, entry=None, sheet=None, **blueprint):
        """Add figures; with a `seat` they are player figures."""
        blueprint.setdefault("player", "seat" in blueprint)
        values = to_builtins(revised(self.rules.sheet_type(), sheet or {}))
        made = Blueprint(name=name, side=side, sheet=values, **blueprint)
        self.amend(lambda draft: roster.add(self.rules, draft, made, entry))

    def amend(self, change):
        self._take(play.amend(self.rules, self.fight, change, self.die))

    def reseat(self, seats):
        self.fight = reseated(self.fight, seats)

    def figure(self, label):
        return next(one for one in self.fight.figures.values() if one.label(GM_VIEWER) == label)

    def id(self, label):
        return self.figure(label).id

    def prompts(self, kind=None, figure=None, seat=None):
        return [
            prompt
            for prompt in play.prompts(self.rules, self.fight)
            if kind in (None, prompt.kind)
            and seat in (None, prompt.seat)
            and (figure is None or prompt.figure == self.id(figure))
        ]

    def required(self):
        return list(play.required(self.rules, self.fight))

    def prompt(self, kind, figure=None, seat=None):
        found = self.prompts(kind, figure, seat)
        assert found, f"no {kind} prompt; waiting for {[one.key for one in self.required()]}"
        return found[0]

    def answer(self, kind, figure=None, /, **values):
        self.send(self.prompt(kind, figure), values)

    def send(self, prompt, values=None, by=None):
        answer = play.Answer(prompt.key, by or prompt.seat, values or {})
        self._take(play.apply(self.rules, self.fight, answer, self.die))

    def play_defaults(self, until=lambda: False, limit=5000):
        for _ in range(limit):
            if self.fight.phase == "finished" or until():
                return
            self.send(self.required()[0])
        raise AssertionError(f"the fight is still running after {limit} answers")

    def view(self, seat=GM):
        viewer = Viewer(seat)
        return Voice(viewer).worded(fight_views.fight_view(self.rules, self.fight, viewer))

    def log(self, seat=GM):
        """Each line that the seat may read, followed by its working in brackets."""
        lines = (fight_views.log_line(event, Voice(Viewer(seat))) for event in self.events)
        return [f"{one.text} [{one.working}]" if one.working else one.text for one in lines if one]

    def kinds(self):
        return [event.line.kind for event in self.events]

    def reload(self):
        self.fight = formats.load(self.rules, formats.dump(self.fight))

    def _take(self, outcome):
        self.outcome = outcome
        self.fight = outcome.fight
        self.events += outcome.events
