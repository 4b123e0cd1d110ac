"""Combinatory Categorial Grammar."""

from misparse.core.errors.editor import Editor


class DerivationEditor(Editor):
    """Derivations, in which rules combine the categories of words."""


class SupertagEditor(Editor):
    """A category for each word."""


class CcgDependencyEditor(Editor):
    """Dependencies between predicates and their arguments."""
