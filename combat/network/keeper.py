"""Runs a program until it ends, or until this process's input is closed.

The server holds that input, so the program ends with it even if the server is killed. Not every
system has a way of its own to do that. Run it as a file: `python keeper.py PROGRAM ARGUMENTS`.
"""

import os
import subprocess
import sys
import threading

_SECONDS_TO_END = 2


def keep(command: list[str]) -> int:
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    threading.Thread(target=_end_with_input, args=[program], daemon=True).start()
    return program.wait()


def _end_with_input(program: subprocess.Popen[bytes]) -> None:
    # Not `sys.stdin`, whose lock would be held here while Python exits.
    os.read(0, 1)
    program.terminate()
    try:
        program.wait(_SECONDS_TO_END)
    except subprocess.TimeoutExpired:
        # cloudflared would wait half a minute for its open sockets.
        program.kill()


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))
