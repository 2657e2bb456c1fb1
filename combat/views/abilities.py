"""The dialogs in which an ability of a saved figure is written, and used between fights."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from combat.auth.actors import Actor
from combat.rendering import board, data, question
from combat.selectors import tables
from combat.selectors.abilities import editable_ability
from combat.services import abilities, healing
from combat.views.decorators import seat_required
from combat.views.shortcuts import (
    get_ruleset_or_404,
    posted_edit,
    posted_values,
    refresh,
    render_saved_form,
    render_table_page,
)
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


@require_http_methods(["GET", "POST"])
@seat_required
def heal(request: HttpRequest, actor: Actor, key: str, ident: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    if request.method == "POST":
        lines = healing.use(actor, rules, ident, posted_values(request))
        return render_table_page(request, actor, "dialogs/healed.html", {"lines": lines})
    camp = healing.camp_of(tables.for_actor(actor), actor, rules, ident)
    figures = board.pieces(data.worded_fight(rules, camp.fight, actor)["figures"], actor.code)
    asked = question.shaped(
        {"fields": data.form_fields(camp.fields(), actor)}, figures, short=False
    )
    context = {"ruleset": key, "fields": asked["fields"]}
    return render_table_page(request, actor, "dialogs/heal.html", context)
