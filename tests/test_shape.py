"""The shape of the code: no import circle, one public face, and no game outside its own folder."""

import graphlib
import re

import grimp
import pytest

from rules import api
from rules.registry import RULESETS, assets_of
from rules.testing import package
from tests.server import ROOT

FOLDERS = [assets_of(rules).parent for rules in RULESETS.values()]


def test_no_module_imports_itself_by_way_of_others_not_even_for_types():
    graph = grimp.build_graph("combat", "rules", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("rules.engine.draft") < order.index("rules.engine.contract")


@pytest.mark.parametrize("folder", FOLDERS, ids=RULESETS)
def test_our_rule_sets_use_only_public_names(folder):
    package.check_imports(folder)


def test_no_name_is_public_that_our_rule_sets_can_do_without():
    used = {"rules.api"}
    for folder in FOLDERS:
        for path in folder.rglob("*.py"):
            used |= package.names_used(path, folder.name)
    # Ours take the two names of `checks` directly.
    unused = {name for name in package.public_names() - used if ".checks" not in name}
    assert unused == set()


def test_the_manual_explains_every_public_name():
    manual = (ROOT / "docs" / "rule-sets.md").read_text(encoding="utf-8")
    explained = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", manual))))
    public = {name.rpartition(".")[2] for name in package.public_names()}
    assert len(public) > len(api.__all__)
    assert public - explained == set()


def test_neither_the_app_nor_the_engine_names_a_game():
    words = re.compile(
        r"melee|(?<!time[ _])(?<!time)zone|\bstance|calculator|das system|tiefen", re.I
    )
    # Other programs' files have a column, an item and attacks that are called "Melee".
    allowed = {
        "combat/files/rosters/conversions.py",
        "combat/files/rosters/monsters/five_e_tags.py",
        "combat/files/rosters/monsters/foundry/activities.py",
        "combat/files/rosters/monsters/foundry/pathfinder.py",
    }
    naming = set()
    for top in ("combat", "rules", "templates", "static"):
        for path in (ROOT / top).rglob("*"):
            is_a_games = any(path.is_relative_to(folder) for folder in FOLDERS)
            is_code = path.suffix in (".py", ".html", ".js", ".css")
            if is_code and not is_a_games and words.search(path.read_text(encoding="utf-8")):
                naming.add(path.relative_to(ROOT).as_posix())
    assert naming == allowed


def test_the_tutorial_shows_every_file_of_its_package_as_it_is():
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    shown = dict(re.findall(r"`([\w./]+)`:\n\n```\w+\n(.*?)```", tutorial, re.DOTALL))
    folder = ROOT / "examples" / "brawl"
    files = {}
    for pattern in ("*.toml", "*.py", "*.html", "*.css"):
        for path in folder.rglob(pattern):
            files[path.relative_to(folder).as_posix()] = path.read_text(encoding="utf-8")
    assert shown == files
