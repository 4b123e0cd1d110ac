"""Graphs of dependencies, in which a word may have several heads."""

from misparse.core.errors.editor import Editor


class GraphEditor(Editor):
    """The grammatical relations of RASP and DepBank."""


class StanfordEditor(Editor):
    """Stanford's typed dependencies, basic or collapsed."""
