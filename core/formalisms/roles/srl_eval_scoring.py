"""Reads and compares spans with the quirks of `srl-eval.pl`, for --official."""

from collections.abc import Hashable, Sequence

from misparse.core.align.pairs import Pair
from misparse.core.formats.roles.columns import arguments
from misparse.core.model.items import Bracket, Item, Span, words_of
from misparse.core.model.shapes import SpanSentence
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.diff import Diff
from misparse.core.scoring.matching import Key, match, unlabelled


def targets(sentence: SpanSentence) -> set[int]:
    """Return the predicates as `srl-eval.pl` finds them: the words that have a lemma."""
    return {word for word, lemma in enumerate(sentence.layer("lemma")) if lemma != "_"}


def without_verbs(items: Sequence[Item]) -> list[Item]:
    """Return the items that are not the predicate's own span."""
    return [item for item in items if item.label != "V"]


def counted_spans(
    pair: Pair[SpanSentence], shared: dict[int, int]
) -> tuple[list[Span], list[Span]]:
    """Return the spans of each side that the scorer counts, V included.

    `shared` has the system's word for each gold predicate that the system has too.
    """
    gold_predicates, system_predicates = targets(pair.gold), set(shared.values())
    gold = innermost([span for span in pair.gold.spans if span.anchor in gold_predicates])
    system = innermost([span for span in pair.system.spans if span.anchor in system_predicates])
    return one_for_each_extent(gold), system


def innermost(spans: list[Span]) -> list[Span]:
    """Drop the outer of any two labels on just the same words, which the scorer loses."""
    extents = [(span.anchor, piece) for span in spans for piece in span.pieces()]
    if len(set(extents)) == len(extents):
        return spans
    columns: dict[int, dict[tuple[int, int], Bracket]] = {}
    for span in spans:
        assert span.anchor is not None
        for label, start, end in span.labelled_pieces():
            columns.setdefault(span.anchor, {}).setdefault((start, end), (label, start, end))
    kept = []
    for anchor, pieces in columns.items():
        kept += arguments([pieces[extent] for extent in sorted(pieces)], anchor)
    return kept


def one_for_each_extent(spans: list[Span]) -> list[Span]:
    """Keep only the inner of any gold arguments that have the same first and last word."""
    inner: dict[Hashable, Span] = {}
    for span in spans:
        inner.setdefault((span.start, span.end, span.anchor), span)
    return list(inner.values())


def with_parts(spans: list[Span]) -> list[Span]:
    """Return spans as the scorer compares them, with their parts in place of their gaps.

    It takes the pieces that are nested in an argument's first piece for that piece.
    """
    pieces = {Span("", *piece, anchor=span.anchor) for span in spans for piece in span.pieces()}
    nested: dict[Span, list[tuple[int, int]]] = {}
    around: list[Span] = []  # the pieces that hold the one at hand, the outermost first
    for piece in sorted(pieces, key=lambda piece: (piece.anchor, piece.start, -piece.end)):
        while around and (around[-1].anchor != piece.anchor or around[-1].end < piece.end):
            around.pop()
        if around:
            nested.setdefault(around[-1], []).append((piece.start, piece.end))
        around.append(piece)
    compared = []
    for span in spans:
        first, *rest = span.pieces()
        parts = nested.get(Span("", *first, anchor=span.anchor), [first])
        compared.append(span._replace(gaps=(*parts, *rest)))
    return compared


def match_parts(pair: Pair[SpanSentence], gold: list[Span], system: list[Span], key: Key) -> Diff:
    """Match spans by their parts. Where the words differ, which the scorer refuses, by pieces."""
    if pair.alignment or gold == system:
        return match(pair, gold, system, key)
    gold_keys = list(map(key, with_parts(gold)))
    return Diff.by_keys(gold, system, gold_keys, list(map(key, with_parts(system))))


def count_unlabelled(pair: Pair[SpanSentence], gold: list[Span], system: list[Span]) -> Counts:
    """Count as `srl-eval.pl -C` does: an argument that matches a V is neither right nor wrong."""
    diff = match_parts(pair, gold, system, unlabelled)
    missing, extra = len(without_verbs(diff.missing)), len(without_verbs(diff.extra))
    paired = [span for span in system if span not in diff.extra and span.label != "V"]
    verbs = [span for span in gold if span.label == "V"]
    correct = len(match(pair, verbs, paired, words_of).extra)
    return correct, correct + missing, correct + extra
