"""The errors in discontinuous trees. Each is one wrong bracket, or one of each side."""

from collections.abc import Callable, Iterator

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import ItemExplainer
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error, Site
from misparse.core.formalisms.constituency.discontinuous_scoring import (
    PUNCTUATION,
    Discontinuous,
    Scored,
    across_punctuation,
)
from misparse.core.model.items import Item, Span
from misparse.core.model.quoting import excerpt
from misparse.core.model.sentence import Sentence

MOST_PIECES = 4  # that are quoted


class DiscontinuousExplainer(ItemExplainer):
    convention: Discontinuous

    def explain(self, pair: Pair) -> tuple[list[Error], list[tuple[int, int]]]:
        errors, _ = super().explain(pair)
        gold, system = pair.gold.layer("xpos"), pair.system.layer("xpos")
        twins = [] if pair.system.problem else pair.to_system()
        wrong_tags = [
            (word, twin)
            for word, twin in enumerate(twins)
            if twin >= 0 and gold[word] not in PUNCTUATION and gold[word] != system[twin]
        ]
        return errors, wrong_tags

    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        if not missing and not extra:
            return []
        ours, theirs = self.convention.scored(pair)
        golds = [(span, ours[span]) for span in missing if isinstance(span, Span)]
        systems = [(span, theirs[span]) for span in extra if isinstance(span, Span)]
        errors = []
        for gold, system in take_pairs(golds, systems, lambda a, b: a.pieces == b.pieces):
            text = f"{quoted(pair.gold, gold)} is {gold.label}. The parser has {system.label}."
            errors.append(error_of(pair, ErrorClass.LABEL, text, gold, system))
        for gold, system in take_pairs(golds, systems, share_an_edge):
            text = f"The {gold.label} is {quoted(pair.gold, gold)}. "
            text += f"The parser's is {quoted(pair.system, system)}."
            errors.append(error_of(pair, ErrorClass.BOUNDARY, text, gold, system))
        for gold, _ in golds:
            text = f"The parser lacks the {gold.label} {quoted(pair.gold, gold)}."
            errors.append(error_of(pair, ErrorClass.MISSING, text, gold, None))
        for system, _ in systems:
            text = f"Gold lacks the parser's {system.label} {quoted(pair.system, system)}."
            errors.append(error_of(pair, ErrorClass.EXTRA, text, None, system))
        return errors


def take_pairs(
    golds: list[tuple[Span, Scored]],
    systems: list[tuple[Span, Scored]],
    belong_together: Callable[[Scored, Scored], bool],
) -> Iterator[tuple[Span, Span]]:
    """Remove from the two lists the brackets that belong together, and give them in pairs."""
    for gold in golds.copy():
        system = next((each for each in systems if belong_together(gold[1], each[1])), None)
        if system:
            golds.remove(gold)
            systems.remove(system)
            yield gold[0], system[0]


def share_an_edge(gold: Scored, system: Scored) -> bool:
    """Whether two brackets of one label have the same first word or the same last."""
    same_start = gold.pieces[0][0] == system.pieces[0][0]
    return gold.label == system.label and (same_start or gold.pieces[-1][1] == system.pieces[-1][1])


def quoted(tree: Sentence, span: Span) -> str:
    """A phrase's words, with `[…]` for each gap that holds more than punctuation."""
    pieces = across_punctuation(tree, span).pieces()
    parts = [excerpt(tree.words, start, end) for start, end in pieces]
    if len(parts) > MOST_PIECES:
        parts = [*parts[: MOST_PIECES - 1], parts[-1]]
    return f'"{" […] ".join(parts)}"'


def error_of(
    pair: Pair, class_: ErrorClass, text: str, gold: Span | None, system: Span | None
) -> Error:
    if gold:
        start, end = gold.start, gold.end
    else:
        assert system
        start, end = pair.gold_word_at(system.start), pair.gold_word_at(system.end - 1) + 1
    sites = [Site(span.label, span.start) if span else Site() for span in (gold, system)]
    missing, extra = [gold] if gold else [], [system] if system else []
    return Error(class_, text, start, end, sites[0], sites[1], missing=missing, extra=extra)
