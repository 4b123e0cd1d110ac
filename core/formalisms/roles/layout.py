"""Semantic roles."""

from misparse.core.errors.layout import Layout


class RoleLayout(Layout):
    """Arguments that are spans of words, as in CoNLL-2005."""


class HeadRoleLayout(Layout):
    """Arguments that are head words, as in CoNLL-2009."""


class AgainstTreesLayout(Layout):
    """The arguments of one file set against the phrases of the other."""
