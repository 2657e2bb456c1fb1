"""Plans the import of the SRD's monsters into the library, once all their pages are there."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from combat import limits
from combat.auth.actors import Actor
from combat.files import attributions, uploads
from combat.files.rosters import columns, layout, reader
from combat.files.uploads import Upload
from combat.network import open5e
from combat.services import imports
from combat.site.languages import voice
from rules.basics.text import Refusal, Text
from rules.registry import RULESETS

TO_LIBRARY = imports.Wishes(
    to_library=True, beside_namesakes=False, to_party=False, to_encounter=False, meant_for=None
)


class Fetched(NamedTuple):
    edition: str
    pages: Sequence[Upload]
    total: int


def plan(actor: Actor, key: str, fetched: Fetched, *, replaces: bool) -> imports.Plan:
    """A namesake in the library stays as it is, unless the monster `replaces` it."""
    rules = RULESETS[key]
    pages = (uploads.read(page, limits.MAX_OPEN5E_PAGE_BYTES) for page in fetched.pages)
    found = layout.of(open5e.joined(fetched.edition, pages, fetched.total), rules)
    roster = reader.read(found, found.guessed, rules, voice(actor.language))
    if roster.skipped:
        reason = reader.worded(roster.skipped[0])
        raise Refusal(Text("One of Open5e's monsters cannot be read. {reason}", reason=reason))
    # An import changes only what its file states. Merged lines would mix two editions.
    stated = set(columns.of(rules)) if replaces else set()
    readings = []
    for reading in roster.readings:
        figure = structs.replace(reading.figure, notes=attributions.OF_SRD[fetched.edition])
        readings.append(reading._replace(figure=figure, stated=stated))
    return imports.plan(actor, rules, readings, [], TO_LIBRARY)
