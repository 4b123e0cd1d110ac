"""A tag on each word, or a label on each item."""

from misparse.core.errors.layout import Layout


class TagLayout(Layout):
    """Sentences with a tag on each word."""


class LabelLayout(Layout):
    """A list of items with one label each."""
