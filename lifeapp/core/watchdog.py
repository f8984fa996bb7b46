"""A program that kills a process and its children once its own input ends.

Only the parent holds the other end of that pipe, so it ends when the parent does, in whatever way.
A thread could not do this: the work may hold the GIL for ever. It imports nothing of lifeapp.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def kill_with_children(process: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(process)]
            subprocess.run(command, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
        else:
            os.killpg(process, signal.SIGKILL)


if __name__ == "__main__":
    os.read(0, 1)
    kill_with_children(int(sys.argv[1]))
