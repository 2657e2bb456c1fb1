# Sourced by serve and test, with $extras set. Makes .venv, and installs again whenever the
# dependencies or the translations have changed. Leaves the interpreter in $python.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
python="$root/.venv/bin/python"

if ! "$python" -m pip --version >/dev/null 2>&1; then
  found=
  for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      found=$candidate
      break
    fi
  done
  if [ -z "$found" ]; then
    echo "Kampftisch needs Python 3.11 or newer." >&2
    exit 1
  fi
  "$found" -m venv --clear "$root/.venv"
fi

stamp="$root/.venv/installed$extras"
state="$root $(cd "$root" && cat pyproject.toml constraints.txt locale/de/*.po rules/*/assets/*.po | cksum)"
if [ "$(cat "$stamp" 2>/dev/null)" != "$state" ]; then
  echo "Installing into .venv. The first time takes a minute." >&2
  (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check \
    --constraint constraints.txt --editable ".$extras")
  echo "$state" >"$stamp"
fi
