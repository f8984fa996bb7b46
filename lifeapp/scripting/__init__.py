"""Running the user's Python in a process of its own, on a copy of a tab."""
