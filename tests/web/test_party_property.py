"""Whatever a GM does across encounters, a hero is never healed, doubled or brought back unasked."""

import random
from typing import NamedTuple

import pytest

from combat.files import snapshots
from combat.forecast.jobs import snapshot_of
from combat.models import Encounter, Entry, Table
from combat.selectors import tables
from combat.selectors.party import load_party
from rules.engine.mechanics import roster
from rules.registry import ruleset
from tests.web.browser import Browser
from tests.web.test_heroes import forecast_of

ZONES = ruleset("zones")
ACTIONS = {
    "prepare": 3,
    "begin": 5,
    "pause": 1,
    "resume": 6,
    "run_again": 1,
    "delete_encounter": 1,
    "wound": 8,
    "play": 3,
    "end": 1,
    "rest": 2,
    "edit": 3,
    "write_hero": 1,
    "add_hero": 1,
    "pick_again": 1,
    "remove_hero": 1,
    "delete_hero": 1,
    "undo": 6,
    "redo": 3,
    "forecast": 2,
}


class Hero(NamedTuple):
    harm: int
    down: bool


class Campaign:
    def __init__(self, group, seed):
        self.person, self.gm = group.gm, Browser(group.gm)
        self.random = random.Random(seed)
        self.heroes_written = 0
        self.deleted = set()
        self.steps = {}
        """For each encounter and step, the party before and after it."""
        self.write_hero()
        self.write_hero()

    @property
    def encounter(self):
        row = Table.objects.get(discard_at=None)
        return tables.current(row.code, row.version).encounter

    def members(self):
        return list(load_party(Table.objects.get(discard_at=None), ZONES).members.values())

    def party(self):
        heroes = {}
        for member in self.members():
            sheet, health = roster.sheet_and_health(ZONES, member)
            harm = sheet.stamina - health.stamina + member.excess_harm.get("stamina", 0)
            assert member.name not in heroes, "doubled in the party"
            heroes[member.name] = Hero(harm, health.stamina == 0)
        return heroes

    def act(self):
        (action,) = self.random.choices(list(ACTIONS), ACTIONS.values())
        before, encounter = self.party(), self.encounter
        getattr(self, action)()
        after = self.party()
        for name in before.keys() & after.keys():
            if after[name].harm < before[name].harm and not before[name].down:
                self.check_healing(action, encounter, name, before[name], after[name])
            if before[name].down and not after[name].down:
                assert action in ("rest", "undo", "redo"), f"{action} raised {name}"
        same_encounter = encounter and self.encounter and self.encounter.pk == encounter.pk
        has_moved = same_encounter and self.encounter.head != encounter.head
        if has_moved and action not in ("undo", "redo"):
            self.steps[encounter.pk, self.encounter.head] = before, after
        assert not self.deleted & after.keys(), "brought back into the party"
        self.check_table()

    def check_healing(self, action, encounter, name, before, after):
        """Besides a rest, only taking back the very last wound, or repeating a rest, heals."""
        if action == "undo":
            end, start = self.steps[encounter.pk, encounter.last_step.number]
        elif action == "redo":
            start, end = self.steps[encounter.pk, encounter.next_step.number]
        else:
            assert action == "rest", f"{action} healed {name}"
            return
        assert before.harm == start[name].harm
        assert after.harm == end[name].harm or end[name].down

    def check_table(self):
        encounter = self.encounter
        if encounter is None:
            return
        names = [figure.name for figure in self.heroes()]
        assert len(names) == len(set(names)), "doubled in the encounter"
        if encounter.as_they_were:
            return
        if encounter.fight.phase == "setup":
            assert not self.deleted & set(names), "brought back into the encounter"
        members = {member.origin: member for member in self.members()}
        for figure in self.heroes():
            if figure.origin in members:
                truth = roster.sheet_and_health(ZONES, members[figure.origin])
                assert (figure.sheet, figure.health) == truth

    def heroes(self):
        figures = self.encounter.fight.figures.values() if self.encounter else ()
        return [figure for figure in figures if figure.player]

    def any_of(self, items):
        items = list(items)
        return self.random.choice(items) if items else None

    def any_encounter(self, **which):
        return self.any_of(Encounter.objects.filter(table__discard_at=None, **which).order_by("pk"))

    def answer(self, kind, figure=None, /, **values):
        """Answers such a prompt if one is open."""
        encounter = self.encounter
        for prompt in encounter.prompts() if encounter else ():
            if prompt.kind == kind and (figure is None or prompt.figure == figure.id):
                reply = self.person.send({"token": encounter.tokens.token(prompt)}, values)
                assert reply.status == 200, reply
                return

    def new_name(self):
        self.heroes_written += 1
        return f"Hero {chr(ord('A') + self.heroes_written)}"

    def prepare(self):
        without = {"without_party": "on"} if self.random.random() < 0.2 else {}
        self.gm.set_up("zones", **without)
        self.answer("add_figures", name="Rat", stamina=30)

    def begin(self):
        self.answer("begin")

    def pause(self):
        self.gm.submit("encounters/pause")

    def resume(self):
        if row := self.any_encounter():
            heroes = self.random.choice(["now", "now", "now", "then"])
            self.gm.submit(f"encounters/{row.ident}/open", {"heroes": heroes})

    def run_again(self):
        if row := self.any_encounter():
            self.gm.submit(f"encounters/{row.ident}/again")

    def delete_encounter(self):
        if row := self.any_encounter():
            self.gm.submit(f"encounters/{row.ident}/delete")

    def wound(self):
        if hero := self.any_of(self.heroes()):
            self.answer("set_health", hero, stamina=f"-{self.random.randint(1, 5)}")

    def play(self):
        if self.encounter and self.encounter.required_prompts:
            self.answer(self.encounter.required_prompts[0].kind)

    def end(self):
        self.answer("end_fight")

    def rest(self):
        self.answer("rest")

    def edit(self):
        if member := self.any_of(self.members()):
            stamina = self.random.choice(["1", "12", "13", "20"])
            self.gm.submit(f"party/zones/{member.origin}", {"value.stamina": stamina})

    def write_hero(self):
        self.gm.submit("party/zones/new", {"value.name": self.new_name(), "value.stamina": "12"})

    def add_hero(self):
        self.answer("add_figures", name=self.new_name(), player=True, stamina=12)

    def pick_again(self):
        member = self.any_of(self.members())
        if member and self.encounter and self.encounter.fight.phase != "finished":
            self.gm.submit("library/zones/new", {"value.name": member.name, "flag.player": "on"})
            is_there = member.name in [hero.name for hero in self.heroes()]
            pattern = Entry.objects.filter(table__discard_at=None, party=False).latest("pk")
            self.gm.submit("pick", {"item": pattern.ident}, 422 if is_there else 204)

    def remove_hero(self):
        if hero := self.any_of(self.heroes()):
            self.answer("remove_figure", hero)

    def delete_hero(self):
        if member := self.any_of(self.members()):
            self.gm.delete_figure("zones", member.origin)
            self.deleted.add(member.name)

    def undo(self):
        if self.encounter and self.encounter.last_step:
            self.gm.submit("undo", {"version": Table.objects.get(discard_at=None).version})

    def redo(self):
        if self.encounter and self.encounter.next_step:
            self.gm.submit("redo", {"version": Table.objects.get(discard_at=None).version})

    def forecast(self):
        row = self.any_encounter(phase="setup")
        if row is None:
            return
        table = Table.objects.get(discard_at=None)
        if len(tables.load_encounter(tables.current(table.code, 0), row).fight.sides()) < 2:
            return
        forecast = forecast_of(self.gm, row.ident)
        self.gm.submit(f"encounters/{row.ident}/open")
        before = self.party()
        self.begin()
        self.steps[row.pk, self.encounter.head] = before, self.party()
        row.refresh_from_db()
        assert snapshot_of(forecast) == snapshot_of(snapshots.unpack(ZONES, row.opening))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.postgresql
def test_no_hero_is_healed_doubled_or_brought_back_unasked(group, settings, seed):
    settings.ANSWERS_PER_MINUTE = 0
    campaign = Campaign(group, seed)
    for _ in range(120):
        campaign.act()
