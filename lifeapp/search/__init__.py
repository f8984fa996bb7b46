"""Searches: for what soups leave, for what makes an object, and for what fits a description."""
