"""What the docs say about the project's own shape."""

import ast
import re

import pytest
from django.core.management import call_command

from rules.registry import RULESETS
from scripts import rules_docs
from tests.server import ROOT

IMPURE = {"django", "channels", "combat", "random", "secrets", "time", "datetime", "os", "pathlib"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def importers(folder, *prefixes):
    return {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / folder).rglob("*.py")
        if any(
            f"{name}.".startswith(tuple(f"{one}." for one in prefixes)) for name in imports(path)
        )
    }


def test_the_rules_are_pure():
    assert importers("rules", *IMPURE) == set()


def test_only_the_registry_and_the_calculator_know_a_rule_set():
    assert importers("combat", "rules.melee", "rules.zones") == set()
    knowing = importers("rules", "rules.melee") | importers("rules", "rules.zones")
    outside = {path for path in knowing if path.count("/") == 1 or "/engine/" in path}
    assert outside == {"rules/registry.py", "rules/calculator.py"}
    assert (
        importers("rules/melee", "rules.zones") | importers("rules/zones", "rules.melee") == set()
    )


def test_services_and_pages_know_nothing_of_views():
    assert importers("combat/services", "combat.views", "combat.pages", "combat.live") == set()
    assert importers("combat/pages", "combat.views", "combat.services") == set()


@pytest.mark.parametrize("key", RULESETS)
def test_the_rules_in_the_docs_are_those_of_the_rules_page(key):
    written = (rules_docs.DOCS / f"rules-{key}.md").read_text(encoding="utf-8")
    assert written == rules_docs.markdown(RULESETS[key])


def test_every_link_between_the_docs_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
