"""CCG derivations: categories under the words, and a line for each rule that combines them."""

from rich.text import Text

from misparse.core.model.categories import rule
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.trees import Shown, TreeDrawing, place


def derivation(tree: TreeDrawing, longest: int) -> Block:
    nodes = [shown for shown, _ in tree.preorder()]
    words = {shown: tree.words_of(shown, longest) for shown in nodes if not shown.children}
    names = {shown: rule_name(shown) for shown in nodes}
    width: dict[Shown, int] = {}
    level: dict[Shown, int] = {}
    for shown in reversed(nodes):
        below = sum(width[child] + 2 for child in shown.children) - 2
        inner = below if shown.children else words[shown].cell_len
        width[shown] = max(inner, shown.label.cell_len, len(names[shown]) + 1)
        level[shown] = max((level[child] + 1 for child in shown.children), default=0)
    rows: list[list[tuple[int, Text]]] = [[] for _ in range(2 * level[tree.root] + 3)]
    left = {tree.root: 0}
    for shown in nodes:
        x, room, name = left[shown], width[shown], names[shown]
        line = text(
            ("┄" if shown.folded and not shown.children else "─") * (room - len(name)) + name, "dim"
        )
        pieces = [(2 * level[shown] + 1, line), (2 * level[shown] + 2, shown.label)]
        for row, piece in pieces + ([] if shown.children else [(0, words[shown])]):
            rows[row].append((x + (room - piece.cell_len) // 2, piece))
        x += (room - sum(width[child] + 2 for child in shown.children) + 2) // 2
        for child in shown.children:
            left[child], x = x, x + width[child] + 2
    return [place(sorted(row, key=lambda piece: piece[0])) for row in rows]


def rule_name(shown: Shown) -> str:
    if not (shown.children and (node := shown.node)):
        return ""
    name = rule(node.label, [child.label for child in node.children]).name
    return "" if name in ("lex", "punct", "?") else name
