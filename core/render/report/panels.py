"""Makes the figure of an error or a sentence, by cutting its picture into panels."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.error import Error
from misparse.core.errors.layout import Layout
from misparse.core.errors.picture import (
    Arcs,
    Bands,
    Branch,
    Label,
    Mark,
    Picture,
    Tags,
    Token,
    TokenRow,
    Tree,
    Trees,
)
from misparse.core.errors.views import View
from misparse.core.model.items import NOWHERE, OUTSIDE
from misparse.core.model.quoting import excerpt
from misparse.core.render.report.figures import (
    Arrow,
    Box,
    Cell,
    Figure,
    Grid,
    Kind,
    Panel,
    TreeNode,
)
from misparse.core.render.terminal.canvas import drawable
from misparse.core.render.terminal.sentences import ORACLE, short_name
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import printable

LONGEST = 5  # the most words of a folded phrase that are written out
WORDS_PER_LINE = 12  # of tagged text
HEAD_NOTES = {OUTSIDE: " (other sentence)", NOWHERE: " (no head)"}
KINDS = {
    Mark.MISSING: Kind.MISSING,
    Mark.EXTRA: Kind.EXTRA,
    Mark.OTHER_MISSING: Kind.OTHER,
    Mark.OTHER_EXTRA: Kind.OTHER,
}


def figure(drawn: Sequence[Evaluation] | Corpus, at: Error | int) -> Figure:
    """Return the figure of the first system's error, or of the whole sentence with a number."""
    focus = at if isinstance(at, Error) else None
    number = at.sentence if isinstance(at, Error) else at
    source = drawn if isinstance(drawn, Corpus) else drawn[0]
    if not 1 <= number <= len(source):
        raise MisparseError(f"there is no sentence {number}; gold has {len(source):,}")
    if isinstance(drawn, Corpus):
        views = [View.alone(drawn.sentence(number))]
    else:
        views = views_of(drawn, number, focus)
    if problem := views[0].sentence.problem:
        raise MisparseError(str(problem))
    title = f"Sentence {number}"
    if focus:
        title += f", {focus.class_}: {focus.explanation}"
    return Figure(printable(title), list(panels(source.formalism.layout(), views, focus)))


def names_of(evaluations: Sequence[Evaluation]) -> list[str]:
    """Return the shortest names that tell the systems apart."""
    names = [short_name(evaluation) for evaluation in evaluations]
    if len(set(names)) == len(names):
        return names
    return [evaluation.score.name for evaluation in evaluations]


def views_of(evaluations: Sequence[Evaluation], number: int, focus: Error | None) -> list[View]:
    """Return the views of gold, of each system and of the oracle. Gold has the first's marks.

    Without an error in focus, all the errors of each system are selected.
    """
    names = names_of(evaluations) if len(evaluations) > 1 else ["system"]
    analyses = [
        (printable(name), evaluation.pair(number), evaluation.errors_in(number))
        for name, evaluation in zip(names, evaluations)
    ]
    if oracle := evaluations[0].oracle:
        analyses.append((ORACLE, oracle.pair(number), oracle.errors_in(number)))
    systems = [View(name, pair, "system", errors, errors) for name, pair, errors in analyses]
    if focus:
        first = systems[0]._replace(selected=[focus])
        systems = [first, *(first.for_system(*analysis) for analysis in analyses[1:])]
    return [systems[0]._replace(name="gold", side="gold"), *systems]


def panels(layout: Layout, views: Sequence[View], focus: Error | None) -> Iterator[Panel]:
    """Yield the panels of all the views. As far as can be, they come from one picture."""
    gold, *systems = views
    parsed = [view for view in systems if view.sentence.words]
    if systems and not systems[0].sentence.words:
        focus = None  # the error is the lack of a parse, which takes in the whole sentence
    if gold.sentence.words:
        together = [view for view in parsed if view.shares_gold_with(gold)]
        yield from panels_of(layout.picture([gold, *together], focus))
    for view in parsed:
        if not view.shares_gold_with(gold):
            own_gold = view._replace(name="gold", side="gold")
            own_focus = view.selected[0] if focus and view.selected else None
            yield from panels_of(layout.picture([own_gold, view], own_focus))
    for view in views:
        if not view.sentence.words:
            yield Panel(view.name, Grid([[Cell("no parse", Kind.TAG)]]))


def panels_of(picture: Picture) -> Iterator[Panel]:
    """Yield a picture's panels. Tags and bands share the words; a tree or graph has its own."""
    for shape in picture:
        match shape:
            case Trees():
                yield from map(tree_panel, shape.trees)
            case Arcs():
                yield from arc_panels(shape)
            case Tags():
                yield from tag_panels(shape)
            case Bands():
                yield band_panel(shape)
                yield from map(tree_panel, shape.trees)


def label_cell(label: Label, unmarked: Kind = Kind.PLAIN) -> Cell:
    """Return a label as a cell of its mark's kind."""
    return Cell(drawable(label.text), KINDS.get(label.mark, unmarked))


def words_cell(words: Sequence[str], start: int, end: int) -> Cell:
    """Return some words, without the middle ones if there are many."""
    return Cell(drawable(excerpt(words, start, end, LONGEST)), Kind.WORD)


def form_cell(token: Token | None) -> Cell:
    """Return a token's word, or an ellipsis for words that are folded away."""
    return words_cell([token.form if token else "…"], 0, 1)


def tag_cell(token: Token | None) -> Cell:
    """Return a token's tag, or an empty cell if it has none."""
    if token is None or token.tag == Label("_"):
        return Cell()
    return label_cell(token.tag, Kind.TAG)


def tree_panel(tree: Tree) -> Panel:
    """Return a tree with its words as leaves."""
    nodes: dict[Branch, TreeNode] = {}
    for branch, _ in reversed(list(tree.root.preorder())):
        children = [nodes[child] for child in branch.children]
        if not children:
            words = words_cell(tree.words, branch.start, branch.end)
            children = [TreeNode(words, has_roof=branch.is_folded)]
        nodes[branch] = TreeNode(label_cell(branch.label), children)
    return Panel(tree.name, nodes[tree.root])


def arc_panels(shape: Arcs) -> Iterator[Panel]:
    """Yield a panel for each analysis, with that analysis's own words."""
    for row in shape.rows[:2]:
        yield arc_panel(row, shape)
    for further in shape.further:
        yield arc_panel(further.rows[1], further)


def arc_panel(row: TokenRow, shape: Arcs) -> Panel:
    """Return one row of a shape: its words and tags, and the arcs whose heads are not folded."""
    positions = [
        position
        for position, token in enumerate(row.tokens)
        if token or not any(other.tokens[position] for other in shape.rows)
    ]
    column_of = {position: column for column, position in enumerate(positions)}
    tokens = [row.tokens[position] for position in positions] or [None]
    lines = [[form_cell(token) for token in tokens]]
    tags = [tag_cell(token) for token in tokens]
    if any(tag.text for tag in tags):
        lines.append(tags)
    arrows = []
    for label, dependent, head, gold_head in (*row.context, *row.links):
        if head is not None:
            arrows.append(Arrow(label_cell(label), column_of[dependent], column_of[head]))
        elif gold_head < 0:
            noted = Label(label.text + HEAD_NOTES.get(gold_head, ""), label.mark)
            arrows.append(Arrow(label_cell(noted), column_of[dependent], None))
    return Panel(row.name, Grid(lines, arrows))


def tag_panels(shape: Tags) -> Iterator[Panel]:
    """Yield the words, a few at a time, with a line of tags from each analysis beneath them."""
    words = [
        form_cell(next((token for token in tokens if token), None))
        for tokens in zip(*(row.tokens for row in shape.rows))
    ]
    lines = [words, *([tag_cell(token) for token in row.tokens] for row in shape.rows)]
    names = ["", *(row.name for row in shape.rows)]
    for start in range(0, len(words), WORDS_PER_LINE):
        parts = [line[start : start + WORDS_PER_LINE] for line in lines]
        if any(names):
            parts = [[Cell(name), *part] for name, part in zip(names, parts)]
        yield Panel("", Grid(parts))


def band_panel(shape: Bands) -> Panel:
    """Return the words with a box under each piece of a span. The first column has the names."""
    boundaries = shape.boundaries()
    column_at = {boundary: column for column, boundary in enumerate(boundaries, 1)}
    words = [words_cell(shape.words, start, end) for start, end in pairwise(boundaries)]
    lines = [[Cell(), *words]]
    boxes = []
    for name, pieces in shape.lines():
        for label, start, end in pieces:
            boxes.append(Box(label_cell(label), len(lines), column_at[start], column_at[end] - 1))
        lines.append([Cell(drawable(name))] + [Cell()] * len(words))
    return Panel("", Grid(lines, boxes=boxes))
