"""Makes a correction in role columns, in lists of dependencies, and in CCG derivations.

These formats have many dialects, so each result is read back, and must say just what was wanted.
"""

import re
from collections import Counter
from collections.abc import Hashable

from misparse.core.categories import category, rule
from misparse.core.model import Arc, Item, Sentence, Span, Tag, is_blank
from misparse.core.read.ccg_dependencies import CandcReader, PargReader
from misparse.core.read.derivations import NODE, DerivationReader
from misparse.core.read.head_roles import HeadRoleReader
from misparse.core.read.props import PropsReader
from misparse.core.read.reader import Reader
from misparse.core.read.relations import CANDC_WORD, SLOTS, RelationReader
from misparse.core.read.standoff import is_indexed
from misparse.core.read.stanford import StanfordReader
from misparse.core.read.tagged import LabelReader
from misparse.core.review.corrections import Correction, CorrectionError, TreeError
from misparse.core.review.facts import facts
from misparse.core.tree import Node, build


def rewrite(text: str, correction: Correction, sentence: Sentence, reader: Reader) -> str:
    wanted = facts(sentence) - Counter(correction.remove) + Counter(correction.add)
    newline = "\r\n" if "\r\n" in text else "\n"
    rows = text.replace("\r\n", "\n").split("\n")

    def distance(rows: list[str]) -> int:
        result = reader.parse(sentence.line, "\n".join(rows).replace("\ufeff", ""))
        ours, theirs = gist(wanted, sentence), gist(facts(result), result, sentence)
        return 1 << 30 if result.problem else ((ours - theirs) + (theirs - ours)).total()

    if isinstance(reader, PropsReader | HeadRoleReader):
        rows = with_roles(rows, correction, wanted, sentence, reader)
    elif isinstance(reader, DerivationReader):
        rows = with_derivation("\n".join(rows), correction, sentence).split("\n")
    elif isinstance(reader, LabelReader):
        rows = [re.sub(r"[^\t]*(?=\s*$)", lambda _: correction.add[0].label, rows[0], count=1)]
    elif isinstance(reader, PargReader | CandcReader | RelationReader | StanfordReader):
        last = len(rows) - rows[-1].lstrip().startswith(("<\\s>", "</s>", "<c>", "}"))
        rows[last:last] = [
            line_of(a, sentence, reader) for a in correction.add if isinstance(a, Arc)
        ]
        # Rather than work out which line says what, drop each line that is better gone.
        for row in 2 * [*reversed(range(last))]:
            if distance(without := rows[:row] + rows[row + 1 :]) < distance(rows):
                rows = without
    if distance(rows):
        raise CorrectionError(f"that cannot be written into {reader.title}")
    return newline.join(rows)


def gist(
    items: Counter[Item], sentence: Sentence, like: Sentence | None = None
) -> Counter[Hashable]:
    """A graph's tags follow from its arcs; and without indices, its arcs go by their words."""
    if sentence.formalism not in ("ccg-dependencies", "relations", "stanford"):
        return Counter(item for item in items.elements() if item.label != "V")
    words, by_form = sentence.words, not is_indexed(like or sentence)
    return Counter(
        (arc.label, words[arc.head], words[arc.dependent], arc.slots) if by_form else arc
        for arc in items.elements()
        if isinstance(arc, Arc)
    )


def line_of(arc: Arc, sentence: Sentence, reader: Reader) -> str:
    label, at, to, slots = arc
    word, head = sentence.words[at], sentence.words[to] if to >= 0 else "ROOT"
    if is_blank(word) or is_blank(head):
        raise CorrectionError("the file does not name one of the words; --text FILE gives them")
    if isinstance(reader, PargReader):
        return f"{at} \t {to} \t {label} \t {slots[0]} \t {word} {head}"
    if isinstance(reader, CandcReader):
        return f"{head}_{to + 1} {label} {slots[0]} {word}_{at + 1}"
    if not isinstance(reader, RelationReader):
        return f"{label}({head}-{to + 1}{slots[0]}, {word}-{at + 1}{slots[1]})"
    if reader.index is CANDC_WORD:
        word, head = f"{word}_{at}", f"{head}_{to}"
    else:
        word, head = (re.sub(r"[;()\\]", r"\\\g<0>", form) for form in (word, head))
    values = {"h": head, "d": word, **dict(zip("ti", slots))}
    names = SLOTS[label] if reader.formalism == "relations" else "hd"
    return f"({' '.join([label, *map(values.__getitem__, names)])})"


def with_roles(
    rows: list[str],
    correction: Correction,
    wanted: Counter[Item],
    sentence: Sentence,
    reader: PropsReader | HeadRoleReader,
) -> list[str]:
    """Only the cells that change are touched. No predicate is added or taken away."""
    is_props = isinstance(reader, PropsReader)
    places = [n for n, row in enumerate(rows) if is_props or re.match(r"[\s\ufeff]*\d+\s", row)]
    first = reader.roles.start if isinstance(reader, PropsReader) else len(reader.columns)
    predicates = list(dict.fromkeys(span.anchor for span in sentence.spans))
    changed = {item.anchor for item in correction.remove + correction.add if isinstance(item, Span)}
    edits: dict[tuple[int, int], str] = {}  # by word and column
    for column, anchor in enumerate(predicates, first):
        if anchor in changed:
            old, new = (
                cells(
                    [s for s in side if isinstance(s, Span) and s.anchor == anchor],
                    len(places),
                    is_props,
                )
                for side in (sentence.spans, list(wanted.elements()))
            )
            edits |= {(w, column): cell for w, cell in enumerate(new) if cell != old[w]}
    for tag in correction.add:
        if isinstance(tag, Tag) and isinstance(reader, PropsReader):
            sense = tag.label.rpartition(".")[2] if reader.is_2012 else tag.label
            edits[tag.word, reader.lemma + reader.is_conll] = sense
        elif isinstance(tag, Tag) and isinstance(reader, HeadRoleReader):
            edits[tag.word, reader.columns.index("PRED")] = tag.label
    for (word, column), cell in edits.items():
        row = rows[places[word]]
        fields = list(re.finditer(r"[^\t]+" if "\t" in row and not is_props else r"\S+", row))
        for field in fields[column : column + 1]:
            rows[places[word]] = row[: field.start()] + cell + row[field.end() :]
    return rows


def cells(spans: list[Span], length: int, as_brackets: bool) -> list[str]:
    if not as_brackets:
        roles = [span for span in spans if span.label != "V"]
        return ["|".join(s.label for s in roles if s.start == w) or "_" for w in range(length)]
    column = ["*"] * length
    pieces = [piece for span in spans for piece in span.labelled_pieces()]
    for label, start, end in sorted(pieces, key=lambda piece: piece[2] - piece[1]):
        column[start] = f"({label}{column[start]}"
        column[min(end, length) - 1] += ")"
    return column


def with_derivation(text: str, correction: Correction, sentence: Sentence) -> str:
    """Nodes that stay keep their text, with its heads and its co-indices."""
    supertags = {tag.word: tag.label for tag in correction.add if isinstance(tag, Tag)}
    text = with_supertags(text, supertags)
    if not any(isinstance(item, Span) for item in correction.remove + correction.add):
        return text
    nodes = [found for found in NODE.finditer(text) if not found["close"]]
    if any(len(found[0].split()) > 7 + found[0].endswith(" )") for found in nodes):
        raise CorrectionError("the extended layout needs rule names, which cannot be supplied")
    leaves = [Node(supertags.get(n, tag), n, n + 1) for n, tag in enumerate(sentence.tags["xpos"])]
    old = build(leaves, sentence.brackets)[-1]
    written = {
        (*node.span()[:3], len(node.children)): found[0].strip()
        for node, found in zip(list(old.preorder())[1:], nodes)
    }
    removed = Counter(correction.remove)
    kept = [b for b in sentence.brackets if not removed.pop(Span(*b), 0)]
    added = [(s.label, s.start, s.end) for s in correction.add if isinstance(s, Span)]
    phrases = build(leaves, sorted(kept + added, key=lambda bracket: (bracket[2], -bracket[1])))
    parts: list[str] = []
    stack: list[Node | None] = [*phrases[-1].children]
    for phrase in phrases:
        children, most = phrase.children, 2 if phrase.parent else 1
        if (
            not 0 < len(children) <= most
            or (children[0].start, children[-1].end) != phrase.span()[1:3]
        ):
            raise TreeError("the result is no binary derivation")
    while stack:
        if node := stack.pop():
            parts.append(written.get((*node.span()[:3], len(node.children))) or opening(node))
            stack += [None, *reversed(node.children)] if node.children else []
        else:
            parts.append(")")
    return text[: text.index("(<")] + " ".join(parts)


def with_supertags(text: str, supertags: dict[int, str]) -> str:
    leaves = [found for found in NODE.finditer(text) if found["supertag"]]
    for word, tag in sorted(supertags.items(), reverse=True):
        leaf = leaves[word]
        text = f"{text[: leaf.start('supertag')]}{tag} {leaf['fields']}{tag}>){text[leaf.end() :]}"
    return text


def opening(node: Node) -> str:
    labels = [child.label for child in node.children]
    name, side, _ = rule(node.label, labels)
    yields_head = name in ("punct", "conj", "<Φ>") or category(labels[side]).modifies
    return f"(<T {node.label} {(side ^ yields_head) * (len(labels) - 1)} {len(labels)}>"
