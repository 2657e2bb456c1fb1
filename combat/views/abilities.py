"""The dialog in which an ability of a saved figure is written."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from combat.auth.actors import Actor
from combat.selectors.abilities import editable_ability
from combat.services import abilities
from combat.views.decorators import seat_required
from combat.views.shortcuts import get_ruleset_or_404, posted_edit, refresh, render_saved_form
from rules.basics.text import Text
from rules.engine.mechanics.abilities import form


@require_http_methods(["GET", "POST"])
@seat_required
def edit(request: HttpRequest, actor: Actor, key: str, ident: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    name = request.GET.get("name")
    if request.method == "POST":
        abilities.save(actor, rules, ident, name, posted_edit(request))
        # The list that it was opened from keeps its search and its page.
        return refresh()
    saved, index = editable_ability(actor, rules, ident, name)
    fields = form.fields_for(rules, saved.blueprint.abilities, index)
    return render_saved_form(request, actor, key, Text("Ability"), fields)
