"""A correction takes items out of gold and puts others in."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.explain.error import Error
from misparse.core.explain.wording import quote
from misparse.core.formalisms import FORMALISMS
from misparse.core.model import ROOT, Arc, Item, Sentence, Span, Tag, extent, words_of
from misparse.core.notes import MisparseError
from misparse.core.review.facts import facts, on_gold, trimmed
from misparse.core.schemes import Scheme
from misparse.core.score.brackets import bare
from misparse.core.score.roles import anchor_of, anchors, role

UNTOUCHABLE = {
    "tokenization": "changes to tokens",
    "sentence-boundary": "changes to sentence boundaries",
    "failed-parse": "a parse that is not there",
}


class CorrectionError(MisparseError):
    """A correction that cannot be made, or would not leave a well-formed tree."""


class Correction(NamedTuple):
    """Brackets over the same words are added innermost first. One in both lists stays put."""

    remove: tuple[Item, ...] = ()
    add: tuple[Item, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.remove or self.add)

    def then(self, later: Correction) -> Correction:
        """Both as one. The later may change what this one did, or repeat it."""
        remove, add = list(self.remove), list(self.add)
        for item in later.remove:
            if item in add and item not in later.add:
                add.remove(item)
            elif item not in self.remove:
                remove.append(item)
        taken = {slot(item) for item in later.add}
        add = [item for item in add if slot(item) not in taken]
        return Correction(tuple(remove), (*add, *later.add))

    def is_made_in(self, gold: Counter[Item]) -> bool:
        gone = Counter(self.remove) - Counter(self.add)
        return Counter(self.add) <= gold and not any(
            gold[item] > self.add.count(item) for item in gone
        )

    def clashes(self, other: Correction) -> bool:
        """Whether the two want different things of one tag or arc."""
        wanted = {slot(item): item for item in self.add}
        return any(wanted.get(slot(item), item) != item for item in other.add)


NO_CHANGE = Correction()


class TreeError(CorrectionError):
    """A correction that leaves no well-formed tree, which a further correction may mend."""


def slot(item: Item) -> object:
    """What an item replaces: in a tree a word has one arc, and it has one tag in each layer."""
    if isinstance(item, Tag):
        return item.word, item.layer
    return (item.dependent, None) if isinstance(item, Arc) and not item.slots else item


def combined(corrections: Iterable[Correction]) -> Correction:
    whole = NO_CHANGE
    for correction in corrections:
        whole = whole.then(correction)
    return whole


def accept(pair: Pair, error: Error, scheme: Scheme) -> Correction:
    """The correction that gives gold the system's analysis of one error."""
    gold = pair.gold
    if pair.system.formalism not in (gold.formalism, ""):
        raise CorrectionError("the other file has no tree to accept; v edits this one")
    if error.tags:
        old, new = (Tag(t.label, error.start, t.layer or scheme.tag_layer) for t in error.tags)
        if old.layer == "sense" and ("." in old.label) != ("." in new.label):
            raise CorrectionError("only one of the two files has numbered senses")
        return Correction((old,), (new,))
    if reason := UNTOUCHABLE.get(error.class_):
        raise CorrectionError(
            f"a correction cannot make {reason}; give a verdict and a note instead"
        )
    remove, add = list(error.missing), [on_gold(pair, item) for item in error.extra]
    if any(min(words_of(item)) < ROOT for item in add):
        raise CorrectionError("the system's analysis reaches outside the sentence")
    if "sense" in gold.tags and gold.formalism != "conllu":
        return accept_roles(pair, remove, add)
    if gold.formalism == "stanford" and gold.heads:
        raise CorrectionError("a graph's arcs cannot be written into a tree; v edits gold")
    if not gold.brackets and not pair.system.brackets:
        return Correction(tuple(remove), tuple(add))
    remove, add = [trimmed(gold, span) for span in remove], [trimmed(gold, span) for span in add]
    # Where a new bracket joins others over the same words, the system's tree says in which order.
    staying = facts(gold) - Counter(remove)
    new_spans, wanted = {span[1:3] for span in add}, Counter(add)
    ordered: list[Item] = []
    for label, start, end in pair.system.brackets:
        span = trimmed(gold, on_gold(pair, Span(bare(label), start, end)))
        if wanted[span]:
            wanted[span] -= 1
            ordered.append(span)
        elif staying[span] and span[1:3] in new_spans:
            staying[span] -= 1
            remove.append(span)
            ordered.append(span)
    for old, new in error.supertags:
        remove.append(old._replace(layer="xpos"))
        ordered.append(Tag(new.label, old.word, "xpos"))
    return Correction(tuple(remove), tuple(ordered))


def accept_roles(pair: Pair, remove: list[Item], add: list[Item]) -> Correction:
    """In gold's spelling of the labels."""
    shared = anchors(pair.gold) & {anchor_of(on_gold(pair, span)) for span in pair.system.spans}
    if not shared.issuperset(map(anchor_of, remove + add)):
        raise CorrectionError("a correction cannot add or remove a predicate; give a note instead")
    is_long = any("ARG" in span.label for span in pair.gold.spans)
    spellings = [re.sub(r"^([RC]-)?A", r"\1ARG" if is_long else r"\1A", role(i.label)) for i in add]
    if any(span.label != "V" for span in pair.gold.spans):
        add = [item._replace(label=label) for item, label in zip(add, spellings)]
    return Correction(tuple(remove), tuple(add))


def is_writable(item: Item, format: str) -> bool:
    """Whether an item can be put into a file and leave it a file of the same words."""
    if format not in ("penn", "conllu", "tags", "supertags"):  # the others are read back to check
        return all(text.isprintable() for text in (item.label, *getattr(item, "slots", ())))
    if isinstance(item, Tag):
        fits = item.layer == "xpos" or (item.layer, format) == ("upos", "conllu")
    else:
        fits = (
            format == "conllu" and item.head >= ROOT
            if isinstance(item, Arc)
            else format == "penn" and item.start < item.end
        )
    label = re.fullmatch(r"\S+" if format != "penn" else r"(?!-NONE-$)[^\s()]+", item.label)
    return fits and bool(label) and item.label.isprintable()


def edit(gold: Sentence, what: str, start: int, end: int, value: str, layer: str) -> Correction:
    """Change the `tag`, `xpos`, `label` or `head` of a word, or `add` or `remove` a bracket.

    In a tree, `label` changes the outermost bracket over the words.
    """
    if what not in FORMALISMS[gold.formalism].edits:
        raise CorrectionError("this format cannot be edited here; accept the system's analysis")
    if not is_writable(Tag(value, start, "xpos"), "penn" if gold.brackets else "conllu"):
        raise CorrectionError(f"{value!r} cannot stand in this format")
    if what in ("tag", "xpos") or gold.heads:
        if end - start != 1:
            raise CorrectionError("choose a single word for that")
        return edit_word(gold, what, start, value, layer if what == "tag" else "xpos")
    span = trimmed(gold, Span(value, start, end))
    if bare(value) != value:
        raise CorrectionError("give the label without function tags; those in gold are kept")
    if what == "add":
        return Correction((), (span,))
    there = [item for item in facts(gold) if isinstance(item, Span) and item[1:3] == span[1:3]]
    if not there or (what == "remove" and span not in there):
        wanted = value if there else "bracket"
        raise CorrectionError(f"gold has no {wanted} over just {quote(gold.words, start, end)}")
    return Correction((span,), ()) if what == "remove" else Correction((there[-1],), (span,))


def edit_word(gold: Sentence, what: str, word: int, value: str, layer: str) -> Correction:
    if what in ("tag", "xpos"):
        return retag(gold, word, value, layer)
    if what == "label":
        return reattach(gold, word, label=value)
    if not re.fullmatch("[0-9]{1,9}", value) or int(value) > len(gold.words):
        raise CorrectionError(
            f"a head is a word's number up to {len(gold.words)}, or 0 for the root"
        )
    return reattach(gold, word, head=int(value) - 1)


def retag(gold: Sentence, word: int, tag: str, layer: str) -> Correction:
    return Correction((Tag(gold.layer(layer)[word], word, layer),), (Tag(tag, word, layer),))


def reattach(
    gold: Sentence, word: int, label: str | None = None, head: int | None = None
) -> Correction:
    """Give a word another relation or another head."""
    old = Arc(gold.relations[word], word, gold.heads[word])
    new = Arc(old.label if label is None else label, word, old.head if head is None else head)
    return Correction((old,), (new,))


def describe(correction: Correction, words: Sequence[str]) -> str:
    def state(item: Item) -> str:
        if not isinstance(item, Arc):
            return item.label
        return (
            item.label
            if item.head < 0
            else f"{item.label} of {item.head + 1} {quote(words, item.head)}"
        )

    remove, add = Counter(correction.remove), Counter(correction.add)
    old = {slot(item): item for item in remove}
    changes = []
    for verb, items in (("remove", remove - add), ("add", add - remove)):
        for item in items.elements():
            if isinstance(item, Span):
                of = "" if item.anchor is None else f" of {quote(words, item.anchor)}"
                changes.append(f"{verb} {item.label}{of} over {quote(words, *extent(item))}")
            elif slot(item) == item:
                changes.append(f"{verb} {item[1] + 1} {quote(words, item[1])} as {state(item)}")
            elif verb == "add":
                before = state(old[slot(item)]) if slot(item) in old else "?"
                changes.append(f"{item[1] + 1} {quote(words, item[1])}: {before} → {state(item)}")
    return "; ".join(changes)
