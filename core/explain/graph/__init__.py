"""Errors in graphs of relations, in which a word may have several heads."""
