"""Engines without kernels, on which analysis runs small patterns without loading numba."""
