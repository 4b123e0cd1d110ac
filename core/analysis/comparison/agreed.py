"""With no gold: the sentences on which two parsers agree."""

from collections.abc import Iterator

from misparse.core.analysis.aligned import AlignedCorpus


def agreed(comparison: AlignedCorpus) -> Iterator[str]:
    """The first parser's text of each sentence with the same words, tags and tree in both."""
    for pair in comparison:
        if not comparison.explain(pair) and not pair.gold.tree_fault() and pair.system.words:
            yield pair.gold.source + comparison.gold.readers[pair.gold.path].separator
