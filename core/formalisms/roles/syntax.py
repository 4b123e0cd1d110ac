"""Semantic roles."""

from misparse.core.errors.syntax import Syntax


class RoleSyntax(Syntax):
    """Arguments that are spans of words, as in CoNLL-2005."""


class HeadRoleSyntax(Syntax):
    """Arguments that are head words, as in CoNLL-2009."""


class AgainstTreesSyntax(Syntax):
    """The arguments of one file set against the phrases of the other."""
