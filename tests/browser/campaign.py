"""A table in the middle of its campaign, made through the pages' own routes."""

import itertools
import re

from tests.system.watching import as_browser

VERDICT_MS = 90_000
"""A forecast's worker gives way to every other process, such as those of other tests."""

HEROES = ("Brandt", "Fenn", "Odo", "Ysolde", "Grimma", "Tilly", "Wulfgar", "Zora")
KINDS = (
    *("Skeleton", "Goblin", "Orc", "Wolf", "Bandit", "Cultist", "Ghoul", "Spider", "Troll"),
    *("Rat", "Knight", "Zombie", "Bear", "Harpy", "Snake", "Demon", "Golem", "Boar", "Bat"),
    "Ghost",
)
SORTS = (
    *("Ash", "Black", "Bog", "Cave", "Dire", "Elder", "Frost", "Grave", "Hill", "Iron", "Mad"),
    *("Pale", "Red", "Tomb", "Young"),
)
# The sheet of a hero, of a boss, and of the n-th figure of the library.
SHEETS = {
    "zones": (
        {"stamina": 9, "armour": 2, "skill": 1, "damage": "1d8"},
        {"stamina": 18, "armour": 2, "skill": 2, "damage": "1d8", "morale": 10},
        lambda n: {
            "stamina": 3 + n % 7,
            "armour": n % 3,
            "morale": 6 + n % 6,
            "minor": "yes" if n % 4 else "",
            "range": 2 if n % 9 == 0 else 0,
        },
    ),
    "melee": (
        {"formation": 1100, "attack": 1200, "parry": 1200, "armour": 250, "condition": 1800},
        {"attack": 1400, "parry": 1200, "weapon_force": 700, "condition": 3000},
        lambda n: {"attack": 800 + n % 5 * 100, "parry": 600 + n % 4 * 100, "condition": 1200},
    ),
    "brawl": ({"punch": 2, "grit": 5}, {"punch": 3, "grit": 9}, lambda n: {"grit": 1 + n % 3}),
    "initiative": (
        {"hit_points": 28, "defence": 16, "stat_block": "Sword. +5 to hit, 1d8 + 3 damage."},
        {"hit_points": 66, "defence": 14, "stat_block": "Staff. +6 to hit, 2d6 damage."},
        lambda n: {"hit_points": f"{1 + n % 5}d8", "defence": 11 + n % 6, "initiative": n % 4},
    ),
}


def library_names(count):
    """All different, and many of them alike."""
    names = [f"{sort} {kind.lower()}" for kind in KINDS for sort in SORTS]
    more = (f"{name} {number}" for number in itertools.count(2) for name in names)
    return list(itertools.islice(itertools.chain(names, more), count))


class Campaign:
    """`group.http` becomes the GM's browser."""

    def __init__(self, group, game):
        self.group, self.game, self.http = group, game, group.http
        self.here = f"/t/{group.code}"
        self.headers = as_browser(self.http, group.gm)
        self.post("game", game=game)

    def post(self, path, data=None, builds="", **more):
        headers = self.headers | {"X-Builds": builds}
        reply = self.http.post(f"{self.here}/{path}", data=(data or {}) | more, headers=headers)
        assert reply.status_code in (200, 204), reply.text
        return reply

    def write(self, shelf, name, sheet, **flags):
        values = {f"value.{key}": value for key, value in {"name": name, **sheet}.items()}
        values |= {f"flag.{key}": "on" for key in flags}
        address = self.post(f"{shelf}/{self.game}/new", values).headers["HX-Redirect"]
        return address.rpartition("figure=")[2]

    def write_party(self, names=HEROES[:5]):
        seats = [player.seat for player in self.group.players]
        self.heroes = [
            self.write("party", name, SHEETS[self.game][0] | {"seat": seat})
            for name, seat in zip(
                names, itertools.chain(seats, itertools.repeat("gm")), strict=False
            )
        ]

    def import_library(self, count):
        sheet = SHEETS[self.game][2]
        rows = [["name", *sheet(0)]]
        rows += [[name, *sheet(n).values()] for n, name in enumerate(library_names(count))]
        form = {"cells": "\n".join(";".join(map(str, row)) for row in rows), "shelve": "on"}

        def send(path):
            files = {"cells": ("cells", form["cells"].encode())}
            data = {key: value for key, value in form.items() if key != "cells"}
            reply = self.http.post(
                f"{self.here}/{path}", data=data, files=files, headers=self.headers
            )
            assert reply.status_code in (200, 204), reply.text
            return reply.text

        preview = send(f"rosters/{self.game}/preview")
        form["previewed"] = re.search(r'name="previewed" value="(\w+)"', preview)[1]
        form["column"] = rows[0]
        send(f"rosters/{self.game}")

    def write_boss(self, name="Necromancer"):
        return self.write("library", name, SHEETS[self.game][1], is_boss=True)

    def prepare(self, name, *searches):
        """Returns the encounter's ident."""
        ident = self.post("encounters", start=self.game).headers["HX-Redirect"].split("/")[-2]
        self.post(f"encounters/{ident}/name", name=name)
        for search in searches:
            self.post(f"encounters/{ident}/add", q=search)
        return ident

    def play_fights(self, count, foe="Goblin"):
        for number in range(count):
            ident = self.prepare(f"{SORTS[number % len(SORTS)]} crossing {number + 1}", f"2 {foe}")
            self.post(f"encounters/{ident}/begin")
            self.group.gm.answer("end_fight")

    def prepare_evening(self):
        self.boss = self.write_boss()
        return [
            self.prepare("Toll at the ford", "3 bog bandit", "cave bandit"),
            self.prepare("The flooded crypt", "5 pale skeleton", "2 tomb rat"),
            self.prepare("The necromancer", "necromancer", "5 grave skeleton", "2 ash ghoul"),
        ]
