"""The real `venv`, without the seconds that it takes to install pip."""

import subprocess
import sys

sys.exit(subprocess.call([sys.executable, "-I", "-m", "venv", "--without-pip", *sys.argv[1:]]))
