"""Gives, stores and exchanges verdicts on a gold treebank, and makes their corrections."""
