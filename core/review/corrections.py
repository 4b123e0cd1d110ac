"""Makes the correction that accepts a system's error, and puts corrections into words."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.error import Error
from misparse.core.formalisms.constituency.prm import COLLINS
from misparse.core.formalisms.roles.scoring import anchor_of, anchors, role
from misparse.core.formalisms.traits import TRAITS
from misparse.core.model.correction import (
    Correction,
    CorrectionError,
    combined,
    fills_a_slot,
    function_tags,
    is_function_tags,
    slot,
)
from misparse.core.model.facts import facts, labels_over, trimmed
from misparse.core.model.items import ROOT, Arc, Item, Span, Tag, extent, words_of
from misparse.core.model.labels import bare
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, build
from misparse.core.schemes import Scheme
lazy from misparse.core.formats.ccg.patch import rewrite as rewrite_derivation

MOST_NEIGHBOURS = 3  # whose supertags are accepted with a word's
UNTOUCHABLE = {
    "tokenization": "changes to tokens",
    "sentence-boundary": "changes to sentence boundaries",
    "failed-parse": "a parse that is not there",
}


def correction_for(evaluation: Evaluation, error: Error) -> Correction:
    """Return the correction that gives gold the system's analysis of one error."""
    pair, errors = evaluation.pair(error.sentence), evaluation.errors_in(error.sentence)
    return evaluation.formalism.editor().accept(pair, error, errors, evaluation.scheme.tag_layer)


def accept(pair: Pair, error: Error, scheme: Scheme) -> Correction:
    """The correction that gives gold the system's analysis of one error."""
    gold = pair.gold
    if pair.written_gold:
        raise CorrectionError(
            "--map renames gold's labels, so the system's may not fit; v edits gold"
        )
    if pair.system.formalism not in (gold.formalism, ""):
        raise CorrectionError("the other file has no tree to accept; v edits this one")
    if error.tags:
        old, new = (Tag(t.label, error.start, t.layer or scheme.tag_layer) for t in error.tags)
        if old.layer == "sense" and ("." in old.label) != ("." in new.label):
            raise CorrectionError("only one of the two files has numbered senses")
        if gold.formalism == "supertags" and "pos" in gold.tags:  # gold is a derivation
            return with_needed_supertags(pair, Correction((old,), (new,)))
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
        return with_all_copies(pair, remove, add)
    correction = accept_brackets(pair, remove, add)
    for old, new in error.supertags:
        correction = correction.then(retag(gold, old.word, new.label, "xpos"))
    return correction


def with_needed_supertags(pair: Pair, alone: Correction) -> Correction:
    """Return a supertag's correction with those of its neighbours that gold's derivation needs.

    A verb's new argument and that argument's own supertag, for one, fit only together.
    """
    gold, at = pair.gold, alone.add[0][1]
    ours, theirs = gold.layer("xpos"), pair.system.layer("xpos")
    others = [
        retag(gold, word, theirs[twin], "xpos")
        for word, twin in enumerate(pair.to_system())
        if word != at and twin >= 0 and theirs[twin] != ours[word]
    ]
    others.sort(key=lambda other: abs(other.add[0][1] - at))
    for count in range(MOST_NEIGHBOURS + 1):
        for neighbours in combinations(others[: 2 * MOST_NEIGHBOURS], count):
            together = combined([alone, *neighbours])
            with suppress(CorrectionError):
                rewrite_derivation(gold.source, together, gold)
                return together
    return alone


def with_all_copies(pair: Pair, remove: list[Item], add: list[Item]) -> Correction:
    """Return a correction that gives gold as many copies of a repeated item as the system has.

    Verdicts cannot tell the copies apart, so errors that own one each are accepted together.
    """
    ours, theirs = facts(pair.gold), Counter[Item]()
    for item, count in facts(pair.system, trim=False).items():
        theirs[trimmed(pair.gold, on_gold(pair, item))] += count
    repeated = [item for item in dict.fromkeys(remove + add) if max(ours[item], theirs[item]) > 1]
    going, coming = Counter(remove), Counter(add)
    for item in repeated:
        least = ours[item] - going[item] + coming[item]
        choose = min if going[item] > coming[item] else max
        going[item], coming[item] = ours[item], choose(least, theirs[item])
    return Correction(tuple(going.elements()), tuple(coming.elements()))


def accept_brackets(pair: Pair, missing: list[Item], extra: list[Item]) -> Correction:
    """Return the correction that takes some of gold's brackets out and puts the system's in."""
    gold = pair.gold
    correction = with_all_copies(
        pair, [trimmed(gold, span) for span in missing], [trimmed(gold, span) for span in extra]
    )
    remove, wanted = list(correction.remove), Counter(correction.add)
    # Where a new bracket joins others over the same words, the system's tree says in which order.
    staying = facts(gold) - Counter(remove)
    new_spans = {span[1:3] for span in wanted}
    ordered: list[Item] = []
    for label, start, end in pair.system.brackets:
        span = trimmed(gold, on_gold(pair, Span(bare(label), start, end)))
        if wanted[span]:
            wanted[span] -= 1
            ordered.append(span)
        elif staying[span] and span[1:3] in new_spans:
            copies = [span] * staying.pop(span)
            remove += copies
            ordered += copies
    ordered += wanted.elements()
    if gold.formalism == "penn" and len(remove) == 1 and not ordered:
        remove += [
            Span(function_tags(label), *extent(remove[0]))
            for label in labels_over(gold, remove[0])
            if bare(label) == remove[0].label != label and not heir_of(gold, remove[0])
        ]
    return Correction(tuple(remove), tuple(ordered))


def heir_of(gold: Sentence, span: Item) -> Item | None:
    """Return the bracket that takes over a removed bracket's function tags, if there is one.

    That is the inner NP of `(NP-SBJ (NP the wall) (PP of stone))`. To lose the outer bracket is to
    move its edge to the inner one's.
    """
    tags = gold.layer("xpos")
    leaves = [Node(tag, word, word + 1) for word, tag in enumerate(tags)]
    for phrase in build(leaves, gold.brackets):
        if trimmed(gold, Span(bare(phrase.label), phrase.start, phrase.end)) != span:
            continue
        children = [c for c in phrase.children if c.children or c.label not in COLLINS.deleted]
        alike = [child for child in children if bare(child.label) == span.label]
        if len(alike) == 1 and alike[0].label == span.label and all(c.children for c in children):
            return trimmed(gold, alike[0].span())
    return None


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
    if what not in TRAITS[gold.formalism].edits:
        raise CorrectionError("this format cannot be edited here; accept the system's analysis")
    if not is_writable(Tag(value, start, "xpos"), "penn" if gold.brackets else "conllu"):
        raise CorrectionError(f"{value!r} cannot stand in this format")
    if what in ("tag", "xpos") or gold.heads:
        if end - start != 1:
            raise CorrectionError("choose a single word for that")
        return edit_word(gold, what, start, value, layer if what == "tag" else "xpos")
    if bare(value) != value and what != "remove":
        raise CorrectionError("give the label without function tags; those in gold are kept")
    span = trimmed(gold, Span(bare(value), start, end))
    there = labels_over(gold, span)
    if what == "add":
        copies = (span,) * facts(gold)[span]
        return Correction(copies, (*copies, span))
    if not there or (what == "remove" and value not in [*there, *map(bare, there)]):
        wanted = value if there else "bracket"
        raise CorrectionError(f"gold has no {wanted} over just {quote(gold.words, start, end)}")
    if what == "label":
        return relabel(gold, span, len(there) - 1)
    copies = (span,) * facts(gold)[span]
    if tags := function_tags(value):
        return Correction((*copies, span._replace(label=tags)), copies[1:])
    return Correction(copies, copies[1:])


def relabel(gold: Sentence, new: Item, position: int) -> Correction:
    """Give a new label to one of the brackets over some words, counted from the innermost."""
    before = [new._replace(label=bare(label)) for label in labels_over(gold, new)]
    after = [*before[:position], new, *before[position + 1 :]]
    if len(set(before)) < len(before) or len(set(after)) < len(after):
        return Correction(tuple(before), tuple(after))
    return Correction((before[position],), (new,))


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
    """Return a correction in words, such as `3 "fish": VERB → NOUN; add NP over "the fish"`."""
    # A tag or an arc that is replaced is named only once, beside the new one.
    changes = [
        f"remove {describe_item(item, words)}"
        for item in correction.removed().elements()
        if not fills_a_slot(item)
    ]
    replaced = {slot(item): item for item in correction.remove}
    for item in correction.added().elements():
        if fills_a_slot(item):
            old = replaced.get(slot(item))
            before = value_of(old, words) if old else "?"
            word, _ = extent(item)
            changes.append(f"{numbered(word, words)}: {before} → {value_of(item, words)}")
        else:
            changes.append(f"add {describe_item(item, words)}")
    return "; ".join(changes)


def describe_item(item: Item, words: Sequence[str]) -> str:
    """Return an item's label together with the words that it is on."""
    start, end = extent(item)
    if is_function_tags(item):
        return f"its function tags {item.label}"
    if not isinstance(item, Span):
        return f"{numbered(start, words)} as {value_of(item, words)}"
    if item.anchor is None:
        return f"{item.label} over {quote(words, start, end)}"
    return f"{item.label} of {quote(words, item.anchor)} over {quote(words, start, end)}"


def value_of(item: Item, words: Sequence[str]) -> str:
    """Return what a tag or an arc says of its word: its label, and any head."""
    if isinstance(item, Arc) and item.head >= 0:
        return f"{item.label} of {numbered(item.head, words)}"
    return item.label


def numbered(word: int, words: Sequence[str]) -> str:
    """Return a word in quotes after its number, which counts from 1."""
    return f"{word + 1} {quote(words, word)}"
