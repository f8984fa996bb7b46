"""How the tree is laid out in its two tables.

A square of level k has side 2^k. Its id is 0 if it is empty, minus its number if it is a leaf
(see leaves.py), and otherwise its number as a node. A node is eight int32, half a cache line:

    nw ne sw se | FULL result, stamp | PARTIAL result, stamp

A result is the node's centre, of half its side, some generations later: FULL after 2^(k−2),
PARTIAL after the present step's length modulo that. It holds only while its stamp is the
current one of its kind, so a change of rule or of step length forgets without any work.
"""

NODE_WORDS, KEY_WORDS = 4, 2

#: The number of int32 fields in a node, and the index of each.
FIELDS = 8
NW, NE, SW, SE = range(4)
FULL, PARTIAL = 4, 6
STAMP = 1
