"""Trees of phrases."""

from misparse.core.errors.layout import Layout


class TreeLayout(Layout):
    """Trees in which each phrase is a run of words, as in the Penn Treebank."""


class DiscontinuousLayout(Layout):
    """Trees in which a phrase may have gaps."""
