"""Errors in tagged text and in labelled items."""
