"""Pages and files that need no table."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from combat.credentials import YEAR
from combat.pages import assets
from combat.views.base import page, rules_at
from rules import calculator
from rules.engine.rulebook import LEGEND
from rules.registry import RULESETS
from rules.text import Refusal

_BACKGROUND = "#14161c"


@require_safe
def rulebook(request: HttpRequest, key: str) -> HttpResponse:
    return page(request, "rules.html", rules=rules_at(key), rulesets=RULESETS, legend=LEGEND)


@require_safe
def group_calculator(request: HttpRequest) -> HttpResponse:
    typed = {name: request.GET.get(name, "") for name in request.GET}
    try:
        result, problem = calculator.calculate(typed), None
    except Refusal as refusal:
        result, problem = None, refusal
    return page(
        request,
        "calculator.html",
        typed=typed,
        result=result,
        problem=problem,
        rows=calculator.MAX_OPPONENTS,
        weapons=calculator.WEAPONS,
        limits=calculator.LIMITS,
    )


@require_safe
def asset(request: HttpRequest, name: str) -> HttpResponse:
    bundle = assets.bundle(name)
    lasting = bundle.digest in request.GET
    cache = f"max-age={YEAR}, immutable" if lasting else "no-cache"
    return HttpResponse(bundle.content, bundle.content_type, headers={"Cache-Control": cache})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": "/static/icon.svg", "sizes": "any", "type": "image/svg+xml"},
        {"src": "/static/icon-512.png", "sizes": "512x512", "type": "image/png"},
    ]
    app = {"name": "Kampftisch", "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"background_color": _BACKGROUND, "theme_color": _BACKGROUND}
    return JsonResponse(app | colours, content_type="application/manifest+json")
