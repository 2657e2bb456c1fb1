"""`kampftisch roster`."""

import json
import subprocess
import sys

import pytest

from tests.rosters.reading import CLEAN, read
from tests.rosters.trackers import BACKUP
from tests.server import ROOT, outside_environment


def run(path, key="zones"):
    command = [sys.executable, "-m", "combat", "roster", path, "--ruleset", key]
    env = outside_environment(PYTHONIOENCODING="ascii")
    return subprocess.run(command, capture_output=True, cwd=ROOT, env=env)


@pytest.mark.slow
def test_it_prints_figures_and_skipped_rows_as_json(tmp_path):
    (tmp_path / "foes.csv").write_bytes(f"{CLEAN}Wolf\n".encode("cp1252"))
    done = run(tmp_path / "foes.csv")
    printed = json.loads(done.stdout)
    sheet = read(CLEAN).figures[0].sheet
    first = {"name": "Räuber", "count": 3, "side": "Wald", "hidden": False, "sheet": sheet}
    assert (done.returncode, len(printed["figures"]), printed["figures"][0]) == (0, 3, first)
    assert printed["skipped"] == [{"row": 5, "reason": "“Wolf” has no values."}]


@pytest.mark.slow
def test_an_unreadable_or_missing_file_gives_a_message_and_exit_1(tmp_path):
    (tmp_path / "poem.txt").write_text("Roses are red")
    for name, message in ("poem.txt", b"No headings"), ("gone.csv", b"No such file"):
        done = run(tmp_path / name)
        assert (done.returncode, done.stdout) == (1, b"")
        assert message in done.stderr
        assert b"Traceback" not in done.stderr


@pytest.mark.slow
def test_it_prints_the_encounters_of_another_tracker(tmp_path):
    (tmp_path / "backup.json").write_text(BACKUP)
    (ford,) = json.loads(run(tmp_path / "backup.json", "initiative").stdout)["encounters"]
    ogre = ford["figures"][0]
    assert (ford["name"], ogre["entry"], ogre["conditions"]) == (
        "At the ford",
        {"result": "19"},
        ["Slowed", "Cursed"],
    )


@pytest.mark.slow
def test_escape_codes_from_a_file_never_reach_the_terminal(tmp_path):
    (tmp_path / "foes.csv").write_text("Name,HP,\x1b[2Jx\nElk\x9b,9,1", "utf-8")
    done = run(tmp_path / "foes.csv")
    assert b"\\u001b[2Jx" in done.stderr
    assert b"\x9b" not in done.stdout
    assert json.loads(done.stdout)["figures"][0]["name"] == "Elk\x9b"

    step = {"seat": "gm", "harmless": False, "events": [], "snapshot": {}}
    encounter = {"name": "Duel", "ruleset": "\x1b[2J", "with_party": False, "head": 0}
    encounter |= {"created_at": "2025-01-01T00:00:00Z", "undone_by": "", "steps": [step]}
    file = {"kampftisch": "encounter", "format": 1, "encounter": encounter}
    (tmp_path / "fight.json").write_text(json.dumps(file))
    command = [sys.executable, "-m", "combat", "forecast", tmp_path / "fight.json"]
    done = subprocess.run(command, capture_output=True, cwd=ROOT, env=outside_environment())
    assert b"\\u001b[2J" in done.stderr
