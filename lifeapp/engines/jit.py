"""How kernels are compiled.

Kernels cannot allocate: that spares them numba's reference counting, which costs more than
their arithmetic. Their callers pass in every array.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import extending
from numba.core.registry import cpu_target

from lifeapp.engines.warmup import cache_folder, can_cache

Function = TypeVar("Function", bound=Callable[..., Any])

#: What kernels are compiled for: this processor, unless NUMBA_CPU_NAME names another.
TRIPLE, CPU_NAME, _features = cpu_target.target_context.codegen().magic_tuple()
CPU_FEATURES = _features.split(",")

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inline(function: Function) -> Function:
    """Marks a function that is merged into each kernel that calls it."""
    return cast(Function, extending.register_jitable(forceinline=True, **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """Marks a function of a kernel that is too large, or too rarely run, to be worth merging."""
    return cast(Function, extending.register_jitable(**_OPTIONS)(function))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Marks a function of a kernel written in LLVM IR. Constant arguments arrive as literals."""
    return cast(Callable[..., Any], extending.intrinsic(prefer_literal=True)(definition))


def kernel(*examples: object) -> Callable[[Function], Function]:
    """Marks a kernel that Python calls, with arguments typed like `examples`, without the GIL.

    It is compiled, or read from the cache, as its module is imported.
    """

    def compiled(function: Function) -> Function:
        signature = tuple(map(numba.typeof, examples))
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        _enable_cache(dispatcher, function.__globals__["__package__"].split(".", 2)[2])
        try:
            _compile(dispatcher, signature)
        except Exception:
            # A damaged cache file can raise anything. This empties the function's cache.
            with suppress(OSError):
                dispatcher.recompile()
            _compile(dispatcher, signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return compiled


def _compile(dispatcher: Any, signature: tuple[Any, ...]) -> None:
    try:
        dispatcher.compile(signature)
    except OSError:
        if not dispatcher.signatures:  # Otherwise it compiled, and only caching failed.
            raise


def _enable_cache(dispatcher: Any, package: str) -> None:
    """Only in our folder: numba would fall back on one of its own, where stale kernels survive."""
    if not can_cache(package):
        return
    folder = cache_folder(package)
    for version in folder.parent.glob("*"):
        if version != folder:
            shutil.rmtree(version, ignore_errors=True)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    with suppress(RuntimeError):  # Nowhere is writable.
        dispatcher.enable_caching()
        if not Path(dispatcher.stats.cache_path).is_relative_to(folder):
            dispatcher._cache.disable()
    numba.config.CACHE_DIR = usual
