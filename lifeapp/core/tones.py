"""A tone is one byte that says whether a cell is live, and how long it has been in that state.

It is LIVE or DEAD plus the generations since the cell last changed, up to MEMORY.
"""

MEMORY = 32
#: Tones start at 1, because 0 marks the pixels outside a raster.
LIVE = 1
DEAD = LIVE + MEMORY + 1
