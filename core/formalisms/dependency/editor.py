"""Trees of dependencies."""

from misparse.core.errors.editor import Editor


class DependencyEditor(Editor):
    """Trees in which each word has one head and one relation."""
