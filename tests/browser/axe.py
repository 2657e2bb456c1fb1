"""Deque's axe, which checks a page against rules of accessibility."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults


def assert_accessible(page, note="", **options):
    # The package's own `run` loads the script anew each time, and hands back all that has passed.
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(
        "async (options) => (await axe.run(options)).violations",
        {"resultTypes": ["violations"], **options},
    )
    report = AxeResults({"violations": violations}).generate_report()
    assert violations == [], f"{page.url} {note}\n{report}"
