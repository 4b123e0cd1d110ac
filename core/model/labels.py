"""How the labels of bracketed trees are written."""

import re

from misparse.core.support.cache import memoize

# The labels of the bracket that some treebanks and parsers put round a whole tree.
WRAPPERS = frozenset({"TOP", "ROOT", "S1", ""})
# The tags of the Penn Treebank's punctuation, which takes no room in a bracket.
PUNCTUATION_TAGS = frozenset({",", ":", "``", "''", "."})


@memoize
def bare(label: str) -> str:
    """Return a label without its function tags and indices: NP for NP-SBJ-1."""
    return re.split("[-=]", label, maxsplit=1)[0]
