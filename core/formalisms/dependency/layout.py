"""Trees of dependencies."""

from misparse.core.errors.layout import Layout


class DependencyLayout(Layout):
    """Trees in which each word has one head and one relation."""
