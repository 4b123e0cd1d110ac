"""Constituency trees, drawn from the top down or, where that is too wide, from the left."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.text import Text

from misparse.core.model.items import Span
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.quoting import excerpt
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, tree_of
from misparse.core.render.terminal.canvas import PLAIN, Block, Marks, marked, text

LEVELS = 32  # of indentation; deeper ones start again at the left, after their number


@dataclass(eq=False)
class Shown:
    """A node as it is drawn: with children, or else with words beneath it."""

    label: Text
    children: list[Shown] = field(default_factory=list)
    words: tuple[int, int] = (0, 0)
    folded: bool = False
    node: Node | None = None


class TreeDrawing:
    """Given `edges`, the word boundaries that matter, whatever lies between them is folded away."""

    def __init__(self, sentence: Sentence, marks: Marks, edges: Collection[int] = ()) -> None:
        self.words = sentence.words
        self.title = text(marks.name, "bold underline")
        root = tree_of(sentence)
        self.marks = {
            node: marks.take(Span(bare(node.label), node.start, node.end))
            if node.children
            else marks.tag(node.label, node.start)
            for node in root.preorder()
        }
        self.selected = {node for node, mark in self.marks.items() if mark.is_selected}
        self.root = self._show(self._frame(root, edges), edges)

    def _frame(self, node: Node, edges: Collection[int]) -> Node:
        """The lowest phrase that holds every edge, and is not itself wrong."""
        if len(node.children) == 1 and node.label in WRAPPERS and self.marks[node] is PLAIN:
            node = node.children[0]
        first, last = min(edges, default=0), max(edges, default=0)
        while edges and node not in self.selected:
            inner = next((c for c in node.children if c.start <= first and last <= c.end), None)
            if not inner or not inner.children or inner in self.selected:
                break
            node = inner
        return node

    def _show(self, top: Node, edges: Collection[int]) -> Shown:
        opened, ordered = {top}, sorted(edges)
        for node in self.marks:
            is_cut = bisect_right(ordered, node.start) < bisect_left(ordered, node.end)
            if not edges or node in self.selected or is_cut:
                while node and node not in opened and (parent := node.parent):
                    opened.add(node)
                    node = parent
        root = self._node(top)
        stack = [(top, root)]
        while stack:
            node, shown = stack.pop()
            near = [
                not edges or c in opened or c.start in edges or c.end in edges
                for c in node.children
            ]
            for index, child in enumerate(node.children):
                # Two or more children in a row that are far from every edge become one "…".
                if not near[index] and index and not near[index - 1]:
                    shown.children[-1].words = shown.children[-1].words[0], child.end
                elif near[index : index + 2] == [False, False]:
                    shown.children.append(
                        Shown(text("…", "dim"), [], (child.start, child.end), True)
                    )
                else:
                    shown.children.append(self._node(child))
                    if child in opened:
                        stack.append((child, shown.children[-1]))
        return root

    def _node(self, node: Node) -> Shown:
        style = "cyan" if node.children else "dim"
        label = marked(node.label or "·", self.marks[node], style)
        return Shown(label, [], (node.start, node.end), bool(node.children), node)

    def preorder(self) -> Iterator[tuple[Shown, int]]:
        stack = [(self.root, 0)]
        while stack:
            shown, depth = stack.pop()
            yield shown, depth
            stack += [(child, depth + 1) for child in reversed(shown.children)]

    def words_of(self, shown: Shown, longest: int) -> Text:
        return text(excerpt(self.words, *shown.words, longest), "italic" if shown.folded else "")

    def top_down(self, longest: int) -> Block:
        """`longest` is the most words written out under a folded phrase."""
        nodes = list(self.preorder())
        words = {shown: self.words_of(shown, longest) for shown, _ in nodes if not shown.children}
        width: dict[Shown, int] = {}
        inner: dict[Shown, int] = {}
        for shown, _ in reversed(nodes):
            below = sum(width[child] + 2 for child in shown.children) - 2
            inner[shown] = below if shown.children else words[shown].cell_len
            width[shown] = max(inner[shown], shown.label.cell_len)
        left = {self.root: 0}
        for shown, _ in nodes:
            x = left[shown] + (width[shown] - inner[shown]) // 2
            for child in shown.children:
                left[child], x = x, x + width[child] + 2
        centre: dict[Shown, int] = {}
        for shown, _ in reversed(nodes):
            ends = [centre[child] for child in shown.children] or [
                left[shown] + (width[shown] - 1) // 2
            ]
            centre[shown] = (ends[0] + ends[-1]) // 2
        rows: list[list[tuple[int, Text]]] = [[] for _ in range(2 * max(d for _, d in nodes) + 2)]
        for shown, depth in nodes:
            x = max(centre[shown] - (shown.label.cell_len - 1) // 2, left[shown])
            rows[2 * depth].append((x, shown.label))
            if shown.children:
                ends = [centre[child] for child in shown.children]
                rows[2 * depth + 1].append((ends[0], text(fork(ends, centre[shown]), "dim")))
            else:
                x = left[shown] + (width[shown] - inner[shown]) // 2
                rows[2 * depth + 1].append((x, words[shown]))
        return [place(row) for row in rows]

    def sideways(self, longest: int) -> Block:
        lines = []
        stack = [(self.root, "", "")]
        while stack:
            shown, branch, trunk = stack.pop()
            words = Text() if shown.children else Text(" ") + self.words_of(shown, longest)
            if hidden := (len(branch) // 2 - 1) // LEVELS * LEVELS * bool(branch):
                branch = f"+{hidden} {branch[2 * hidden :]}"
            lines.append(Text.assemble((branch, "dim"), shown.label, words))
            for child in reversed(shown.children):
                last = child is shown.children[-1]
                stack.append(
                    (child, trunk + ("╰ " if last else "├ "), trunk + ("  " if last else "│ "))
                )
        return lines


def fork(ends: list[int], stem: int) -> str:
    """The line from a parent at `stem` to its children."""
    if len(ends) == 1:
        return "│"
    line = ["─"] * (ends[-1] - ends[0] + 1)
    for end in ends:
        line[end - ends[0]] = "┬"
    line[stem - ends[0]] = "┼" if stem in ends else "┴"
    return "╭" + "".join(line[1:-1]) + "╮"


def place(pieces: list[tuple[int, Text]]) -> Text:
    line, reached = Text(), 0
    for x, piece in pieces:
        line.append(" " * (x - reached))
        line.append_text(piece)
        reached = max(x, reached) + cell_len(piece.plain)
    return line
