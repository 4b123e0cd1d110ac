"""Compares two analyses of a sentence, and counts what matches."""
