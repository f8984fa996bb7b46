"""The theme, icons and small widgets."""
