"""Makes a correction in PropBank's pointers. The trees that they point into stay as they are."""

import re
from collections import Counter
from collections.abc import Iterable

from misparse.core.formats.reader import Malformed
from misparse.core.formats.roles.pointed_tree import (
    ARGUMENT,
    PointedTree,
    first_terminal,
    label_of,
    words_in,
    written_label,
)
from misparse.core.formats.roles.pointers import (
    ROLESET,
    START,
    PointerReader,
)
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Item, Span, Tag
from misparse.core.model.shapes import SpanSentence


def rewrite(
    text: str, correction: Correction, sentence: SpanSentence, reader: PointerReader
) -> str:
    """Return the lines of a sentence's propositions with a correction made."""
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
        anchor = tree.word_at(int(start["predicate"]))
        if anchor is None or anchor in done:
            continue  # as the reader passes over the copies of a predicate in gapping
        done.add(anchor)
        removed = arguments_of(anchor, (remove - add).elements())
        added = arguments_of(anchor, (add - remove).elements())
        check_references(arguments_of(anchor, sentence.spans), removed, added)
        if removed or added:
            line = with_arguments(line, removed, added, tree)
        for tag in correction.add:
            if isinstance(tag, Tag) and tag.word == anchor:
                line = with_roleset(line, tag.label)
        lines[row] = line
    return "\n".join(lines)


def arguments_of(predicate: int, items: Iterable[Item]) -> list[Span]:
    return [item for item in items if isinstance(item, Span) and item.anchor == predicate]


def with_roleset(line: str, roleset: str) -> str:
    """Return a proposition's line with another roleset."""
    padded = f" {line}"  # as the reader searches it
    if not (found := ROLESET.search(padded)):
        raise CorrectionError("the predicate's line names no roleset")
    old_lemma, new_lemma = found["roleset"].rpartition(".")[0], roleset.rpartition(".")[0]
    if found["file"] and old_lemma != new_lemma:
        raise CorrectionError(f"the line would need the name of the frame file that has {roleset}")
    return padded[1 : found.start("roleset")] + roleset + padded[found.end("roleset") :]


def with_arguments(line: str, removed: list[Span], added: list[Span], tree: PointedTree) -> str:
    """Return a proposition's line with some arguments changed, taken out or put in."""
    fields = re.split(r"(\s+)", line.rstrip())
    # A role such as R-ARG0 has no field of its own.
    removed = [span for span in removed if not span.label.startswith("R-")]
    added = [span for span in added if not span.label.startswith("R-")]
    for old in removed:
        at, argument = field_of(old, fields, tree)
        same_words = [span for span in added if span.pieces() == old.pieces()]
        same_role = [span for span in added if span.label == old.label]
        if same_words:
            added.remove(same_words[0])
            fields[at] = f"{argument['pointer']}-{written_label(same_words[0])}"
        elif same_role:
            added.remove(same_role[0])
            pointer = moved(argument["pointer"], old, same_role[0], tree)
            for place in [at, *links_with(argument["pointer"], fields)]:
                fields[place] = pointer + fields[place].removeprefix(argument["pointer"])
        else:
            for place in sorted([at, *links_with(argument["pointer"], fields)], reverse=True):
                del fields[place - 1 : place + 1]
    for new in added:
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


def check_references(spans: list[Span], removed: list[Span], added: list[Span]) -> None:
    """Refuse to part a role such as R-ARG0 from the ARG0 whose pointer gives it."""
    before = {span.label for span in spans}
    after = {span.label for span in spans if span not in removed} | {span.label for span in added}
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
        if (
            found
            and label_of(found["label"]) == span.label
            and words_in(span) <= tree.words_at(found["pointer"])
        ):
            return at, found
    raise CorrectionError(f"no single pointer gives that {span.label}")


def moved(pointer: str, old: Span, new: Span, tree: PointedTree) -> str:
    """Return a pointer to an argument's new words, with the traces of its chain kept."""
    links = pointer.split("*")
    kept = [link for link in links if tree.words_at(link).isdisjoint(words_in(old))]
    chain = [*kept, tree.pointer_to(words_in(new), new.label == "V")]
    return "*".join(sorted(chain, key=first_terminal))
