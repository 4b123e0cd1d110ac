"""Groups a sentence's roles by their predicates, for the writers."""

from typing import NamedTuple

from misparse.core.formats.format import WriteError
from misparse.core.model.items import Span
from misparse.core.model.sentence import Sentence


class Proposition(NamedTuple):
    """A predicate's word, and its spans: the V and the arguments."""

    predicate: int
    spans: list[Span]


def propositions_of(sentence: Sentence) -> list[Proposition]:
    """Return a sentence's propositions in the order of their predicates."""
    if "sense" not in sentence.tags:
        raise WriteError("it has no semantic roles")
    senses = enumerate(sentence.tags["sense"])
    spans: dict[int, list[Span]] = {word: [] for word, sense in senses if sense != "_"}
    for span in sentence.all_spans():
        if span.anchor is None:
            raise WriteError(f"its {span.label[:20]} belongs to no predicate")
        spans.setdefault(span.anchor, []).append(span)
    return [Proposition(predicate, spans[predicate]) for predicate in sorted(spans)]
