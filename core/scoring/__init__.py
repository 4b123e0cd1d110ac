"""Diffing a pair of analyses and counting what matches."""
