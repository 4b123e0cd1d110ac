"""Combinatory Categorial Grammar."""

from misparse.core.errors.layout import Layout


class DerivationLayout(Layout):
    """Derivations, in which rules combine the categories of words."""


class SupertagLayout(Layout):
    """A category for each word."""


class CcgDependencyLayout(Layout):
    """Dependencies between predicates and their arguments."""
