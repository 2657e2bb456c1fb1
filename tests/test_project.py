"""What the docs say about the project's own shape."""

import ast
import re

import pytest
from django.core.management import call_command

from rules.registry import RULESETS
from scripts import rules_docs
from tests.server import ROOT


@pytest.mark.parametrize("key", RULESETS)
def test_the_rules_in_the_docs_are_those_of_the_rules_page(key):
    written = (rules_docs.DOCS / f"rules-{key}.md").read_text(encoding="utf-8")
    assert written == rules_docs.markdown(RULESETS[key])


def test_the_rules_that_all_rule_sets_share_are_in_the_docs():
    written = (rules_docs.DOCS / "rules-table.md").read_text(encoding="utf-8")
    assert written == rules_docs.table_markdown()


def test_every_link_between_the_docs_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_every_file_that_the_docs_name_exists():
    text = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    named = re.findall(r"`((?:combat|rules|scripts|static|templates|tests)/[a-z_/.-]+)`", text)
    assert "combat/services/writing.py" in named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out


ALWAYS_BINARY = ("Image.open", "archive.open", "os.open")


def depends_on_the_locale(call):
    options = {keyword.arg for keyword in call.keywords}
    function = ast.unparse(call.func)
    if "encoding" in options or function in ALWAYS_BINARY:
        return False
    if function.rpartition(".")[2] == "open":
        modes = [argument.value for argument in call.args if isinstance(argument, ast.Constant)]
        return not any("b" in str(mode) for mode in modes)
    runs_in_text_mode = function.startswith("subprocess.") and "text" in options
    return runs_in_text_mode or function.endswith((".read_text", ".write_text"))


def test_no_text_is_read_or_written_in_the_encoding_of_the_locale():
    found = []
    for folder in ("combat", "rules", "scripts"):
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and depends_on_the_locale(node):
                    found.append(f"{path.relative_to(ROOT)}:{node.lineno}")
    assert found == []
