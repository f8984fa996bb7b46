"""Words that kernels on several threads share.

Whoever reads a word also sees everything that its writer did before writing it.
"""

import sys
from typing import Any

from llvmlite import ir
from numba import types

from lifeapp.engines.jit import TRIPLE, intrinsic
from lifeapp.engines.vectors import call, emitting


@intrinsic
def read(typing: Any, words: Any, index: Any) -> Any:
    def emit(builder: Any, words: Any, index: Any) -> Any:
        return builder.load_atomic(builder.gep(words, [index]), "acquire", align=8)

    return emitting(types.int64(words, types.int64), emit)


@intrinsic
def publish(typing: Any, words: Any, index: Any, value: Any) -> Any:
    def emit(builder: Any, words: Any, index: Any, value: Any) -> None:
        builder.store_atomic(value, builder.gep(words, [index]), "release", align=8)

    return emitting(types.void(words, types.int64, types.int64), emit)


@intrinsic
def fetch_add(typing: Any, words: Any, index: Any, value: Any) -> Any:
    """Add to a word atomically, and return its earlier value."""

    def emit(builder: Any, words: Any, index: Any, value: Any) -> Any:
        return builder.atomic_rmw("add", builder.gep(words, [index]), value, "acq_rel")

    return emitting(types.int64(words, types.int64, types.int64), emit)


@intrinsic
def pause(typing: Any) -> Any:
    """While waiting, leave the core to its other hardware thread."""

    def emit(builder: Any) -> None:
        if TRIPLE.startswith("x86"):
            call(builder, "llvm.x86.sse2.pause", ir.VoidType())

    return emitting(types.void(), emit)


@intrinsic
def give_way(typing: Any) -> Any:
    """Let another thread that is waiting for this core have it."""
    name = "SwitchToThread" if sys.platform == "win32" else "sched_yield"
    return emitting(types.int32(), lambda builder: call(builder, name, ir.IntType(32)))
