"""The real settings, on a data folder of their own and with the toy rule set's board."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests.open5e import NOWHERE

_folder = tempfile.mkdtemp(prefix="kampftisch-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("KAMPFTISCH_")]:
    del os.environ[_name]
os.environ["KAMPFTISCH_DATA_DIR"] = _folder
os.environ["KAMPFTISCH_OPEN5E_URL"] = NOWHERE
os.environ.pop("REDIS_URL", None)
# Never a developer's own DATABASE_URL: only a database that was named for the tests.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from combat.site.settings import *  # noqa: E402, F403
from combat.site.settings import DATABASES, RULESET_ASSETS  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # In memory, SQLite locks differently.
    DATABASES["default"]["TEST"] = {"NAME": Path(_folder) / "test.sqlite3"}
# Otherwise each new test client would start by scanning the static files.
WHITENOISE_AUTOREFRESH = True
RULESET_ASSETS["toy"] = Path(__file__).parent / "rules" / "assets"
