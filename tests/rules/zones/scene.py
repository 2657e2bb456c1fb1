"""A zone fight with Anna's Ada and Ben's Bo against whatever a test adds."""

import pytest

from rules.basics.figures import GM, Viewer
from rules.basics.text import Refusal
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.testing.table import ANNA, BEN, Table
from rules.zones.ruleset import ZONES


class Scene(Table):
    """The zones lie in a row: Yard - Hall - Cellar - Crypt. Everyone starts in the Yard."""

    def __init__(self, *, ada=None, bo=None, **options):
        super().__init__(ZONES, **{"morale_rolls": "never"} | options)
        self.answer("edit_zone", name="Yard")
        for name in ("Hall", "Cellar", "Crypt"):
            self.answer("add_zone", name=name)
        self.add("Ada", "Heroes", seat=ANNA, sheet={"stamina": 20} | (ada or {}))
        self.add("Bo", "Heroes", seat=BEN, sheet={"stamina": 20} | (bo or {}))

    def foe(self, name="Orc", at="Yard", count=1, hidden=False, side="Foes", **sheet):
        entry, sheet = {"zone": self.zone(at)}, {"stamina": 20} | sheet
        self.add(name, side, entry=entry, sheet=sheet, count=count, hidden=hidden)
        return self

    def begin(self, first=ANNA):
        self.answer("begin", first=first)
        return self

    def zone(self, name):
        return next(zone.id for zone in self.fight.state.zones if zone.name == name)

    def where(self, label):
        zone = self.stance(label).zone
        return next(one.name for one in self.fight.state.zones if one.id == zone)

    def stance(self, label):
        return self.fight.state.stances[self.id(label)]

    def health(self, label):
        return self.figure(label).health

    def value(self, action, aim=None, weapon=0):
        zones = {zone.name: zone.id for zone in self.fight.state.zones}
        parts = [action, aim and (zones.get(aim) or self.id(aim)), weapon and str(weapon)]
        return ":".join(filter(None, parts))

    def act(self, label, action, aim=None, weapon=0, **values):
        self.answer("action", label, action=self.value(action, aim, weapon), **values)

    def refused(self, label, action, aim=None, weapon=0):
        """The rule that forbids an action, which must not be on offer either."""
        assert self.value(action, aim, weapon) not in self.offered(label)
        with pytest.raises(Refusal) as refusal:
            self.act(label, action, aim, weapon)
        return refusal.value.rule

    def shown(self, prompt):
        return prompt_view(prompt, "", Voice(Viewer(prompt.seat)))

    def offered(self, label):
        """Each offered action's detail, by its value."""
        choices = self.shown(self.prompt("action", label))["fields"][0]["choices"]
        return {choice["value"]: choice["detail"] for choice in choices}

    def default(self, label):
        return self.prompt("action", label).fields()[0].default

    def mark(self, label, **situation):
        self.answer("situation", label, **situation)

    def marks(self, label, seat=GM):
        return next(one for one in self.view(seat)["figures"] if one["name"] == label)["marks"]

    def waiting(self):
        return [prompt.kind for prompt in self.required()]

    def actors(self):
        return [self.fight.figures[one.figure].label(Viewer(GM)) for one in self.prompts("action")]

    def idle(self, until=None):
        """Everyone does nothing, up to this figure's action or else to the end of the round."""
        clock = self.fight.clock
        while (actors := self.actors()) and until not in actors:
            if until is None and self.fight.clock > clock:
                return
            assert self.fight.clock < clock + 3, f"{until} never gets to act"
            bound = "flee" in self.default(actors[0]) or "break" in self.default(actors[0])
            self.answer("action", actors[0], **{} if bound else {"action": "wait"})

    def told(self, words, seat=GM):
        return [line for line in self.log(seat) if words in line]

    def strip(self, seat=GM):
        return {slot["label"]: slot["state"] for slot in self.view(seat)["order"]}
