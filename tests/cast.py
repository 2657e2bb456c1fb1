"""A GM and players on the JSON routes, through httpx or through Django's test client."""

import json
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

    def figure(self, name):
        return next(one for one in self.encounter()["figures"] if one["name"] == name)

    def required(self):
        return self.state(ONLY_REQUIRED)["encounter"]["prompts"]

    def prompt(self, kind, figure=None):
        """The first open prompt of this kind, about the figure of this name if one is given."""
        encounter = self.encounter()
        names = {one["id"]: one["name"] for one in encounter["figures"]}
        for prompt in encounter["prompts"]:
            if prompt["kind"] == kind and figure in (None, names.get(prompt["figure"])):
                return prompt
        raise AssertionError(f"no {kind} among {sorted({p['kind'] for p in encounter['prompts']})}")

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
        return [message["text"] for message in self.state()["messages"]]

    def undo(self):
        return self.post("undo", {"version": self.state()["version"]})

    def redo(self):
        return self.post("redo", {"version": self.state()["version"]})

    def play_defaults(self, steps=2000, until=None):
        """Accept defaults until the fight is over, `until` holds, or after so many steps."""
        for _ in range(steps):
            encounter = self.state("" if until else ONLY_REQUIRED)["encounter"]
            if encounter["finished"] or (until and until(encounter)):
                return
            reply = self.send(next(one for one in encounter["prompts"] if one["required"]))
            assert reply.status == 200, reply

    def finish(self):
        """Play to the end. Where defaults never get there, the GM ends it after a few more."""
        if RULESETS[self.encounter()["ruleset"]].plays_itself:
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
