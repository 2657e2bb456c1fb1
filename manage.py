#!/usr/bin/env python3
"""Django's commands, and Kampftisch's own: `manage.py serve` is `kampftisch serve`."""

from combat.site.cli import manage

if __name__ == "__main__":
    manage()
