"""Limits on the size of input, each well above what real patterns need."""

MEGABYTE = 2**20

DEFAULT_MEMORY_BUDGET = 2048 * MEGABYTE

#: Digits in a generation count or a coordinate.
MAX_DIGITS = 10_000

#: Levels in a quadtree: room for coordinates of MAX_DIGITS digits.
MAX_DEPTH = 40_000

#: Cells that may be listed one by one, as most file formats do.
MAX_LISTED_CELLS = 200_000_000

#: Occupied 64×64 tiles that may be listed one by one, at 512 bytes each.
MAX_LISTED_TILES = 1_500_000

#: Occupied slices in a 3D file.
MAX_LISTED_SLICES = 10_000

#: Size of a coordinate or a run in a list of cells. Two of them add up within an int64.
MAX_LISTED_SPAN = 10**18

#: Size of a pattern file, unpacked.
MAX_FILE_BYTES = 512 * MEGABYTE

#: Files and folders in a zip archive.
MAX_ARCHIVE_MEMBERS = 20_000

#: Size of a file's name, author and comments together.
MAX_COMMENT_BYTES = 4 * MEGABYTE
MAX_COMMENT_LINES = 100_000

#: Distinct quadtree nodes that one file may hold or give rise to.
MAX_FILE_NODES = 4_000_000

#: Characters in an apgcode.
MAX_APGCODE_LENGTH = 1_000_000

#: Branches in a rule's decision diagram: its nodes times its states.
MAX_DIAGRAM_ENTRIES = 16_000_000

#: Size of a .rule file.
MAX_RULE_BYTES = 32 * MEGABYTE
MAX_RULE_LINES = 500_000

#: Variables and transitions of a rule table, as they are written.
MAX_TABLE_LINES = 300_000

#: States that a rule table's variables list in all, directly or through other variables.
MAX_VARIABLE_STATES = 1_000_000

#: Size of a .rule file's colours, names or icons. The rest of such a section is not read.
MAX_APPEARANCE_BYTES = 2 * MEGABYTE

#: Transitions of a rule table, counting each value of a bound variable and each turn or flip.
MAX_TRANSITIONS = 2_000_000

#: Branches that may be visited in all while a table is compiled. This bounds the time taken.
MAX_COMPILING_STEPS = 250_000_000
