"""`Lanes`: a sum for each of 64 cells in a row, as one value in a kernel.

They are plain LLVM vectors of 8, 16 or 32 bits to a lane, like the array that they go with.
`+`, `-` and multiplying by an int work on them, and wrap round.
"""

import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import extending, types

from lifeapp.engines.jit import intrinsic
from lifeapp.engines.vectors import LANES, call, emitting, shuffle, splat

Lanes: TypeAlias = Any
#: The cells in Lanes, which are those in a word of bits.
CHUNK = 64

_WORD, _BITS = ir.IntType(64), ir.VectorType(ir.IntType(1), CHUNK)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        super().__init__(f"Lanes{bits}")
        self.bits = bits


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), CHUNK)


extending.register_model(_LanesType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _vector(kind.bits))
)


def _splat(builder: Any, vector: Any, word: Any) -> Any:
    return splat(builder, builder.trunc(word, vector.element), CHUNK)


def _address(builder: Any, sums: Any, index: Any) -> Any:
    vector = _vector(sums.type.pointee.width)
    return builder.bitcast(builder.gep(sums, [index]), vector.as_pointer())


def _totals(builder: Any, lanes: Any) -> Any:
    for power in range(CHUNK.bit_length() - 1):
        earlier = [CHUNK + lane - (1 << power) for lane in range(CHUNK)]
        lanes = builder.add(lanes, shuffle(builder, lanes.type(None), lanes, earlier))
    return lanes


def _define(operation: Any, emit: Any, second: Any) -> None:
    extending.type_callable(operation)(
        lambda context: lambda first, other: first if isinstance(first, _LanesType) else None
    )
    extending.lower_builtin(operation, _LanesType, second)(emitting(None, emit)[1])


for _operation in operator.add, operator.iadd:
    _define(_operation, ir.IRBuilder.add, _LanesType)
for _operation in operator.sub, operator.isub:
    _define(_operation, ir.IRBuilder.sub, _LanesType)
_define(operator.mul, lambda b, lanes, by: b.mul(lanes, _splat(b, lanes.type, by)), types.Integer)


@intrinsic
def load_lanes(typing: Any, sums: Any, index: Any) -> Any:
    return emitting(
        _LanesType(sums.dtype.bitwidth)(sums, types.int64),
        lambda builder, *place: builder.load(_address(builder, *place), align=1),
    )


@intrinsic
def store_lanes(typing: Any, sums: Any, index: Any, lanes: Any) -> Any:
    def emit(builder: Any, sums: Any, index: Any, lanes: Any) -> None:
        builder.store(lanes, _address(builder, sums, index), align=1)

    return emitting(types.void(sums, types.int64, lanes), emit)


@intrinsic
def spread(typing: Any, sums: Any, word: Any, value: Any) -> Any:
    """Lanes like those of `sums`, with the value where the word has a bit, and 0 elsewhere."""
    vector = _vector(sums.dtype.bitwidth)

    def emit(builder: Any, _: Any, word: Any, value: Any) -> Any:
        flags = builder.bitcast(word, _BITS)
        return builder.select(flags, _splat(builder, vector, value), vector(None))

    return emitting(_LanesType(sums.dtype.bitwidth)(sums, types.int64, types.int64), emit)


@intrinsic
def running_total(typing: Any, lanes: Any) -> Any:
    """Each lane plus all those before it."""
    return emitting(lanes(lanes), _totals)


@intrinsic
def running_count(typing: Any, sums: Any, word: Any) -> Any:
    """The running total of a word's bits. It is added up in bytes, which are quickest."""
    vector = _vector(sums.dtype.bitwidth)

    def emit(builder: Any, _: Any, word: Any) -> Any:
        ones = builder.zext(builder.bitcast(word, _BITS), _vector(8))
        return builder.zext(_totals(builder, ones), vector)

    return emitting(_LanesType(sums.dtype.bitwidth)(sums, types.int64), emit)


@intrinsic
def last_lane(typing: Any, lanes: Any) -> Any:
    """The last lane, in every lane."""
    return emitting(lanes(lanes), lambda b, v: shuffle(b, v, v, [CHUNK - 1] * CHUNK))


@intrinsic
def within(typing: Any, lanes: Any, least: Any, more: Any) -> Any:
    """A bit for each lane that is from `least` to `least + more`."""

    def emit(builder: Any, lanes: Any, least: Any, more: Any) -> Any:
        above = builder.sub(lanes, _splat(builder, lanes.type, least))
        flags = builder.icmp_unsigned("<=", above, _splat(builder, lanes.type, more))
        return builder.bitcast(flags, _WORD)

    return emitting(types.int64(lanes, types.int64, types.int64), emit)


@intrinsic
def chosen_rows(typing: Any, rows: Any, bits: Any) -> Any:
    """The Rows, with row i emptied unless bit i is set."""

    def emit(builder: Any, rows: Any, bits: Any) -> Any:
        byte = builder.trunc(bits, ir.IntType(LANES))
        flags = builder.bitcast(byte, ir.VectorType(ir.IntType(1), LANES))
        return builder.select(flags, rows, rows.type(None))

    return emitting(rows(rows, types.int64), emit)


@intrinsic
def merged_rows(typing: Any, rows: Any) -> Any:
    """A word with the cells of all eight Rows."""
    return emitting(
        types.int64(rows),
        lambda b, rows: call(b, f"llvm.vector.reduce.or.v{LANES}i64", _WORD, rows),
    )
