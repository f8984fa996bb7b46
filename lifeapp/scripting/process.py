"""The script's process, as the window starts it."""

from collections.abc import Callable

from lifeapp.core.processes import ChildProcess, ParentLink
from lifeapp.scripting.messages import ScriptReply


def start_script_process(receive: Callable[[ScriptReply], None]) -> ChildProcess:
    return ChildProcess(_serve, receive)


def _serve(link: ParentLink) -> None:
    from lifeapp.scripting.interpreter import Interpreter  # The window does without it.

    Interpreter(link).serve()
