"""`lifeapp-gui [PATTERN]`: the window for launchers, which have no console to show an error in."""

import os
import sys

from lifeapp.cli import window
from lifeapp.core.errors import LifeError


def main() -> None:
    # On Windows a program without a console has None for these.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    try:
        window.command(prog_name="lifeapp-gui", windows_expand_args=False)
    except (LifeError, OSError) as error:
        from lifeapp.ui import display

        display.show_error(str(error))
        sys.exit(1)


if __name__ == "__main__":
    main()
