"""Draws tagged text: the words in a line, with each analysis's tags beneath them."""

from rich.text import Text

from misparse.core.errors.picture import Tags, Token
from misparse.core.render.terminal.canvas import (
    Block,
    marked,
    names_margin,
    padded,
    width_of,
    word_cell,
    wrapped_columns,
)


def draw_tags(shape: Tags, width: int) -> Block:
    """Return words and tags in columns, going on below whenever the width is used up."""
    is_alone = len(shape.rows) == 1
    columns = []
    for tokens in zip(*(row.tokens for row in shape.rows)):
        gold = tokens[0]
        system = gold if is_alone else tokens[1]
        cells = [word_cell(aligned_form(gold, system), "bold")]
        cells += [marked(token.tag, "cyan") if token else Text() for token in tokens]
        room = width_of(cells) + 2
        columns.append([padded(cell, room) for cell in cells])
    margin = [Text(), Text()] if is_alone else names_margin(row.name for row in shape.rows)
    return wrapped_columns(margin, columns, width)


def aligned_form(gold: Token | None, system: Token | None) -> str:
    """Return the word at one position, with an arrow towards the side that alone has it."""
    if gold and system:
        return gold.form
    if gold:
        return f"‹{gold.form}"
    if system:
        return f"{system.form}›"
    return "⋮"
