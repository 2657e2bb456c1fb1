"""Django's test client as one person's browser."""

import re

from django.test import Client

from combat.models import Table


class Browser(Client):
    """Holds a person's cookie. Addresses that do not start with a slash are below their table."""

    def __init__(self, person, **defaults):
        super().__init__(**defaults)
        self.person = person
        self.here = f"/t/{person.code}"
        assert self.get(f"/s/{person.key}").status_code == 303

    def address(self, path):
        return path if path.startswith("/") else f"{self.here}/{path}".rstrip("/")

    def read(self, path=""):
        reply = self.get(self.address(path))
        assert reply.status_code == 200, reply.content.decode()[-1500:]
        return reply.content.decode()

    def region(self, name, path=""):
        return self.read(path).split(f'id="{name}">')[1].split("<div data-region")[0]

    def own_news(self):
        """What a player's page picks from the news of all players."""
        found = re.findall(r'(?s)data-for="([^"]*)">(.*?)</button>', self.region("latest"))
        return "".join(news for seats, news in found if self.person.seat in seats.split())

    def submit(self, path, data=None, status=204):
        """Post as htmx does."""
        reply = self.post(self.address(path), data or {}, headers={"HX-Request": "true"})
        assert reply.status_code == status, reply.content.decode()[-1500:]
        return reply

    def prepare(self, key, name=None, **form):
        """An empty encounter, as the Evening page makes it. Returns its ident."""
        builder = self.submit("encounters", {"start": key, **form})["HX-Redirect"]
        ident = builder.split("/")[-2]
        if name:
            self.submit(f"encounters/{ident}/name", {"name": name})
        return ident

    def set_up(self, start, name=None, **form):
        """Put an empty encounter, or `key/example`, on the table. Returns its ident."""
        if "/" in start:
            self.submit("encounters", {"start": start})
        else:
            self.submit(f"encounters/{self.prepare(start, **form)}/open")
        ident = Table.objects.get(code=self.person.code).current.ident
        if name:
            self.submit(f"encounters/{ident}/name", {"name": name})
        return ident

    def listed(self, path):
        """The names in the table of the library or the party."""
        return re.findall(r"<bdi>(.*?)</bdi>", self.read(path).partition("</tbody>")[0])

    def delete_figure(self, key, ident, status=204):
        return self.submit(f"library/{key}/delete", {"ident": ident}, status)

    def add_heroes_to_party(self):
        """Those of the encounter on the table, such as an example's."""
        for figure in self.person.fight()["figures"]:
            if figure["player"]:
                self.submit(f"figures/{figure['id']}/join")
