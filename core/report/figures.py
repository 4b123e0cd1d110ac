"""What a figure shows, apart from how it is drawn: trees, or words in a row with arcs and tags."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from misparse.core.align.pairs import Pair
from misparse.core.comparison import Comparison
from misparse.core.corpus import Corpus
from misparse.core.draw import short_name
from misparse.core.draw.arcs import Row, fold, rows_of, tags_of
from misparse.core.draw.canvas import OTHER, PLAIN, SYSTEM, Mark, Marks, items_of
from misparse.core.draw.layouts import edges_of
from misparse.core.draw.trees import Shown, TreeDrawing
from misparse.core.explain.error import Error
from misparse.core.explain.matching import counterpart
from misparse.core.explain.wording import BRACKETS, excerpt
from misparse.core.model import NOWHERE, OUTSIDE, ROOT, Arc, Sentence, Side, words_of
from misparse.core.notes import MisparseError
from misparse.core.text import printable

Kind = Literal["plain", "word", "tag", "missing", "extra", "other"]
KINDS: dict[Mark, Kind] = {SYSTEM.gold: "missing", SYSTEM.system: "extra"}
KINDS |= dict.fromkeys(OTHER.values(), "other")
LEGEND: dict[Kind, str] = {
    "missing": "A solid box or line with a tick is what gold has and the system lacks.",
    "extra": "A dashed one with a cross is what the system has instead.",
    "other": "A star marks what belongs to another error.",
}
LONGEST = 5  # words written out under a folded phrase
NEIGHBOURS = 3  # words on either side of a wrong tag
BAND = 12  # tagged words to a line


class Label(NamedTuple):
    text: str = ""
    kind: Kind = "plain"

    @classmethod
    def of(cls, text: str, mark: Mark = PLAIN, kind: Kind = "plain") -> "Label":
        return cls(printable(text), KINDS.get(mark, kind))


@dataclass(eq=False)
class Branch:
    label: Label
    children: list["Branch"] = field(default_factory=list)
    roof: bool = False  # whether these are the words of a folded phrase

    def preorder(self) -> Iterator[tuple["Branch", int]]:
        stack = [(self, 0)]
        while stack:
            branch, depth = stack.pop()
            yield branch, depth
            stack += [(child, depth + 1) for child in reversed(branch.children)]


class Link(NamedTuple):
    """An arc between two columns. The root's has no head."""

    label: Label
    dependent: int
    head: int | None


class Group(NamedTuple):
    """A labelled box over some columns of one line."""

    label: Label
    line: int
    first: int
    last: int


@dataclass
class Strip:
    """The first line has the words."""

    lines: list[list[Label]]
    links: list[Link] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)


class Panel(NamedTuple):
    name: str
    body: Branch | Strip


class Figure(NamedTuple):
    title: str
    panels: list[Panel]

    def labels(self) -> Iterator[Label]:
        for name, body in self.panels:
            yield Label(name)
            if isinstance(body, Branch):
                yield from (branch.label for branch, _ in body.preorder())
            else:
                yield from (label for line in body.lines for label in line)
                yield from (link.label for link in body.links)
                yield from (group.label for group in body.groups)

    def legend(self) -> list[str]:
        kinds = {label.kind for label in self.labels()}
        return [meaning for kind, meaning in LEGEND.items() if kind in kinds]


class View(NamedTuple):
    """One analysis of the sentence."""

    name: str
    pair: Pair
    side: Side
    error: Error | None  # whose items are marked
    others: Sequence[Error] = ()

    @property
    def sentence(self) -> Sentence:
        return self.pair.gold if self.side == "gold" else self.pair.system

    def marks(self) -> Marks:
        return Marks(self.side, self.error, self.others)


def figure(drawn: Sequence[Comparison] | Corpus, at: Error | int) -> Figure:
    focus = at if isinstance(at, Error) else None
    number = at.sentence if isinstance(at, Error) else at
    count = len(drawn if isinstance(drawn, Corpus) else drawn[0])
    if not 1 <= number <= count:
        raise MisparseError(f"there is no sentence {number}; gold has {count:,}")
    if isinstance(drawn, Corpus):
        gold = drawn.sentence(number)
        views = [View("", Pair(number, gold, gold), "gold", None)]
    else:
        views = list(views_of(drawn, number, focus))
    if problem := views[0].sentence.problem:
        raise MisparseError(str(problem))
    title = f"Sentence {number}" + (f", {focus.class_}: {focus.explanation}" if focus else "")
    return Figure(printable(title), list(panels(views, focus)))


def views_of(comparisons: Sequence[Comparison], number: int, focus: Error | None) -> Iterator[View]:
    """Gold, marked against the first system; then each system, and the oracle."""
    first = comparisons[0]
    names = [short_name(c) for c in comparisons] if comparisons[1:] else ["system"]
    if len(set(names)) < len(names):
        names = [comparison.score.name for comparison in comparisons]
    named = [*zip(names, comparisons), *([("converted", first.oracle)] if first.oracle else [])]
    for index, (name, comparison) in enumerate(named):
        pair, errors = comparison.pair(number), comparison.errors_in(number)
        error: Error | None
        if not focus:
            missing, extra = ([i for e in errors for i in items_of(e, s)] for s in get_args(Side))
            error, errors = Error("", "", 0, 0, missing=missing, extra=extra), []
        else:
            error = counterpart(first.pair(number), focus, pair, errors) if index else focus
        if not index:
            yield View("gold", pair, "gold", error, errors)
        yield View(printable(name), pair, "system", error, errors)


def panels(views: list[View], focus: Error | None) -> Iterator[Panel]:
    parsed = [view for view in views if view.sentence.words]
    if not any(view.sentence.brackets or view.sentence.heads for view in parsed):
        yield from tag_panels(parsed, focus)
        return
    for view in views:
        if not view.sentence.words:
            yield Panel(view.name, Strip([[Label("no parse", "tag")]]))
        elif view.sentence.brackets:
            yield Panel(view.name, tree(view, edges(view, views[0].pair, focus)))
        else:
            yield Panel(view.name, strip(view, columns(view, views, focus)))


def edges(view: View, pair: Pair, focus: Error | None) -> set[int]:
    """The word boundaries that must show. `pair` is the one that has the error."""
    if not focus or not pair.system.words:
        return set()
    gold, system = edges_of(pair, focus)
    if view.pair is pair:
        return gold if view.side == "gold" else system
    return {view.pair.system_word_at(edge - 1) + 1 if edge else 0 for edge in gold}


def tree(view: View, edges: set[int]) -> Branch:
    """Folded as in the terminal."""
    drawing = TreeDrawing(view.sentence, view.marks(), edges)
    top = Branch(Label())
    stack = [(drawing.root, top)]
    while stack:
        shown, branch = stack.pop()
        branch.label = node_label(shown)
        branch.children = [Branch(Label()) for _ in shown.children]
        stack += zip(shown.children, branch.children)
        if not shown.children:
            words = Label.of(excerpt(drawing.words, *shown.words, LONGEST), kind="word")
            branch.children = [Branch(words, roof=shown.folded)]
    return top


def node_label(shown: Shown) -> Label:
    styles = {span.style for span in shown.label.spans}
    mark = next((mark for mark in KINDS if mark.style in styles), PLAIN)
    return Label.of(shown.label.plain.removesuffix(mark.sign), mark)


def columns(view: View, views: list[View], focus: Error | None) -> list[Row]:
    """The words of a view's pair that bear on the error, in any of the views."""
    rows = rows_of(view.pair) if view.pair.system.words else rows_of(alone(view.pair))
    if not focus:
        return rows
    gold, system = {focus.start}, set()
    for other in views:
        items = items_of(other.error, other.side) if other.error else []
        words = {word for item in items for word in words_of(item) if word >= 0}
        gold |= words if other.side == "gold" else set(map(other.pair.gold_word_at, words))
        system |= words if other.side == "system" and other.pair is view.pair else set()
    if view.pair.system.words:  # where the tokens differ, both sides show the same text
        system |= set(map(view.pair.system_word_at, gold))
    if focus.tags or len(gold) == 1:  # a tag is judged by its neighbours
        gold |= set(range(max(focus.start - NEIGHBOURS, 0), focus.end + NEIGHBOURS))
    return fold(rows, gold, system)


def alone(pair: Pair) -> Pair:
    return Pair(pair.number, pair.gold, pair.gold)


def word_label(sentence: Sentence, word: int) -> Label:
    form = sentence.words[word] if word >= 0 else "…"
    return Label.of(BRACKETS.get(form, form), kind="word")


def strip(view: View, rows: list[Row]) -> Strip:
    sentence, marks = view.sentence, view.marks()
    own = [row.gold if view.side == "gold" else row.system for row in rows]
    words = [word for word, row in zip(own, rows) if word >= 0 or row == Row()]
    column = {word: n for n, word in enumerate(words) if word >= 0}
    tags = tags_of(sentence, view.pair.gold)
    made = Strip([[word_label(sentence, word) for word in words]])
    if set(tags) != {"_"}:
        made.lines.append(tag_line(tags, words, marks))
    for arc in map(Arc, sentence.relations, range(len(sentence.heads)), sentence.heads):
        if arc.dependent in column and (arc.head in column or arc.head < 0):
            elsewhere = {OUTSIDE: " (other sentence)", NOWHERE: " (no head)", ROOT: ""}
            label = Label.of(arc.label + elsewhere.get(arc.head, ""), marks.take(arc))
            made.links.append(Link(label, column[arc.dependent], column.get(arc.head)))
    return made


def tag_line(tags: list[str], words: Sequence[int], marks: Marks) -> list[Label]:
    return [Label.of(tags[w], marks.tag(tags[w], w), "tag") if w >= 0 else Label() for w in words]


def tag_panels(views: list[View], focus: Error | None) -> Iterator[Panel]:
    """The words, and beneath them a line of tags for each view."""
    pair = views[0].pair
    rows = columns(views[0], views, focus)
    words = [word_label(*((pair.gold, g) if g >= 0 else (pair.system, s))) for g, s in rows]
    lines = []
    for view in views:
        if view.pair is pair:
            own = [row.gold if view.side == "gold" else row.system for row in rows]
        else:
            twins = view.pair.to_system()
            own = [twins[row.gold] if row.gold >= 0 else NOWHERE for row in rows]
        lines.append(tag_line(tags_of(view.sentence, pair.gold), own, view.marks()))
    names = [[Label(name)] * bool(views[0].name) for name in ("", *(v.name for v in views))]
    for start in range(0, len(rows), BAND):
        band = [name + line[start : start + BAND] for name, line in zip(names, [words, *lines])]
        yield Panel("", Strip(band))
