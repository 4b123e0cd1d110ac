"""Finds the sentences on which two parsers agree, for when there is no gold."""

from collections.abc import Iterator

from misparse.core.analysis.evaluation import Evaluation


def agreed_sentences(evaluation: Evaluation) -> Iterator[str]:
    """Yield each sentence that both parsers analyse alike, as the first one's file has it.

    The first parser stands in for gold. A sentence that either failed on is passed over.
    """
    for pair in evaluation:
        first, second = pair.gold, pair.system
        if second.words and not first.structure_fault() and not evaluation.explain(pair):
            yield first.source + evaluation.gold.readers[first.path].separator
