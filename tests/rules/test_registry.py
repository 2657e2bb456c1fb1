"""Rule sets from other packages: a sound one is found, and a broken one is named and left out."""

import shutil
import sys
from importlib.metadata import entry_points

import pytest

from rules import registry
from rules.basics.text import Saying
from rules.testing import check_rule_set
from tests.server import ROOT


class Package:
    """The tutorial's game as pip would install it, to be spoilt before it is loaded."""

    def __init__(self, folder):
        self.folder = folder
        source = ROOT / "examples" / "brawl" / "brawl"
        shutil.copytree(source, folder / "brawl", ignore=shutil.ignore_patterns("__pycache__"))
        info = folder / "kampftisch_brawl-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Name: kampftisch-brawl\nVersion: 1.0\n")
        self.points = info / "entry_points.txt"
        self.points.write_text("[kampftisch.rulesets]\nbrawl = brawl.ruleset:BRAWL\n")

    def edit(self, name, old, new):
        path = self.points if name == "entry point" else self.folder / "brawl" / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def find(self):
        return registry.find(list(entry_points(group=registry.GROUP)))


@pytest.fixture
def package(tmp_path, monkeypatch):
    made = Package(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(Saying, "known", dict(Saying.known))
    yield made
    for name in [name for name in sys.modules if name.partition(".")[0] == "brawl"]:
        del sys.modules[name]


def test_a_sound_one_is_offered_after_ours_and_passes_every_check(package):
    found, problems = package.find()
    assert (list(found), problems) == (["melee", "zones", "initiative", "brawl"], [])
    check_rule_set(found["brawl"], fights=3)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("state.py", "from msgspec", "import not_there\nfrom msgspec", "state.py, line 5)"),
        ("state.py", "class Sheet", "clas Sheet", "SyntaxError"),
        ("ruleset.py", "BRAWL = Brawl()", "raise SystemExit('no licence')", "no licence"),
        ("ruleset.py", "Brawl()", "Brawl", "an instance"),
        ("ruleset.py", "def card", "def cart", "abstract method"),
        ("ruleset.py", "    summary = ", "    sumary = ", "summary"),
        ("ruleset.py", 'key = "brawl"', 'key = "fists"', "key, fists"),
        ("ruleset.py", '"corners": list(corners.values())', '"all": fight', "NotAView"),
        ("content.py", "count=3", "number=3", "number"),
        ("punch.py", '"brawl.hits"', '"picture.map_set"', "is taken"),
        ("assets/board.html", "{% endfor %}", "", "board.html, line"),
        ("assets/de.po", 'msgid "Grit"', "Grit", "de.po, line"),
        ("entry point", "brawl =", "zones =", "Another rule set has this key"),
    ],
)
def test_a_broken_one_is_named_with_its_fault_and_left_out(package, name, old, new, cause):
    package.edit(name, old, new)
    found, (problem,) = package.find()
    assert found == registry.RULESETS
    assert "of the package brawl is left out" in problem
    assert cause in problem


def test_a_key_has_to_fit_the_database_and_an_address(package):
    package.edit("ruleset.py", 'key = "brawl"', 'key = "Tavern.Brawl"')
    package.edit("entry point", "brawl =", "Tavern.Brawl =")
    assert "small letters" in package.find()[1][0]


def test_one_without_a_board_is_left_out(package):
    (package.folder / "brawl" / "assets" / "board.html").unlink()
    assert "board.html" in package.find()[1][0]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("ruleset.py", "fight.seen_by(viewer)", "fight.figures.values()", "hidden figure"),
        ("ruleset.py", "in still_to_act(fight)[:1]]\n", "in []]\n", "stuck"),
        ("state.py", "from msgspec", "import rules.engine.play\nfrom msgspec", "rules.engine.play"),
        ("punch.py", "HITS = ", "FIXED = effects.FIXED\nHITS = ", "rules.api.effects.FIXED"),
        ("content.py", '"Thug"', '"Pirate"', 'msgid "Pirate"\nmsgstr ""'),
        ("assets/board.html", "Corner", "Side", 'msgid "Side: '),
        ("assets/de.po", "Runde {clock}", "Runde {uhr}", "other gaps"),
    ],
)
def test_the_checks_for_authors_find_a_fault(package, name, old, new, cause):
    package.edit(name, old, new)
    with pytest.raises(AssertionError, match=cause):
        check_rule_set(package.find()[0]["brawl"], fights=3 if name == "ruleset.py" else 0)
