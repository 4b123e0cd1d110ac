"""Says which words of two trees EVALB compares, and which sentences it leaves out."""

from dataclasses import dataclass

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.constituency.prm import Parameters
from misparse.core.formats.penn.notations import TRACE
from misparse.core.formats.penn.reader import PennReader
from misparse.core.model.shapes import TreeSentence
from misparse.core.support.notes import InputError, Note

QUOTES = ("'", '"', "/")


def kept_words(pair: Pair[TreeSentence], prm: Parameters) -> tuple[list[int], list[int]] | None:
    """Return the words that EVALB keeps of gold and of the system, or None if they differ."""
    gold, system = pair.gold, pair.system
    # A note on a tree that was not repaired is about brackets in words, which EVALB cannot read.
    if gold.notes or (system.notes and not system.fault):
        return None
    in_gold, in_system = undeleted_words(gold, prm), undeleted_words(system, prm)
    if not in_system:
        return None
    if len(in_gold) != len(in_system):
        restore_quotes(Quotes(gold, in_gold, prm), Quotes(system, in_system, prm))
    gold_forms = [gold.words[word] for word in in_gold]
    system_forms = [system.words[word] for word in in_system]
    if len(in_gold) != len(in_system) or " " in "".join(gold_forms):
        return None
    if gold_forms == system_forms or all(map(prm.words.match, gold_forms, system_forms)):
        return in_gold, in_system
    return None


def undeleted_words(tree: TreeSentence, prm: Parameters) -> list[int]:
    """Return the words whose tags, in this tree, the parameters do not delete."""
    return [word for word, tag in enumerate(tree.layer("xpos")) if tag not in prm.deleted]


@dataclass
class Quote:
    """A quotation mark or slash with a tag that QUOTE_LABEL names."""

    word: int
    place: int  # how many kept words stand before it
    is_deleted: bool


class Quotes(list[Quote]):
    """The quotes of one tree, with its list of kept words."""

    def __init__(self, tree: TreeSentence, kept: list[int], prm: Parameters) -> None:
        self.kept = kept
        place = 0
        for word, (form, tag) in enumerate(zip(tree.words, tree.layer("xpos"))):
            if form in QUOTES and tag in prm.quote_tags:
                self.append(Quote(word, place, tag in prm.deleted))
            if tag not in prm.deleted:
                place += 1

    def restore(self, index: int) -> None:
        """Put a deleted quote back among the kept words."""
        self.kept.insert(self[index].place, self[index].word)
        for quote in self[index:]:
            quote.place += 1


def restore_quotes(gold: Quotes, system: Quotes) -> None:
    """Put back each quote that one side deletes at a place where the other keeps one.

    Like EVALB, this can put one back twice where several stand together.
    """
    for system_index, system_quote in enumerate(system):
        place = system_quote.place
        for gold_index, gold_quote in enumerate(gold):
            if gold_quote.place == place and gold_quote.is_deleted != system_quote.is_deleted:
                if gold_quote.is_deleted:
                    gold.restore(gold_index)
                else:
                    system.restore(system_index)


def has_traces(tree: TreeSentence) -> bool:
    """Return whether a tree's text has traces that are not among its words."""
    return bool(tree.words) and TRACE in tree.source and TRACE not in tree.layer("xpos")


def with_undeleted_traces(pair: Pair[TreeSentence], prm: Parameters) -> Pair[TreeSentence]:
    """Return the pair with its traces as words, if the parameters do not delete them."""
    if TRACE in prm.deleted:
        return pair
    return pair.with_sentences(with_traces(pair.gold), with_traces(pair.system))


def with_traces(tree: TreeSentence) -> TreeSentence:
    """Return a tree with its traces as words."""
    return PennReader(tree.path, tree.source).with_traces(tree) if has_traces(tree) else tree


def refuse_traces(pair: Pair[TreeSentence], prm: Parameters) -> None:
    """Raise InputError if traces would count as words, since errors are only on real words."""
    if TRACE in prm.deleted:
        return
    for tree in (pair.gold, pair.system):
        if has_traces(tree):
            cause = "--official counts this tree's traces as words, which gives a score but no "
            cause += f"errors; add DELETE_LABEL {TRACE} to the parameter file"
            raise InputError(Note(tree.path, tree.line, cause))
