"""Abilities outside a fight: the library's, writing and giving one, and healing with one."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods

from combat import edits
from combat.auth.actors import Actor
from combat.rendering import board, data, forms, question, saved_figures
from combat.selectors import library, tables
from combat.selectors.abilities import editable_ability, kept_abilities, kept_ability
from combat.services import abilities, healing
from combat.site.languages import voice
from combat.views.decorators import gm_required, seat_required
from combat.views.shortcuts import (
    get_ruleset_or_404,
    posted_edit,
    posted_values,
    refresh,
    render_table_page,
)
from rules.basics.abilities import Ability
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics.abilities import form


@require_GET
@gm_required
def overview(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    kept = kept_abilities(tables.for_actor(actor), rules)
    rows = [saved_figures.ability(one, rules, actor) | {"stored_name": one.name} for one in kept]
    return render_table_page(request, actor, "abilities.html", {"rules": rules, "rows": rows})


@require_http_methods(["GET", "POST"])
@seat_required
def edit(request: HttpRequest, actor: Actor, key: str, ident: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    name = request.GET.get("name")
    if request.method == "POST":
        abilities.save(actor, rules, ident, name, posted_edit(request), keep="keep" in request.POST)
        # The list that it was opened from keeps its search and its page.
        return refresh()
    saved, index = editable_ability(actor, rules, ident, name)
    return _render_form(request, actor, rules, saved.blueprint.abilities, index, takers=[])


@require_http_methods(["GET", "POST"])
@gm_required
def give(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    """The library's ability of this `name`, or a new one. Each `ident` is a figure to get it."""
    rules = get_ruleset_or_404(key)
    name, ticked = request.GET.get("name"), request.GET.getlist("ident")
    if request.method == "POST":
        idents, keep = request.POST.getlist("taker"), "keep" in request.POST or not ticked
        abilities.give(actor, rules, name, posted_edit(request), idents, keep=keep)
        return refresh()
    figures = library.by_idents(actor, rules, ticked)
    figures = figures or library.party_members(actor.table_id, rules)
    say = voice(actor.language)
    takers = [(one.ident, say(one.blueprint.name_label), bool(ticked)) for one in figures]
    edited = [kept_ability(tables.for_actor(actor), rules, name)] if name else []
    return _render_form(request, actor, rules, edited, 0, takers, is_kept=not ticked)


@require_http_methods(["GET", "POST"])
@seat_required
def heal(request: HttpRequest, actor: Actor, key: str, ident: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    if request.method == "POST":
        lines = healing.use(actor, rules, ident, posted_values(request))
        return render_table_page(request, actor, "dialogs/healed.html", {"lines": lines})
    camp = healing.camp_of(tables.for_actor(actor), actor, rules, ident)
    fight = data.worded_fight(rules, camp.fight, voice(actor.language, actor.viewer))
    figures = board.pieces(fight["figures"], actor.code)
    asked = question.shaped(
        {"fields": data.form_fields(camp.fields(), actor)}, figures, short=False
    )
    context = {"ruleset": key, "fields": asked["fields"]}
    return render_table_page(request, actor, "dialogs/heal.html", context)


def _render_form(
    request: HttpRequest,
    actor: Actor,
    rules: AnyRuleSet,
    others: Sequence[Ability],
    index: int,
    takers: Sequence[tuple[str, str, bool]],
    *,
    is_kept: bool = False,
) -> HttpResponse:
    """For the ability at this `index`, or past the last for a new one."""
    fields = form.fields_for(rules, others, index)
    edited = others[index] if index < len(others) else None
    table, views = tables.for_actor(actor), data.form_fields(fields, actor)
    context = {
        "ruleset": rules.key,
        "sentence": forms.ability_sentence(request, table, actor, rules, views, edited),
        "shown": edits.shown(fields, actor),
        "takers": takers,
        "offers_to_keep": actor.is_gm and not is_kept,
    }
    return render_table_page(request, actor, "dialogs/ability.html", context)
