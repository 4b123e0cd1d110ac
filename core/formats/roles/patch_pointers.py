"""Makes a correction in PropBank's pointers. The trees that they point into stay as they are."""

import re
from collections import Counter
from itertools import accumulate

from misparse.core.formats.penn.notations import TRACE
from misparse.core.formats.reader import Malformed
from misparse.core.formats.roles.pointers import (
    ARGUMENT,
    ROLESET,
    START,
    PointerReader,
    label_of,
    nodes_of,
)
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Span, Tag
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, build


class PointedTree:
    """A tree with its traces, which pointers count as terminals."""

    def __init__(self, traced: Sentence) -> None:
        self.leaves = [Node(tag, n, n + 1) for n, tag in enumerate(traced.tags["xpos"])]
        self.top = build(self.leaves, traced.brackets)[-1]
        self.numbers = list(accumulate((leaf.label != TRACE for leaf in self.leaves), initial=0))

    def words(self, node: Node) -> set[int]:
        return set(range(self.numbers[node.start], self.numbers[node.end]))

    def words_at(self, pointer: str) -> set[int]:
        return {word for node in nodes_of(pointer, self.leaves) for word in self.words(node)}

    def pointer_to(self, words: set[int], is_predicate: bool) -> str:
        """Return a pointer to the highest nodes that some words fill; a predicate's are leaves."""
        pointers, stack = [], list(reversed(self.top.children))
        while stack:
            node = stack.pop()
            covered = self.words(node)
            if covered and covered <= words and not (is_predicate and node.children):
                height, below = 0, node
                while below.children:
                    height, below = height + 1, below.children[0]
                pointers.append(f"{node.start}:{height}")
            elif covered & words:
                stack += reversed(node.children)
        return ",".join(pointers)


def rewrite(text: str, correction: Correction, sentence: Sentence, reader: PointerReader) -> str:
    try:
        tree_reader, parsed = reader.tree_of(sentence.line, text)
    except Malformed as fault:
        raise CorrectionError(fault.cause) from None
    tree = PointedTree(tree_reader.with_traces(parsed))
    remove, add = Counter(correction.remove), Counter(correction.add)
    lines, done = text.split("\n"), set()
    for row, line in enumerate(lines):
        start = START.match(line)
        if not start:
            raise CorrectionError("a correction cannot be written into pointers in this layout")
        anchor = tree.numbers[int(start[3])]
        if tree.leaves[int(start[3])].label == TRACE or anchor in done:
            continue  # as the reader passes over the copies of a predicate in gapping
        done.add(anchor)
        going, coming = (
            [span for span in items.elements() if isinstance(span, Span) and span.anchor == anchor]
            for items in (remove - add, add - remove)
        )
        check_references([s for s in sentence.spans if s.anchor == anchor], going, coming)
        if going or coming:
            line = with_arguments(line, going, coming, tree)
        for tag in correction.add:
            if isinstance(tag, Tag) and tag.word == anchor:
                line = with_roleset(line, tag.label)
        lines[row] = line
    return "\n".join(lines)


def words_in(span: Span) -> set[int]:
    return {word for start, end in span.pieces() for word in range(start, end)}


def with_roleset(line: str, roleset: str) -> str:
    padded = f" {line}"  # as the reader searches it
    if not (found := ROLESET.search(padded)):
        raise CorrectionError("the predicate's line names no roleset")
    old_lemma, new_lemma = (name.rpartition(".")[0] for name in (found["roleset"], roleset))
    if found["file"] and old_lemma != new_lemma:
        raise CorrectionError(f"the line would need the name of the frame file that has {roleset}")
    return padded[1 : found.start("roleset")] + roleset + padded[found.end("roleset") :]


def with_arguments(line: str, going: list[Span], coming: list[Span], tree: PointedTree) -> str:
    """Return a proposition's line with some arguments changed, taken out or put in."""
    fields = re.split(r"(\s+)", line.rstrip())
    # A role such as R-ARG0 has no field of its own.
    going, coming = (
        [s for s in spans if not s.label.startswith("R-")] for spans in (going, coming)
    )
    for old in going:
        at, argument = field_of(old, fields, tree)
        same_words = [span for span in coming if span.pieces() == old.pieces()]
        same_role = [span for span in coming if span.label == old.label]
        if same_words:
            coming.remove(same_words[0])
            fields[at] = f"{argument[1]}-{written_label(same_words[0])}"
        elif same_role:
            coming.remove(same_role[0])
            pointer = moved(argument[1], old, same_role[0], tree)
            for place in [at, *links_with(argument[1], fields)]:
                fields[place] = pointer + fields[place].removeprefix(argument[1])
        else:
            for place in sorted([at, *links_with(argument[1], fields)], reverse=True):
                del fields[place - 1 : place + 1]
    for new in coming:
        pointer = tree.pointer_to(words_in(new), new.label == "V")
        later = (
            at
            for at, field in enumerate(fields)
            if ARGUMENT.fullmatch(field) and first_terminal(field) > first_terminal(pointer)
        )
        at = next(later, len(fields) + 1) - 1
        fields[at:at] = [" ", f"{pointer}-{written_label(new)}"]
    return "".join(fields) + line.removeprefix(line.rstrip())


def links_with(pointer: str, fields: list[str]) -> list[int]:
    """Return the places of the links, such as LINK-PSV, that repeat an argument's chain."""
    return [at for at, field in enumerate(fields) if field.startswith(f"{pointer}-LINK")]


def check_references(spans: list[Span], going: list[Span], coming: list[Span]) -> None:
    """Refuse to part a role such as R-ARG0 from the ARG0 whose pointer gives it."""
    before = {span.label for span in spans}
    after = {span.label for span in spans if span not in going} | {span.label for span in coming}
    for reference in sorted(label for label in before | after if label.startswith("R-")):
        role = reference.removeprefix("R-")
        is_parted = (
            role in before and reference in before and (role in after) != (reference in after)
        )
        if is_parted or (reference not in before and role in before):
            raise CorrectionError(f"one pointer gives {role} and {reference}, so both must change")


def field_of(span: Span, fields: list[str], tree: PointedTree) -> tuple[int, re.Match[str]]:
    """Return the place of the field that gives an argument, and its parts."""
    for at, field in enumerate(fields):
        found = ARGUMENT.fullmatch(field)
        if found and label_of(found[2]) == span.label and words_in(span) <= tree.words_at(found[1]):
            return at, found
    raise CorrectionError(f"no single pointer gives that {span.label}")


def moved(pointer: str, old: Span, new: Span, tree: PointedTree) -> str:
    """Return a pointer to an argument's new words, with the traces of its chain kept."""
    links = pointer.split("*")
    kept = [link for link in links if tree.words_at(link).isdisjoint(words_in(old))]
    chain = [*kept, tree.pointer_to(words_in(new), new.label == "V")]
    return "*".join(sorted(chain, key=first_terminal))


def first_terminal(pointer: str) -> int:
    return int(pointer.partition(":")[0])


def written_label(span: Span) -> str:
    return "rel" if span.label == "V" else span.label
