"""Any flat rule as a circuit of logic gates. Imports no numba.

Most rules mostly count, so the search starts from an adder of the neighbours. A rule that only
counts takes about 30 gates, one with a few letters 50, and the most tangled MAP 160.
"""

from collections.abc import Iterator, Sequence

from lifeapp.core.neighbourhood import MOORE
from lifeapp.core.rule import Rule
from lifeapp.engines.synthesis import Circuit, Wire
from lifeapp.rules.tables import counts, tables

#: Some rules treat two kinds of cell differently. A mask this many words past each row marks the
#: second kind: the triangles that point up, or the rows below a live background.
FORMS = 128

_FORM = Wire("load", amount=1 + FORMS)
_ROWS = {dy: Wire("load", amount=1 + dy) for dy in (-1, 0, 1)}
_BLOCK = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def circuits(rule: Rule) -> list[Wire]:
    """The rule's output wire: one for all generations, or one for even ones and one for odd."""
    pair = tables(rule)
    if pair is None:
        return [_of_triangles(rule)]
    return [
        min(_attempts(rule, table), key=lambda output: output.gate_count)
        for table in ([b"".join(pair)] if rule.area else dict.fromkeys(pair))
    ]


def _attempts(rule: Rule, table: bytes) -> Iterator[Wire]:
    """Candidate circuits for a table: with and without an adder, and in two orders of inputs."""
    lives = _signal(table)
    for has_adder in [True] if counts(rule) else [True, False]:
        for order in [], sorted(_BLOCK, key=lambda place: abs(place[0]) + abs(place[1])):
            circuit = Circuit([_FORM] * bool(rule.area) + [_cell(*place) for place in _BLOCK])
            cells = dict(zip(_BLOCK, circuit.inputs[-len(_BLOCK) :], strict=True))
            if has_adder and rule.neighbourhood == MOORE:
                _count_by_columns(circuit, cells)
            elif has_adder:
                circuit.count([cells[dx, dy] for dx, dy, _ in rule.neighbourhood.offsets])
            splits = [cells[place] for place in order]
            yield circuit.wires[circuit.separating(lives, circuit.not_(lives), splits)]


def _count_by_columns(circuit: Circuit, cells: dict[tuple[int, int], int]) -> None:
    """Add a Moore adder, which sums one column and shifts that sum for the other two."""
    middle = circuit.add(cells[0, -1], cells[0, 1], cells[0, 0])
    columns = [circuit.add(cells[0, -1], cells[0, 1])]
    for dx in -1, 1:
        a, b, c = (cells[dx, dy] for dy in (-1, 0, 1))
        low = circuit.define(a ^ b ^ c, _shifted(circuit.wires[middle[0]], dx))
        high = circuit.define(a & b | c & (a | b), _shifted(circuit.wires[middle[1]], dx))
        columns.insert(0, (low, high))
    circuit.count(*zip(*columns, strict=True))


def _of_triangles(rule: Rule) -> Wire:
    pair, offsets = counts(rule), [offset[:2] for offset in rule.neighbourhood.offsets]
    assert pair

    def neighbour(dx: int, dy: int) -> Wire:
        """A triangle that points up has its neighbours upside down."""
        if (dx, -dy) in offsets:
            return _cell(dx, dy)
        usual = _cell(dx, dy)
        difference = Wire("xor", (usual, _cell(dx, -dy)))
        return Wire("xor", (usual, Wire("and_", (difference, _FORM))))

    circuit = Circuit([_cell(0, 0), *(neighbour(*offset) for offset in offsets)])
    bits = circuit.count(circuit.inputs[1:])
    lives = _signal([n.bit_count() in side for side in pair[0] for n in range(1 << len(offsets))])
    return circuit.wires[circuit.separating(lives, circuit.not_(lives), bits[::-1])]


def _cell(dx: int, dy: int) -> Wire:
    return _shifted(_ROWS[dy], dx)


def _shifted(wire: Wire, dx: int) -> Wire:
    return Wire("lshr" if dx > 0 else "shl", (wire,), abs(dx)) if dx else wire


def _signal(truth: Sequence[int]) -> int:
    return sum(bit << place for place, bit in enumerate(truth))
