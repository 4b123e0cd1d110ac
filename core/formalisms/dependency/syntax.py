"""Trees of dependencies."""

from misparse.core.errors.syntax import Syntax


class DependencySyntax(Syntax):
    """Trees in which each word has one head and one relation."""
