"""The version of lifeapp."""

__version__ = "0.1.0"
