"""Verdicts on a gold treebank: giving, keeping and exchanging them, and correcting the file."""
