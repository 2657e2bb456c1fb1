"""Django's test client as one person's browser."""

from django.test import Client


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

    def submit(self, path, data=None, status=204):
        """Post as htmx does."""
        reply = self.post(self.address(path), data or {}, headers={"HX-Request": "true"})
        assert reply.status_code == status, reply.content.decode()[-1500:]
        return reply

    def add_heroes_to_party(self):
        """Those of the encounter on the table, such as an example's."""
        for figure in self.person.fight()["figures"]:
            if figure["player"]:
                self.submit(f"figures/{figure['id']}/join")
