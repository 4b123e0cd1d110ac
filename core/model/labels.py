"""How the labels of bracketed trees are written."""

import re

from misparse.core.support.cache import memoize

WRAPPERS = frozenset({"TOP", "ROOT", "S1", ""})


@memoize
def bare(label: str) -> str:
    """A label without its function tags and indices."""
    return re.split("[-=]", label, maxsplit=1)[0]


# The tags of the Penn Treebank's punctuation, which takes no room in a bracket.
PUNCTUATION_TAGS = frozenset({",", ":", "``", "''", "."})
