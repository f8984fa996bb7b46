"""How the tree is laid out in its two tables.

A square of level k has side 2^k. Its id is 0 if it is empty, minus its number if it is a leaf
(level 5), and otherwise its number as a node. A node is eight int32, half a cache line:

    nw ne sw se | FULL result, stamp | PARTIAL result, stamp

A result is the node's centre, of half its side, some generations later: FULL after 2^(k−2),
PARTIAL after the present step's length modulo that. It holds only while its stamp is the
current one of its kind, so a change of rule or of step length forgets without any work.

A leaf is sixteen words: word y holds row y in its low half and row y + 16 in its high half.
"""

from typing import Any

from lifeapp.engines.jit import inline
from lifeapp.engines.vectors import bit_count

LEAF_LEVEL = 5
LEAF_SIDE = 1 << LEAF_LEVEL
LEAF_WORDS = 16
NODE_WORDS, KEY_WORDS = 4, 2

#: The number of int32 fields in a node, and the index of each.
FIELDS = 8
NW, NE, SW, SE = range(4)
FULL, PARTIAL = 4, 6
STAMP = 1


@inline
def leaf_row(leaf_halves: Any, leaf: int, y: int) -> Any:
    return leaf_halves[-leaf * LEAF_SIDE + 2 * (y & 15) + (y >> 4)] & 0xFFFFFFFF


@inline
def leaf_population(leaf_words: Any, leaf: int) -> int:
    total = 0
    for word in range(LEAF_WORDS):
        total += bit_count(leaf_words[-leaf * LEAF_WORDS + word])
    return total
