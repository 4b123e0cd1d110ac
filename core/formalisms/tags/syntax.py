"""Describes tagged words and labelled items."""

from misparse.core.errors.syntax import Decision, Syntax


class TagSyntax(Syntax):
    """Each word's tag is an item."""

    decisions = (Decision.TAG,)
    items_are_tags = True


class LabelSyntax(TagSyntax):
    """The same for a list of labelled items, whose errors are wrong labels and not wrong tags."""

    has_tag_errors = False
