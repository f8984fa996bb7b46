"""What the window can do. A feature is one folder here, and one line in FEATURES.

Its `install` is given the Context, adds any widgets, and returns its rows for the table of actions.
"""

FEATURES = [
    "playback",
    "tabs",
    "files",
    "editing",
    "library",
    "annotations",
    "rules",
    "states",
    "export",
    "aiming",
    "view",
    "view3d",
    "objects",
    "counter_machine",
    "timeline",
    "console",
    "search",
    "tour",
    "presenting",
    "commands",
    "help",
]
