"""What a text that is pasted into a figure's form gives. The page puts that into the form."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.selectors import tables
from combat.site.languages import voice
from combat.views.decorators import gm_required, seat_required
from combat.views.shortcuts import get_ruleset_or_404, render_table_page
from rules.basics.text import Text
from rules.engine.tools import sheets

MAX_BOOK_LINE = 1000


@require_GET
@gm_required
def read_line(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    if rules.book_lines is None:
        raise no_such_thing()
    say = voice(actor.language)
    line = request.GET.get("line", "")[:MAX_BOOK_LINE]
    labels = {name: one.label for name, one in rules.sheet_editables.items()}
    labels |= {"name": Text("Name"), "notes": Text("GM notes")}
    readings = [
        {
            "attribute": reading.attribute,
            "label": say(labels[reading.attribute]),
            "value": say(reading.value),
            "how": reading.how and say(reading.how),
        }
        for reading in rules.book_lines.read(line)
    ]
    found = {reading["attribute"] for reading in readings}
    missing = [labels[name] for name in sheets.columns(rules) if name not in found]
    context = {"line": line.strip(), "readings": readings, "missing": say(missing)}
    return render_table_page(request, actor, "partials/line_read.html", context)


@require_POST
@seat_required
def read_block(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    """It changes nothing, but a stat block is too long for an address."""
    actor.require_player_or_gm()
    rules = get_ruleset_or_404(key)
    places = rules.import_places
    if not places.stat_block:
        raise no_such_thing()
    # Markup and broken lines make a text longer than the block that is stored.
    longest = 2 * rules.sheet_editables[places.stat_block].maximum
    text = request.POST.get(f"value.{places.stat_block}", "")[:longest]
    found = rules.read_stat_blocks(text)
    edition = tables.edition(tables.for_actor(actor), rules)

    values: dict[str, object] = {}
    missing = []
    if len(found) == 1:
        [block] = found
        values = dict(block.sheet)
        columns = sheets.columns(rules, edition)
        missing = [heading for name, heading in columns.items() if name not in values]
        values["name"] = block.name
    plays_it = bool(request.POST.get("plays"))
    context = {
        "values": values,
        "missing": missing,
        "count": len(found),
        "tidied": found[0].text if len(found) == 1 and plays_it else "",
        "understood": rules.understood(text) if plays_it and len(found) < 2 else [],
    }
    return render_table_page(request, actor, "partials/block_read.html", context)
