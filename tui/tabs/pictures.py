"""What a tab draws beside its list, and the pictures of a whole sentence that all tabs share."""

from functools import partial
from typing import NamedTuple

from rich.text import Text

from misparse.core.render.terminal.canvas import Block
from misparse.core.render.terminal.sentences import draw_error, draw_sentence
from misparse.core.render.terminal.sources import draw_source, tag_differences
from misparse.core.render.terminal.wrapping import paragraphs
from misparse.core.support.text import counted
from misparse.tui.state.study import TabContext
from misparse.tui.widgets.drawing import Draw


class Picture(NamedTuple):
    """A drawing, with the texts at the top and foot of its frame."""

    title: str
    caption: str
    draw: Draw


def sentence_picture(context: TabContext, number: int, overlay: bool) -> Picture:
    """Return the picture of a whole sentence, with all its errors if a system is shown."""
    corpus, evaluation = context.corpus, context.evaluation
    title = f"Sentence {number}"
    if sent_id := corpus.rows["sent_id"][number - 1]:
        title += f" · {sent_id}"
    if not evaluation:
        gold = corpus.with_traces(corpus.sentence(number))
        return Picture(title, f"line {gold.line}", partial(draw_sentence, corpus.formalism, gold))
    pair, errors = evaluation.pair(number), evaluation.errors_in(number)

    def draw(width: int, height: int) -> Block:
        above = tag_differences(pair, width)
        height -= len(above)
        drawn = draw_error(evaluation.formalism, pair, None, errors, width, height, overlay=overlay)
        below = paragraphs([error.explanation for error in errors], width)
        return [*above, *drawn, Text(), *below]

    return Picture(title, counted(len(errors), "error"), draw)


def source_page(context: TabContext, number: int) -> tuple[str, Draw]:
    """Return the title and the drawing of a sentence's lines in both files."""
    pair = context.evaluation.pair(number) if context.evaluation else None

    def draw(width: int, height: int) -> Block:
        return draw_source(context.corpus, number, pair, width)

    return f"Source of sentence {number}", draw
