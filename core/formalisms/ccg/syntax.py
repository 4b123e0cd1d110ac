"""Combinatory Categorial Grammar."""

from misparse.core.errors.syntax import Syntax


class DerivationSyntax(Syntax):
    """Derivations, in which rules combine the categories of words."""


class SupertagSyntax(Syntax):
    """A category for each word."""


class CcgDependencySyntax(Syntax):
    """Dependencies between predicates and their arguments."""
