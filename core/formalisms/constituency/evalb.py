"""Which words of two trees EVALB compares, and which sentences it leaves out."""

from dataclasses import dataclass, replace

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.constituency.prm import Parameters
from misparse.core.formats.penn.notations import TRACE
from misparse.core.formats.penn.reader import PennReader
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Note

QUOTES = ("'", '"', "/")


def kept_words(pair: Pair, prm: Parameters) -> tuple[list[int], list[int]] | None:
    """The words that EVALB keeps of each side, by that side's own tags; None if they differ."""
    gold, system = pair.gold, pair.system
    # A note on a tree that was not repaired is about brackets in words, which EVALB cannot read.
    if gold.notes or (system.notes and not system.fault):
        return None
    ours, theirs = (
        [word for word, tag in enumerate(side.layer("xpos")) if tag not in prm.deleted]
        for side in (gold, system)
    )
    if not theirs:
        return None
    if len(ours) != len(theirs):
        restore_quotes(Quotes(gold, ours, prm), Quotes(system, theirs, prm))
    gold_forms, system_forms = [gold.words[w] for w in ours], [system.words[w] for w in theirs]
    if len(ours) != len(theirs) or " " in "".join(gold_forms):
        return None
    if gold_forms == system_forms or all(map(prm.words.match, gold_forms, system_forms)):
        return ours, theirs
    return None


@dataclass
class Quote:
    """A quotation mark or slash with a tag that QUOTE_LABEL names."""

    word: int
    place: int  # how many kept words stand before it
    is_deleted: bool


class Quotes(list[Quote]):
    """Those of one tree, with its list of kept words, into which a deleted one can be put back."""

    def __init__(self, tree: Sentence, kept: list[int], prm: Parameters) -> None:
        self.kept = kept
        place = 0
        for word, (form, tag) in enumerate(zip(tree.words, tree.layer("xpos"))):
            if form in QUOTES and tag in prm.quote_tags:
                self.append(Quote(word, place, tag in prm.deleted))
            if tag not in prm.deleted:
                place += 1

    def restore(self, index: int) -> None:
        self.kept.insert(self[index].place, self[index].word)
        for quote in self[index:]:
            quote.place += 1


def restore_quotes(gold: Quotes, system: Quotes) -> None:
    """Put back each quote that one side deletes at a place where the other keeps one.

    Like EVALB, this can put one back twice where several stand together.
    """
    for system_index, theirs in enumerate(system):
        place = theirs.place
        for gold_index, ours in enumerate(gold):
            if ours.place == place and ours.is_deleted != theirs.is_deleted:
                if ours.is_deleted:
                    gold.restore(gold_index)
                else:
                    system.restore(system_index)


def has_traces(tree: Sentence) -> bool:
    """Whether a tree's text has traces that are not among its words."""
    return bool(tree.words) and TRACE in tree.source and TRACE not in tree.layer("xpos")


def with_undeleted_traces(pair: Pair, prm: Parameters) -> Pair:
    """The pair with its traces as words, if the parameters do not delete them."""
    if TRACE in prm.deleted:
        return pair
    gold, system = (
        PennReader(tree.path, tree.source).with_traces(tree) if has_traces(tree) else tree
        for tree in (pair.gold, pair.system)
    )
    return replace(pair, gold=gold, system=system)


def refuse_traces(pair: Pair, prm: Parameters) -> None:
    """Errors are on words, so there are none to show for a score that counts traces."""
    for tree in () if TRACE in prm.deleted else (pair.gold, pair.system):
        if has_traces(tree):
            cause = "--official counts this tree's traces as words, which gives a score but no "
            cause += f"errors; add DELETE_LABEL {TRACE} to the parameter file"
            raise InputError(Note(tree.path, tree.line, cause))
