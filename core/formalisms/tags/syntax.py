"""A tag on each word, or a label on each item."""

from misparse.core.errors.syntax import Syntax


class TagSyntax(Syntax):
    """Sentences with a tag on each word."""


class LabelSyntax(Syntax):
    """A list of items with one label each."""
