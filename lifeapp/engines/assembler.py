"""A circuit as machine code, which kernels call by its address.

numba takes seconds to compile a kernel. LLVM alone takes milliseconds for a loop like this one,
which runs several times faster than a kernel that reads the gates from a table.
"""

from functools import cache
from itertools import count
from typing import Any

from llvmlite import binding, ir
from numba import types

from lifeapp.engines.forking import assembling_lock
from lifeapp.engines.jit import CPU_FEATURES, CPU_NAME, TRIPLE, intrinsic
from lifeapp.engines.synthesis import Wire
from lifeapp.engines.vectors import emitting

#: The rows in one register. A circuit has too many wires to use two registers for each.
_LANES = 8 if "+avx512f" in CPU_FEATURES else 4 if "+avx2" in CPU_FEATURES else 2
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, _LANES)
_LOOP = ir.FunctionType(ir.VoidType(), [_WORD.as_pointer(), _WORD, _WORD])

_numbers = count()


def assemble(output: Wire) -> int:
    """Compile a circuit's loop and return its address. The code, a page or two, is never freed."""
    with assembling_lock:
        name, linker = f"circuit{next(_numbers)}", _linker()
        module = binding.parse_assembly(str(_loop(name, output)))
        linker.add_module(module)
        linker.finalize_object()
        address: int = linker.get_function_address(name)
        linker.remove_module(module)
    return address


@intrinsic
def run_circuit(typing: Any, address: Any, strip: Any, start: Any, stop: Any) -> Any:
    """Replace each word of strip[start:stop], at least one, by the output for the next row."""

    def emit(builder: Any, address: Any, *arguments: Any) -> None:
        builder.call(builder.inttoptr(address, _LOOP.as_pointer()), arguments)

    return emitting(types.void(types.int64, strip, types.int64, types.int64), emit)


@cache
def _linker() -> Any:
    target = binding.Target.from_triple(TRIPLE)
    machine = target.create_target_machine(CPU_NAME, ",".join(CPU_FEATURES), jit=True)
    return binding.create_mcjit_compiler(binding.parse_assembly(""), machine)


def _loop(name: str, output: Wire) -> Any:
    function = ir.Function(ir.Module(), _LOOP, name)
    function.attributes.add("nounwind")
    strip, start, stop = function.args
    entry, body, end = (function.append_basic_block() for _ in range(3))
    ir.IRBuilder(entry).branch(body)
    ir.IRBuilder(end).ret_void()
    builder = ir.IRBuilder(body)
    y = builder.phi(_WORD)

    def rows(offset: int) -> Any:
        first = builder.gep(strip, [builder.add(y, _WORD(offset))])
        return builder.bitcast(first, _VECTOR.as_pointer())

    values: dict[Wire, Any] = {}
    for wire in output.in_order(set()):
        if wire.operation == "load":
            values[wire] = builder.load(rows(wire.amount), align=8)
            continue
        operands = [values[operand] for operand in wire.operands]
        operands += [_VECTOR([wire.amount] * _LANES)] if wire.amount else []
        values[wire] = getattr(builder, wire.operation)(*operands)
    builder.store(values[output], rows(0), align=8)

    next_y = builder.add(y, _WORD(_LANES))
    y.add_incoming(start, entry)
    y.add_incoming(next_y, body)
    builder.cbranch(builder.icmp_signed("<", next_y, stop), body, end)
    return function.module
