"""A tag on each word, or a label on each item."""

from misparse.core.errors.editor import Editor


class TagEditor(Editor):
    """Sentences with a tag on each word."""


class LabelEditor(Editor):
    """A list of items with one label each."""
