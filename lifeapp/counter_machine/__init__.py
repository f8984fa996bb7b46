"""Compiles programs for two counters to Life patterns. docs/counter-machine.md has the design."""
