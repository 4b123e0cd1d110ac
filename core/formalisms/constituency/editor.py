"""Trees of phrases."""

from misparse.core.errors.editor import Editor


class TreeEditor(Editor):
    """Trees in which each phrase is a run of words, as in the Penn Treebank."""


class DiscontinuousEditor(Editor):
    """Trees in which a phrase may have gaps."""
