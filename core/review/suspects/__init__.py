"""Likely errors in the gold standard."""
