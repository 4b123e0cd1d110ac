"""Trees of phrases."""

from misparse.core.errors.syntax import Syntax


class TreeSyntax(Syntax):
    """Trees in which each phrase is a run of words, as in the Penn Treebank."""


class DiscontinuousSyntax(Syntax):
    """Trees in which a phrase may have gaps."""
