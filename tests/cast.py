"""A GM and players on the JSON routes, through httpx or through Django's test client."""

import json
from itertools import chain
from typing import NamedTuple

from django.test import Client

from rules.registry import RULESETS

ONLY_REQUIRED = "?prompts=required"


class Reply(NamedTuple):
    status: int
    body: dict


def call(http, method, path, body=None, key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    content = (
        body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
    )
    if isinstance(http, Client):
        reply = http.generic(method, f"/api/v1{path}", content, "application/json", headers=headers)
    else:
        reply = http.request(method, f"/api/v1{path}", content=content, headers=headers)
    return Reply(reply.status_code, reply.json())


class Person:
    def __init__(self, http, code, seat, key, link=""):
        self.http, self.code, self.seat, self.key, self.link = http, code, seat, key, link

    def post(self, route, body):
        return call(self.http, "POST", f"/tables/{self.code}/{route}", body, self.key)

    def get(self, query=""):
        return call(self.http, "GET", f"/tables/{self.code}{query}", key=self.key)

    def state(self, query=""):
        reply = self.get(query)
        assert reply.status == 200, reply
        return reply.body

    def encounter(self):
        return self.state()["encounter"]

    def fight(self):
        """The encounter without its optional prompts, which take far longer than all the rest."""
        return self.state(ONLY_REQUIRED)["encounter"]

    def version(self):
        return self.state(ONLY_REQUIRED)["version"]

    def figure(self, name):
        return next(one for one in self.fight()["figures"] if one["name"] == name)

    def required(self):
        return self.fight()["prompts"]

    def prompt(self, kind, figure=None):
        """The first open prompt of this kind, about the figure of this name if one is given."""
        fight = self.fight()
        names = {one["id"]: one["name"] for one in fight["figures"]}
        for prompt in chain(fight["prompts"], self._prompts_of_kind(kind)):
            if prompt["kind"] == kind and figure in (None, names.get(prompt["figure"])):
                return prompt
        kinds = sorted({prompt["kind"] for prompt in self.encounter()["prompts"]})
        raise AssertionError(f"no {kind} among {kinds}")

    def is_asked(self, kind):
        return any(self._prompts_of_kind(kind))

    def _prompts_of_kind(self, kind):
        if not isinstance(self.http, Client):
            yield from (one for one in self.encounter()["prompts"] if one["kind"] == kind)
            return
        # The server is this process, so it need not word two hundred prompts for us to pick one.
        # These import models, which only a process that has set Django up can do.
        from combat.auth import actors
        from combat.rendering import data
        from combat.selectors import tables

        actor = actors.with_key(self.key)
        table = tables.for_actor(actor)
        for prompt in table.encounter.prompts():
            if prompt.kind == kind and prompt.open_to(actor.viewer):
                yield json.loads(json.dumps(data.prompt_form(table, prompt, actor)))

    def send(self, prompt, values=None):
        return self.post("answers", {"token": prompt["token"], "values": values or {}})

    def answer(self, kind, figure=None, /, **values):
        reply = self.send(self.prompt(kind, figure), values)
        assert reply.status == 200, reply
        return reply.body["version"]

    def start(self, ruleset, example=None, **options):
        reply = self.post(
            "encounters", {"ruleset": ruleset, "example": example, "options": options}
        )
        assert reply.status == 201, reply

    def say(self, text=None, **more):
        reply = self.post("messages", {"text": text, **more})
        assert reply.status == 201, reply
        return reply.body

    def heard(self):
        return [message["text"] for message in self.state(ONLY_REQUIRED)["messages"]]

    def undo(self):
        return self.post("undo", {"version": self.version()})

    def redo(self):
        return self.post("redo", {"version": self.version()})

    def play_defaults(self, steps=2000, until=None):
        """Accept defaults until the fight is over, `until(fight)` holds, or after so many steps."""
        for _ in range(steps):
            fight = self.fight()
            if fight["finished"] or (until and until(fight)):
                return
            reply = self.send(fight["prompts"][0])
            assert reply.status == 200, reply

    def finish(self):
        """Play to the end. Where defaults never get there, the GM ends it after a few more."""
        if RULESETS[self.fight()["ruleset"]].plays_itself:
            self.play_defaults()
        else:
            self.play_defaults(3)
            self.answer("end_fight")


class Group:
    """A new table. `players` are in seat order; the first two are also `anna` and `ben`."""

    def __init__(self, http, names=("Anna", "Ben")):
        self.http = http
        opened = call(http, "POST", "/tables", {"name": "Friday"})
        assert opened.status == 201, opened
        self.code = opened.body["code"]
        self.gm = Person(http, self.code, "gm", opened.body["key"], opened.body["link"])
        self.players = [self.join(name) for name in names]
        self.anna, self.ben = [*self.players, None, None][:2]

    def join(self, name):
        joined = call(self.http, "POST", f"/tables/{self.code}/seats", {"name": name})
        assert joined.status == 201, joined
        return Person(self.http, self.code, **joined.body)
