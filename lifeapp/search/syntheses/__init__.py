"""Collisions of gliders that make an object."""
