"""A rule table of three states, with colours for a black ground, names and icons."""

#: A lone walker goes east. One that stands on a wall becomes a wall.
MARCH = """@RULE March
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
0,0,0,0,1,1
1,0,0,0,0,0
1,0,0,2,0,2
@NAMES
1 walker
2 <b>wall</b>
@COLORS
0 0 0 0
1 255 0 0
2 255 255 255
@ICONS
circles
"""
#: The same, but the walker goes west.
MARCH_WEST = MARCH.replace("0,0,0,0,1,1", "0,0,1,0,0,1")
