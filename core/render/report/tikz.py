"""Writes figures as LaTeX, for the packages `forest` and `tikz-dependency`."""

from collections.abc import Iterator

from misparse.core.render.report import latex
from misparse.core.render.report.figures import Arrow, Box, Cell, Figure, Grid, Kind, TreeNode
from misparse.core.render.report.stamp import Stamp
from misparse.core.render.report.svg import is_abreast

STYLES = r"""\tikzset{
  misparse missing/.style={draw=green!40!black, text=green!40!black, thick, solid},
  misparse extra/.style={draw=red!70!black, text=red!70!black, thick, densely dashed}}%"""
# Forest's own `roof` is in a library, which the author would have to load.
ROOF = r"""\forestset{misparse roof/.style={edge path={\noexpand\path[\forestoption{edge}]
  (!u.parent anchor) -- (.north west) -- (.north east) -- cycle;}}}%"""
SIGNS = {Kind.MISSING: r"\,$\surd$", Kind.EXTRA: r"\,$\times$", Kind.OTHER: "*"}


def fragment(figure: Figure, stamp: Stamp) -> str:
    """Return a figure as a box that can be `\\input` inside a `figure`, or anywhere else."""
    trees = [body for _, body in figure.panels if isinstance(body, TreeNode)]
    packages, parts = [], [STYLES]
    if trees:
        packages.append("forest")
    if len(trees) < len(figure.panels):
        packages.append("tikz-dependency")
    if any(node.has_roof for tree in trees for node, _ in tree.preorder()):
        parts.append(ROOF)
    parts.append(r"\noindent" + latex.fitted(tabular(figure)))
    return latex.fragment("\n".join(parts), packages, [figure.title, *figure.legend()], stamp)


def tabular(figure: Figure) -> str:
    """Return a table with the panels under their names, side by side if there is room."""
    names = [rf"\textbf{{{latex.escape(name)}}}" if name else "" for name, _ in figure.panels]
    bodies = [
        "\n".join(forest(body) if isinstance(body, TreeNode) else dependency(body))
        for _, body in figure.panels
    ]
    if is_abreast(figure):
        rows = [" & ".join(names), "\n&\n".join(bodies)]
        columns = r"@{\qquad}".join(["l"] * len(bodies))
    else:
        rows = [part for panel in zip(names, bodies) for part in panel if part]
        columns = "l"
    opening = rf"\begin{{tabular}}{{@{{}}{columns}@{{}}}}"
    return "\n".join([opening, " \\\\\n".join(rows), r"\end{tabular}"])


def text(cell: Cell) -> str:
    """Return a cell as LaTeX, in its font and with its sign."""
    escaped = latex.escape(cell.text).replace(r"\&", r"\symbol{38}")  # `\&` ends a cell of deptext
    if cell.is_wrong:
        escaped = rf"\textbf{{{escaped}}}"
    elif cell.is_italic:
        escaped = rf"\textit{{{escaped}}}"
    return escaped + SIGNS.get(cell.kind, "")


def forest(root: TreeNode) -> Iterator[str]:
    """Yield the lines of a tree, with one line for each node."""
    yield r"\begin{forest}"
    yield "for tree={parent anchor=south, child anchor=north, s sep=2mm, l sep=3mm, inner sep=2pt}"
    nodes = list(root.preorder())
    next_depths = [depth for _, depth in nodes[1:]] + [0]
    for (node, depth), next_depth in zip(nodes, next_depths):
        options = ""
        if node.has_roof:
            options += ", misparse roof"
        if node.label.is_wrong:
            options += f", misparse {node.label.kind}, rounded corners"
        indent, closing = "  " * depth, "]" * (depth + 1 - next_depth)
        yield f"{indent}[{{{text(node.label)}}}{options}{closing}"
    yield r"\end{forest}"


def dependency(grid: Grid) -> Iterator[str]:
    """Yield the lines of a grid: its text, its arcs, and the frames round boxes and wrong cells."""
    yield r"\begin{dependency}[edge slant=2pt, label style={font=\large, inner sep=2.5pt}]"
    yield from deptext(grid)
    yield from map(edge, grid.arrows, grid.arrow_heights())
    for line, cells in enumerate(grid.lines):
        for column, cell in enumerate(cells):
            if cell.is_wrong:
                yield frame(Box(cell, line, column, column))
    yield from map(frame, grid.boxes)
    yield r"\end{dependency}"


def deptext(grid: Grid) -> Iterator[str]:
    """Yield the lines of a grid's text. A box's label goes in the middle one of its columns."""
    cells = [[text(cell) for cell in line] for line in grid.lines]
    for box in grid.boxes:
        cells[box.line][(box.first + box.last) // 2] = text(box.label)
    words, *others = cells
    breaks = [rf" \&[{gap:.1f}em] " if gap else r" \& " for gap in extra_gaps(grid)]
    yield r"\begin{deptext}[column sep=.6em, row sep=.5ex]"
    yield "  " + "".join(word + after for word, after in zip(words, [*breaks, r" \\"]))
    for line in others:
        yield "  " + r" \& ".join(rf"{{\footnotesize {cell}}}" for cell in line) + r" \\"
    yield r"\end{deptext}"


def extra_gaps(grid: Grid) -> list[float]:
    """Return the ems to add between columns, so that an arc between them can hold its label."""
    gaps = [0.0] * (len(grid.lines[0]) - 1)
    for arrow in grid.arrows:
        first, last = arrow.ends()
        if last == first + 1:
            # The arc runs between the middles of two columns, and a letter is about half an em.
            letters = sum(max(len(line[end].text) for line in grid.lines) for end in (first, last))
            needed = 0.45 * len(arrow.label.text)
            if arrow.label.is_wrong:
                needed += 1.2  # for the sign
            gaps[first] = max(gaps[first], needed + 1 - letters / 4)
    return gaps


def edge(arrow: Arrow, lane: int) -> str:
    """Return the command that draws an arc in a lane. The package counts words from 1."""
    height = 3.4 * lane
    if arrow.head is None:
        command, words = r"\deproot", f"{{{arrow.dependent + 1}}}"
        height += 1.2
    else:
        command, words = r"\depedge", f"{{{arrow.head + 1}}}{{{arrow.dependent + 1}}}"
    options = [f"edge height={height:.1f}ex"]
    if arrow.label.is_wrong:
        style = f"{{misparse {arrow.label.kind}}}"
        options += [f"edge style={style}", f"label style={style}"]
    return f"{command}[{', '.join(options)}]{words}{{{text(arrow.label)}}}"


def frame(box: Box) -> str:
    """Return the command that frames a box's label, as widely as the words above it."""
    label = reference(box.line, (box.first + box.last) // 2)
    left = f"({reference(0, box.first)}.west |- {label})"
    right = f"({reference(0, box.last)}.east |- {label})"
    style = f"misparse {box.label.kind}" if box.label.is_wrong else "draw"
    return rf"\node[{style}, rounded corners, inner sep=0pt, fit={{({label}){left}{right}}}] {{}};"


def reference(line: int, column: int) -> str:
    """Return the name by which `tikz-dependency` knows a cell."""
    return rf"\wordref{{{line + 1}}}{{{column + 1}}}"
