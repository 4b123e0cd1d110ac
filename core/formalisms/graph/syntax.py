"""Graphs of dependencies, in which a word may have several heads."""

from misparse.core.errors.syntax import Syntax


class GraphSyntax(Syntax):
    """The grammatical relations of RASP and DepBank."""


class StanfordSyntax(Syntax):
    """Stanford's typed dependencies, basic or collapsed."""
