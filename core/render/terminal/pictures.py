"""Draws a picture as text, in the best of several ways that fits the room."""

from collections.abc import Iterable, Iterator, Sequence

from misparse.core.errors.picture import Arcs, Bands, Picture, Shape, Tags, Tree, Trees
from misparse.core.render.terminal.arcs import Tagging, arc_tables, draw_arcs_alone
from misparse.core.render.terminal.bands import draw_bands
from misparse.core.render.terminal.canvas import Block, side_by_side, stacked, title, width_of
from misparse.core.render.terminal.derivations import draw_derivation
from misparse.core.render.terminal.overlay import overlay_arcs, overlay_trees
from misparse.core.render.terminal.tags import draw_tags
from misparse.core.render.terminal.trees import draw_sideways, draw_top_down

HUGE = 500  # nodes or words; beyond it no drawing would fit, so few are tried
LONGEST = 7  # the most words of a folded phrase that are written out


def draw_picture(picture: Picture, width: int, height: int, overlay: bool = False) -> Block:
    """Return a picture as lines of text. With `overlay`, the analyses share one drawing."""
    return stacked(best_fit(drawings(shape, width, overlay), width, height) for shape in picture)


def best_fit(candidates: Iterable[Block], width: int, height: int) -> Block:
    """Return the first that fits, or else the lowest that is narrow enough, or the narrowest."""
    tried = []
    for block in candidates:
        needed = width_of(block)
        if needed <= width and len(block) <= height:
            return block
        tried.append(((max(needed, width), len(block)), block))
    _, best = min(tried, key=lambda size_and_block: size_and_block[0])
    return best


def drawings(shape: Shape, width: int, overlay: bool) -> Iterable[Block]:
    """Return the ways to draw a shape, the nicest first. Each is made only when it is needed."""
    match shape:
        case Trees():
            return tree_drawings(shape, width, overlay)
        case Arcs():
            return arc_drawings(shape, overlay)
        case Bands():
            return band_drawings(shape, width)
        case Tags():
            return [draw_tags(shape, width)]


def is_huge(trees: Sequence[Tree]) -> bool:
    """Return whether any of the trees is too large to be drawn except sideways."""
    return any(sum(1 for _ in tree.root.preorder()) > HUGE for tree in trees)


def tree_drawings(shape: Trees, width: int, overlay: bool) -> Iterator[Block]:
    """Yield the trees upright and then sideways, with ever fewer words and narrower gaps."""
    trees = shape.trees
    if is_huge(trees):
        styles, spacings = [draw_sideways], [(LONGEST, 4)]
    elif overlay:
        for longest in (LONGEST, 4, 3) if shape.is_folded else (LONGEST,):
            yield draw_bands(overlay_trees(shape), width, longest)
        return
    else:
        styles = [draw_derivation if shape.are_derivations else draw_top_down, draw_sideways]
        spacings = [(LONGEST, 4), (4, 4), (3, 2), (2, 1)]
    for draw in styles:
        if len(trees) == 1:
            yield draw(trees[0], LONGEST)
            continue
        for longest, gap in spacings:
            blocks = [[title(tree.name), *draw(tree, longest)] for tree in trees]
            yield side_by_side(blocks, gap)
            yield stacked(blocks)


def arc_drawings(shape: Arcs, overlay: bool) -> Iterator[Block]:
    """Yield the arcs side by side with ever fewer tags, and then overlaid."""
    if len(shape.rows) == 1:
        yield draw_arcs_alone(shape)
        return
    is_long = len(shape.rows[0].tokens) > HUGE
    if is_long:
        taggings = [Tagging.DIFFERENT]
    elif shape.needs_tags:
        taggings = [Tagging.ALL, Tagging.DIFFERENT]
    else:
        taggings = [Tagging.ALL, Tagging.DIFFERENT, Tagging.NONE]
    if not overlay:
        yield from arc_tables(shape.rows, taggings)
        if shape.further:  # too wide for one table, so each system gets its own
            pairs = [shape.rows[:2], *(further.rows for further in shape.further)]
            yield stacked(next(arc_tables(rows, [Tagging.DIFFERENT])) for rows in pairs)
    # The overlay is the narrowest drawing, so it also serves where nothing else fits.
    if overlay or not is_long:
        for tagging in taggings:
            yield overlay_arcs(shape.rows, tagging)


def band_drawings(shape: Bands, width: int) -> Iterator[Block]:
    """Yield the bands with ever fewer words, above the trees that they are set against, if any."""
    styles = [draw_sideways] if is_huge(shape.trees) else [draw_top_down, draw_sideways]
    for longest in (LONGEST, 4, 2) if shape.is_folded else (LONGEST,):
        bands = draw_bands(shape, width, longest)
        if not shape.trees:
            yield bands
            continue
        for draw in styles:
            trees = [[title(tree.name), *draw(tree, longest)] for tree in shape.trees]
            yield stacked([bands, *trees])
