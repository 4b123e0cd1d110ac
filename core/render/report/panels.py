"""The figure of an error or a sentence, for each formalism. It is folded as in the terminal."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, get_args

from misparse.core.align.pairs import Pair
from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.analysis.corpus import Corpus
from misparse.core.errors.error import Error
from misparse.core.errors.matching import counterpart
from misparse.core.model.items import NOWHERE, OUTSIDE, Side, Tag, words_of
from misparse.core.model.quoting import excerpt
from misparse.core.model.sentence import Sentence
from misparse.core.render.report.figures import Branch, Figure, Group, Label, Link, Panel, Strip
from misparse.core.render.terminal import short_name
from misparse.core.render.terminal.arcs import Row, arc_label, fold, rows_of, tags_of
from misparse.core.render.terminal.canvas import PLAIN, SYSTEM, Marks, items_of
from misparse.core.render.terminal.layouts import bands, edges_of, picture_of
from misparse.core.render.terminal.roles import lanes_of
from misparse.core.render.terminal.trees import Shown, TreeDrawing
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import printable

LONGEST = 5  # words written out for a folded phrase
NEIGHBOURS = 3  # words on either side of a wrong tag
BAND = 12  # tagged words to a line
ELSEWHERE = {OUTSIDE: " (other sentence)", NOWHERE: " (no head)"}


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
        return Marks(self.side, self.error, self.others, SYSTEM._replace(name=self.name))


def figure(drawn: Sequence[AlignedCorpus] | Corpus, at: Error | int) -> Figure:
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


def names_of(comparisons: Sequence[AlignedCorpus]) -> list[str]:
    """The shortest names that tell the systems apart."""
    names = list(map(short_name, comparisons))
    return names if len(set(names)) == len(names) else [c.score.name for c in comparisons]


def views_of(
    comparisons: Sequence[AlignedCorpus], number: int, focus: Error | None
) -> Iterator[View]:
    """Gold, marked against the first system; then each system, and the oracle."""
    first = comparisons[0]
    names = names_of(comparisons) if comparisons[1:] else ["system"]
    named = [*zip(names, comparisons), *([("converted", first.oracle)] if first.oracle else [])]
    for index, (name, comparison) in enumerate(named):
        pair, errors = comparison.pair(number), comparison.errors_in(number)
        error: Error | None
        if not focus:  # so all the errors are marked as one
            missing, extra = ([i for e in errors for i in items_of(e, s)] for s in get_args(Side))
            error, errors = Error("", "", 0, 0, missing=missing, extra=extra), []
        else:
            error = counterpart(first.pair(number), focus, pair, errors) if index else focus
        if not index:
            yield View("gold", pair, "gold", error, errors)
        yield View(printable(name), pair, "system", error, errors)


def panels(views: list[View], focus: Error | None) -> Iterator[Panel]:
    """Tags and roles share one row of words. A tree or a graph needs its own."""
    parsed = [view for view in views if view.sentence.words]
    pictures = [picture_of(view.sentence) for view in parsed]
    if "tags" in pictures:
        yield from tag_panels(parsed, focus)
    elif "roles" in pictures:
        yield Panel("", roles(parsed, focus))
    for view in views:
        if not view.sentence.words:
            yield Panel(view.name, Strip([[Label("no parse", "tag")]]))
        elif "tags" in pictures or picture_of(view.sentence) == "roles":
            continue
        elif picture_of(view.sentence) in ("tree", "derivation"):
            yield Panel(view.name, tree(view, edges(view, views[0].pair, focus)))
        else:
            yield Panel(view.name, arcs(view, views, focus))


def words_label(sentence: Sentence, start: int, end: int | None = None) -> Label:
    """A negative `start` stands for words that are folded away."""
    shown = excerpt(sentence.words, start, end or start + 1, LONGEST) if start >= 0 else "…"
    return Label.of(shown, kind="word")


def edges(view: View, pair: Pair, focus: Error | None) -> set[int]:
    """The word boundaries that must show. `pair` is the one that has the error."""
    if not focus or not pair.system.words:
        return set()
    gold, system = edges_of(pair, focus)
    if view.pair is pair:
        tags = [item.word for item in items_of(focus, view.side) if isinstance(item, Tag)]
        return (gold if view.side == "gold" else system) | {*tags, *(word + 1 for word in tags)}
    return {view.pair.system_word_at(edge - 1) + 1 if edge else 0 for edge in gold}


def tree(view: View, edges: set[int]) -> Branch:
    drawing = TreeDrawing(view.sentence, view.marks(), edges)
    branches: dict[Shown, Branch] = {}
    for shown, _ in reversed(list(drawing.preorder())):
        mark = drawing.marks[shown.node] if shown.node else PLAIN
        children = [branches[child] for child in shown.children] or [
            Branch(words_label(view.sentence, *shown.words), roof=shown.folded)
        ]
        branches[shown] = Branch(
            Label.of(shown.label.plain.removesuffix(mark.sign), mark), children
        )
    return branches[drawing.root]


def at_issue(view: View, views: list[View], focus: Error) -> tuple[set[int], set[int]]:
    """The gold and system words of a view's pair that the error is on in any of the views."""
    gold, system = {focus.start}, set()
    for other in views:
        items = items_of(other.error, other.side) if other.error else []
        words = {word for item in items for word in words_of(item) if word >= 0}
        gold |= words if other.side == "gold" else set(map(other.pair.gold_word_at, words))
        system |= words if other.side == "system" and other.pair is view.pair else set()
    if focus.tags or len(gold) == 1:  # a tag is judged by its neighbours
        gold |= set(range(focus.start - NEIGHBOURS, focus.end + NEIGHBOURS))
    gold &= set(range(len(view.pair.gold.words)))
    if view.pair.system.words:  # where the tokens differ, both sides show the same text
        system |= set(map(view.pair.system_word_at, gold))
    return gold, system


def arcs(view: View, views: list[View], focus: Error | None) -> Strip:
    sentence, marks = view.sentence, view.marks()
    words = list(range(len(sentence.words)))
    if focus:
        wanted = at_issue(view, views, focus)[view.side == "system"]
        words = [row.gold for row in fold(list(map(Row, words)), wanted, ())]
    column = {word: n for n, word in enumerate(words) if word >= 0}
    strip = Strip([[words_label(sentence, word) for word in words]])
    tags = tag_line(view, words)
    strip.lines += [tags] * any(tag.text for tag in tags)
    for arc in sentence.all_arcs():
        if arc.dependent in column and (arc.head in column or arc.head < 0):
            text = arc_label(sentence, arc) + ELSEWHERE.get(arc.head, "")
            link = Label.of(text, marks.take(arc)), column[arc.dependent], column.get(arc.head)
            strip.links.append(Link(*link))
    return strip


def tag_line(view: View, words: Sequence[int]) -> list[Label]:
    tags, marks = tags_of(view.sentence, view.pair.gold), view.marks()
    line = [Label.of(tags[w], marks.tag(tags[w], w), "tag") if w >= 0 else Label() for w in words]
    return [Label() if label == Label("_", "tag") else label for label in line]


def tag_panels(views: list[View], focus: Error | None) -> Iterator[Panel]:
    """The words, and beneath them a line of tags for each view."""
    pair = views[0].pair
    rows = rows_of(pair if pair.system.words else Pair(0, pair.gold, pair.gold))
    rows = fold(rows, *at_issue(views[0], views, focus)) if focus else rows
    lines = [[words_label(*((pair.gold, g) if g >= 0 else (pair.system, s))) for g, s in rows]]
    for view in views:
        if view.pair is pair:
            own = [row.gold if view.side == "gold" else row.system for row in rows]
        else:
            twins = view.pair.to_system()
            own = [twins[row.gold] if row.gold >= 0 else NOWHERE for row in rows]
        lines.append(tag_line(view, own))
    names = [[Label(name)] * bool(views[0].name) for name in ("", *(v.name for v in views))]
    for start in range(0, len(rows), BAND):
        yield Panel("", Strip([name + x[start : start + BAND] for name, x in zip(names, lines)]))


def roles(views: list[View], focus: Error | None) -> Strip:
    """For each predicate, a line from each view, with a box under each argument."""
    gold = views[0].sentence
    named = bands(focus, [(view.pair, view.marks()) for view in views])
    lanes = [(name * (not n), x) for name, spans in named for n, x in enumerate(lanes_of(spans))]
    cuts = sorted({edge for _, lane in lanes for piece in lane for edge in piece[:2]})
    cuts = cuts if focus and cuts else list(range(len(gold.words) + 1))
    strip = Strip([[Label(), *(words_label(gold, *stretch) for stretch in pairwise(cuts))]])
    for line, (name, lane) in enumerate(lanes, 1):
        strip.lines.append([Label.of(name), *[Label()] * (len(cuts) - 1)])
        for start, end, text, mark in lane:
            label = Label.of(text.removesuffix(mark.sign), mark)
            strip.groups.append(Group(label, line, cuts.index(start) + 1, cuts.index(end)))
    return strip
