"""`kampftisch roster`."""

import json
import subprocess
import sys

from tests.rosters.reading import CLEAN, read
from tests.server import ROOT, outside_environment


def run(path):
    command = [sys.executable, "-m", "combat", "roster", path, "--ruleset", "zones"]
    env = outside_environment(PYTHONIOENCODING="ascii")
    return subprocess.run(command, capture_output=True, cwd=ROOT, env=env)


def test_it_prints_figures_and_skipped_rows_as_json(tmp_path):
    (tmp_path / "foes.csv").write_bytes(f"{CLEAN}Wolf\n".encode("cp1252"))
    done = run(tmp_path / "foes.csv")
    printed = json.loads(done.stdout)
    sheet = read(CLEAN).figures[0].sheet
    first = {"name": "Räuber", "count": 3, "side": "Wald", "hidden": False, "sheet": sheet}
    assert (done.returncode, len(printed["figures"]), printed["figures"][0]) == (0, 3, first)
    assert printed["skipped"] == [{"row": 5, "reason": "“Wolf” has no values."}]


def test_an_unreadable_or_missing_file_gives_a_message_and_exit_1(tmp_path):
    (tmp_path / "poem.txt").write_text("Roses are red")
    for name, message in ("poem.txt", b"No headings"), ("gone.csv", b"No such file"):
        done = run(tmp_path / name)
        assert (done.returncode, done.stdout) == (1, b"")
        assert message in done.stderr
        assert b"Traceback" not in done.stderr
