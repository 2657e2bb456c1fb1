"""Uploading and fetching pictures, as a person's browser does."""

from django.core.files.uploadedfile import SimpleUploadedFile

from combat.models import Entry, Picture, Table
from tests.pictures.samples import plain
from tests.web.browser import Browser


def prepare(group):
    """Anna's Mira, who is in the party, against three rats and a hidden ghost."""
    Browser(group.anna).submit("party/zones/new", {"value.name": "Mira"})
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Rat", count=3)
    group.gm.answer("add_figures", name="Ghost", hidden=True)


def form(data=None, name="picture.png", **fields):
    data = plain() if data is None else data
    return {"picture": SimpleUploadedFile(name, data, "image/png"), **fields}


def upload(person, path, status=204, **fields):
    """Returns the new picture's id."""
    Browser(person).submit(path, form(**fields), status)
    return Picture.objects.latest("pk").ident


def portrait_path(person, name):
    return f"figures/{person.figure(name)['id']}/portrait"


def set_portrait(person, name, **fields):
    return upload(person, portrait_path(person, name), **fields)


def set_saved_portrait(person, name, **fields):
    entry = Entry.objects.get(table__code=person.code, blueprint__name=name)
    return upload(person, f"portraits/{entry.ruleset}/{entry.ident}", 200, **fields)


def on_the_table(person):
    return Table.objects.get(code=person.code).current


def set_map(gm, area="board", **fields):
    return upload(gm, "map-picture", encounter=on_the_table(gm).ident, area=area, **fields)


def fetch(person, ident, size="960", **headers):
    browser = Browser(person)
    return browser.get(browser.address(f"pictures/{ident}/{size}"), headers=headers)


def sees(person, ident):
    """A refusal has to be just like that for a picture that does not exist."""
    reply = fetch(person, ident, HX_Request="true")
    if reply.status_code != 200:
        missing = fetch(person, "0" * 24, HX_Request="true")
        assert (reply.status_code, reply.content) == (404, missing.content)
        assert dict(reply.headers) == dict(missing.headers)
    return reply.status_code == 200
