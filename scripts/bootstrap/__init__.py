"""Sets up `.venv` for the scripts beside this folder, and runs their commands in it.

It uses only the standard library, and runs on Python 3.7: a Mac's own Python is too old for
Kampftisch, but has to get far enough to find a newer one.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SetupFailed(Exception):
    """Its text says what went wrong, and what to do about it."""
