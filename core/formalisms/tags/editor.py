"""Works out corrections to tags, and to the labels of items."""

from misparse.core.errors.editor import EditKind, Editor


class TagEditor(Editor):
    """Corrects analyses that have nothing but a tag on each word."""

    edits = (EditKind.TAG,)
