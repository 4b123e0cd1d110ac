"""Semantic roles."""

from misparse.core.errors.editor import Editor


class RoleEditor(Editor):
    """Arguments that are spans of words, as in CoNLL-2005."""


class HeadRoleEditor(Editor):
    """Arguments that are head words, as in CoNLL-2009."""


class AgainstTreesEditor(Editor):
    """The arguments of one file set against the phrases of the other."""
