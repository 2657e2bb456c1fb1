"""Pages that need no table."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from combat.views.shortcuts import get_ruleset_or_404
from rules.engine.tools import table_rules
from rules.engine.views.rulebook import LEGEND
from rules.registry import RULESETS

_BACKGROUND = "#14161c"


@require_safe
def rulebook(request: HttpRequest, key: str) -> HttpResponse:
    rules = get_ruleset_or_404(key)
    chapters = table_rules.with_those_of_the_table(rules.rulebook)
    context = {"rules": rules, "chapters": chapters, "rulesets": RULESETS, "legend": LEGEND}
    return render(request, "rules.html", context)


@require_safe
def side_page(request: HttpRequest, key: str, name: str) -> HttpResponse:
    page = get_ruleset_or_404(key).side_pages[name]
    return render(request, f"{key}/assets/{name}.html", page.context(request.GET.dict()))


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets a phone put the app on its home screen."""
    app = {
        "name": "Kampftisch",
        "start_url": reverse("home"),
        "display": "standalone",
        "icons": [
            {"src": static("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
            {"src": static("icon-512.png"), "sizes": "512x512", "type": "image/png"},
        ],
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
    }
    return JsonResponse(app, content_type="application/manifest+json")
