"""Golly's .rule files: finding them, reading them, and compiling their tables and trees."""
