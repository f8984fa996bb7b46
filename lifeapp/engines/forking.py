"""What keeps the engines working in a forked process, which has only the thread that forked.

A lock that another thread held at the fork is never released in the child. So a fork waits until
no thread is inside an import of kernels, numba's compiler or LLVM.
"""

# Imported for its fork hooks, and those of logging. Hooks run in the reverse of the order they
# were registered, and these take locks that loading needs, so they must run after ours.
import concurrent.futures.thread  # noqa: F401
import os
import threading
from collections.abc import Callable

#: Held while kernels are imported or a compiler process is started.
loading_lock = threading.RLock()
#: Held while a circuit is assembled, which may happen during loading.
assembling_lock = threading.RLock()


def after_fork(reset: Callable[[], object]) -> None:
    """Call `reset` in every forked child, to forget the parent's threads."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=reset)


if hasattr(os, "register_at_fork"):
    for _lock in assembling_lock, loading_lock:
        os.register_at_fork(
            before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
        )
