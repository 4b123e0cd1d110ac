"""Graphs of dependencies, in which a word may have several heads."""

from misparse.core.errors.layout import Layout


class GraphLayout(Layout):
    """The grammatical relations of RASP and DepBank."""


class StanfordLayout(Layout):
    """Stanford's typed dependencies, basic or collapsed."""
