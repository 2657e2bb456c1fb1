"""Notes its arguments, and leaves what an editable install does: a package, and an absolute link.

If the checkout has a file `pip-says`, it fails with that text. If it has `pip-hangs`, it hangs.
"""

import os
import sys
import sysconfig
import time
from pathlib import Path

with Path("pip-calls").open("a", encoding="utf-8") as calls:
    print(*sys.argv[1:], file=calls)
if Path("pip-says").exists():
    sys.exit(Path("pip-says").read_text(encoding="utf-8"))
if Path("pip-hangs").exists():
    Path("pip-hangs").write_text(str(os.getpid()), encoding="utf-8")
    time.sleep(120)
site = Path(sysconfig.get_path("purelib"))
(site / "django").mkdir(exist_ok=True)
(site / "_editable_impl_kampftisch.pth").write_text(str(Path.cwd()), encoding="utf-8")
