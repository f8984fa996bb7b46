"""Rebuilds the table of glider syntheses, by running tens of millions of collisions."""
