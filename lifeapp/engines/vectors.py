"""`Rows`: eight 64-bit rows of cells as one value in a kernel, and operations on bits.

They are plain LLVM vectors: one register with AVX-512, two with AVX2, four elsewhere.
`&`, `|`, `^` and `~` work on them, and `<<` and `>>` shift each row, bringing in zeros.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from lifeapp.core.raster import FULL
from lifeapp.engines.jit import CPU_FEATURES, inline, intrinsic

Rows: TypeAlias = Any
LANES = 8
#: Whether any function of three bits is one instruction.
HAS_GATES = "+avx512f" in CPU_FEATURES

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_VECTOR, _BYTES = ir.VectorType(_WORD, LANES), ir.VectorType(_BYTE, 8 * LANES)


class _RowsType(types.Type):  # type: ignore[misc]
    pass


_ROWS = _RowsType("Rows")
extending.register_model(_RowsType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _VECTOR)
)


def emitting(signature: Any, emit: Callable[..., Any]) -> Any:
    """The typing of an intrinsic whose code is `emit(builder, *arguments)`."""
    return signature, lambda context, builder, signature, arguments: emit(builder, *arguments)


def shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def splat(builder: Any, value: Any, lanes: int = LANES) -> Any:
    """A vector with that integer in every lane."""
    vector = builder.insert_element(ir.VectorType(value.type, lanes)(None), value, _WORD(0))
    return shuffle(builder, vector, vector, [0] * lanes)


def _address(builder: Any, pointer: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [index]), _VECTOR.as_pointer())


def _define(operation: Any, emit: Callable[..., Any], *operands: Any) -> None:
    def result(first: Any) -> Any:
        return _ROWS if first == _ROWS else None

    typer = result if len(operands) == 1 else lambda first, second: result(first)
    extending.type_callable(operation)(lambda context: typer)
    extending.lower_builtin(operation, *operands)(emitting(None, emit)[1])


for _operation in operator.and_, operator.iand:
    _define(_operation, ir.IRBuilder.and_, _ROWS, _ROWS)
for _operation in operator.or_, operator.ior:
    _define(_operation, ir.IRBuilder.or_, _ROWS, _ROWS)
_define(operator.xor, ir.IRBuilder.xor, _ROWS, _ROWS)
_define(operator.invert, lambda builder, rows: builder.xor(rows, _VECTOR([-1] * LANES)), _ROWS)
_define(operator.lshift, lambda b, rows, by: b.shl(rows, splat(b, by)), _ROWS, types.Integer)
_define(operator.rshift, lambda b, rows, by: b.lshr(rows, splat(b, by)), _ROWS, types.Integer)


def gate(formula: Callable[[Rows, Rows, Rows], Rows]) -> Callable[[Rows, Rows, Rows], Rows]:
    """A bitwise function of three Rows, where HAS_GATES. LLVM often misses that instruction."""
    truth_table = ir.IntType(32)(formula(0b11110000, 0b11001100, 0b10101010) & 0xFF)

    def emit(builder: Any, *rows: Any) -> Any:
        return call(builder, "llvm.x86.avx512.pternlog.q.512", _VECTOR, *rows, truth_table)

    return intrinsic(lambda typing, a, b, c: emitting(_ROWS(_ROWS, _ROWS, _ROWS), emit))


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


@intrinsic
def repeated(typing: Any, word: Any) -> Any:
    return emitting(_ROWS(types.int64), splat)


@intrinsic
def pointer_to(typing: Any, array: Any) -> Any:
    """The first element of a contiguous array. Indexing a pointer has no negative wrap-round."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), emit


@intrinsic
def row_of(typing: Any, array: Any, index: Any) -> Any:
    """A pointer to the first element of `array[index]`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        parts = context.make_array(array)(context, builder, arguments[0])
        offset = arguments[1]
        for length in cgutils.unpack_tuple(builder, parts.shape)[1:]:
            offset = builder.mul(offset, length)
        return builder.gep(parts.data, [offset])

    return types.CPointer(array.dtype)(array, types.int64), emit


@intrinsic
def scratch(typing: Any, length: Any) -> Any:
    """A constant number of words on the stack, aligned for Rows."""

    def emit(builder: Any, _: Any) -> Any:
        with builder.goto_entry_block():
            words = builder.alloca(ir.ArrayType(_WORD, length.literal_value))
        words.align = 8 * LANES
        return builder.bitcast(words, _WORD.as_pointer())

    return emitting(types.CPointer(types.int64)(length), emit)


@intrinsic
def prefetch(typing: Any, words: Any, index: Any) -> Any:
    def emit(builder: Any, words: Any, index: Any) -> None:
        reading, nearest_cache, data = map(ir.IntType(32), (0, 3, 1))
        address = builder.bitcast(builder.gep(words, [index]), _WORD.as_pointer())
        call(builder, "llvm.prefetch.p0", ir.VoidType(), address, reading, nearest_cache, data)

    return emitting(types.void(words, types.int64), emit)


@intrinsic
def load(typing: Any, words: Any, index: Any) -> Any:
    return emitting(
        _ROWS(words, types.int64), lambda b, *place: b.load(_address(b, *place), align=8)
    )


@intrinsic
def store(typing: Any, words: Any, index: Any, rows: Any) -> Any:
    def emit(builder: Any, words: Any, index: Any, rows: Any) -> None:
        builder.store(rows, _address(builder, words, index), align=8)

    return emitting(types.void(words, types.int64, _ROWS), emit)


@intrinsic
def set_byte(typing: Any, words: Any, index: Any, byte: Any, value: Any) -> Any:
    """Replace bits 8·byte to 8·byte + 7 of a word."""

    def emit(builder: Any, words: Any, index: Any, byte: Any, value: Any) -> None:
        start = builder.bitcast(builder.gep(words, [index]), _BYTE.as_pointer())
        builder.store(builder.trunc(value, _BYTE), builder.gep(start, [byte]))

    return emitting(types.void(words, types.int64, types.int64, types.int64), emit)


@intrinsic
def straddling(typing: Any, upper: Any, lower: Any, start: Any) -> Any:
    """Eight of the sixteen rows of `upper` and `lower`, from a constant `start`."""
    lanes = [start.literal_value + lane for lane in range(LANES)]
    return emitting(_ROWS(_ROWS, _ROWS, start), lambda b, u, v, _: shuffle(b, u, v, lanes))


@intrinsic
def words_at(typing: Any, words: Any, index: Any) -> Any:
    """A pointer to words[index]."""
    return emitting(words(words, types.int64), lambda b, words, index: b.gep(words, [index]))


@intrinsic
def bytes_at(typing: Any, words: Any, index: Any) -> Any:
    """A pointer to the bytes from words[index] on."""

    def emit(builder: Any, words: Any, index: Any) -> Any:
        return builder.bitcast(builder.gep(words, [index]), _BYTE.as_pointer())

    return emitting(types.CPointer(types.uint8)(words, types.int64), emit)


@intrinsic
def bits_to_bytes(typing: Any, word: Any, value: Any) -> Any:
    """Rows as 64 bytes: byte i is `value` if bit i of the word is set, and otherwise 0."""

    def emit(builder: Any, word: Any, value: Any) -> Any:
        values = splat(builder, builder.trunc(value, _BYTE), _BYTES.count)
        flags = builder.bitcast(word, ir.VectorType(ir.IntType(1), _BYTES.count))
        return builder.bitcast(builder.select(flags, values, _BYTES(None)), _VECTOR)

    return emitting(_ROWS(types.int64, types.int64), emit)


@intrinsic
def bytes_to_bits(typing: Any, rows: Any, mask: Any) -> Any:
    """Bit i is set if byte i of the rows has any bit of the mask."""

    def emit(builder: Any, rows: Any, mask: Any) -> Any:
        masks = splat(builder, builder.trunc(mask, _BYTE), _BYTES.count)
        masked = builder.and_(builder.bitcast(rows, _BYTES), masks)
        return builder.bitcast(builder.icmp_unsigned("!=", masked, _BYTES(None)), _WORD)

    return emitting(types.int64(_ROWS, types.int64), emit)


@intrinsic
def occupied(typing: Any, rows: Any) -> Any:
    """Bit i is set if row i is not empty."""

    def emit(builder: Any, rows: Any) -> Any:
        flags = builder.icmp_unsigned("!=", rows, _VECTOR(None))
        return builder.zext(builder.bitcast(flags, _BYTE), _WORD)

    return emitting(types.int64(_ROWS), emit)


@intrinsic
def bit_count(typing: Any, word: Any) -> Any:
    return emitting(types.int64(types.int64), ir.IRBuilder.ctpop)


@intrinsic
def bit_counts(typing: Any, rows: Any) -> Any:
    return emitting(_ROWS(_ROWS), lambda b, rows: call(b, "llvm.ctpop.v8i64", _VECTOR, rows))


@intrinsic
def plus(typing: Any, first: Any, second: Any) -> Any:
    return emitting(_ROWS(_ROWS, _ROWS), ir.IRBuilder.add)


@intrinsic
def total(typing: Any, rows: Any) -> Any:
    """The sum of the eight words."""
    name = "llvm.vector.reduce.add.v8i64"
    return emitting(types.int64(_ROWS), lambda b, rows: call(b, name, _WORD, rows))


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    """The position of the lowest set bit of a word that is not zero."""
    return emitting(types.int64(types.int64), lambda b, word: b.cttz(word, cgutils.true_bit))


@intrinsic
def highest_bit(typing: Any, word: Any) -> Any:
    """The position of the highest set bit of a word that is not zero."""
    return emitting(
        types.int64(types.int64), lambda b, word: b.sub(_WORD(63), b.ctlz(word, cgutils.true_bit))
    )


@inline
def pixel_value(population: int, shift: int) -> int:
    """The pixel for a square of side 2^shift with that many cells, as in core.raster."""
    return -(-FULL * population >> min(2 * shift, 63)) if shift else population
