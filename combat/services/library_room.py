"""How much a table's library may hold."""

import msgspec

from combat import limits
from combat.models import Entry
from rules.text import Refusal, Text


def require_places(table_id: int, newcomers: int) -> None:
    if Entry.objects.filter(table=table_id, party=False).count() + newcomers > limits.MAX_LIBRARY:
        raise Refusal(Text("A library holds at most {limit} figures.", limit=limits.MAX_LIBRARY))


def check_size(table_id: int) -> None:
    """Call it after a change, within its write. Databases differ in what they would count."""
    stored = Entry.objects.filter(table=table_id, party=False).values_list("blueprint", flat=True)
    size = sum(len(msgspec.json.encode(blueprint)) for blueprint in stored.iterator())
    if size > limits.MAX_LIBRARY_BYTES:
        raise Refusal(
            Text(
                "A library holds at most {limit} MB. Delete figures, or shorten their texts.",
                limit=limits.MAX_LIBRARY_BYTES // 2**20,
            )
        )
