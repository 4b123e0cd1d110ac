"""Sentences and errors as lines of styled text, for the browser and the command line alike."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from rich.console import Console, RenderableType
from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.errors.error import Error
from misparse.core.errors.formalism import Formalism
from misparse.core.errors.matching import counterpart
from misparse.core.model.items import Side
from misparse.core.model.quoting import excerpt, marked_parts
from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.render.terminal.canvas import SYSTEM, Block, Contrast, Marks, best_fit, text
from misparse.core.render.terminal.layouts import Sides, analysis, layouts

TALL = 1 << 30
CONTEXT = 8  # words on either side of an error, when there is no room for the whole sentence
CONSOLE = Console()  # wrapping text needs one; nothing is printed


def formalism_first(draw: Callable[..., Block]) -> Callable[..., Block]:
    """Let a formalism be given as the first argument, until every caller gives one."""

    def with_formalism(*arguments: object, **options: object) -> Block:
        if isinstance(arguments[0], Formalism):
            arguments = arguments[1:]
        return draw(*arguments, **options)

    return with_formalism


draw_analysis = formalism_first(analysis)


def wrap(line: Text, width: int) -> Block:
    return list(line.wrap(CONSOLE, max(width, 10)))


def paragraphs(lines: Sequence[str], width: int, style: str = "") -> Block:
    return [part for line in lines for part in wrap(text(line, style), width)]


def rendered(content: RenderableType, width: int) -> Block:
    lines = CONSOLE.render_lines(
        content, CONSOLE.options.update(width=width, height=None), pad=False
    )
    return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]


def heading(pair: Pair, error: Error) -> Text:
    place = f"{pair.gold.path}:{pair.gold.line}"
    about = f"sentence {pair.number} · {place} · cost {error.cost:.3f} · {error.id}"
    about += f" · blame: {error.blame}" if error.blame else ""
    return Text.assemble("── ", text(error.class_, "bold cyan"), text(f" · {about}", "dim"))


@formalism_first
def draw_error(
    pair: Pair,
    error: Error | None,
    others: Sequence[Error],
    width: int,
    height: int = TALL,
    unfold: bool = False,
    contrast: Contrast = SYSTEM,
    third: tuple[str, Pair, Sequence[Error]] | None = None,
    overlay: bool = False,
) -> Block:
    """The explanation, the sentence, and the least part of both analyses that shows the error.

    `others` are all the sentence's errors, whose items get a lesser mark. `third` is another
    analysis of the sentence, with its name and its errors.
    """
    lines = wrap(text(error.explanation, "bold"), width) if error and error.explanation else []
    sentence = wrap(running_text(pair.gold, error), width)
    if error and not unfold and len(sentence) > max(height // 8, 2):
        sentence = wrap(running_text(pair.gold, error, CONTEXT), width)
    lines += sentence
    if 2 * sum(map(is_blank, pair.gold.words)) > len(pair.gold.words):
        lines += wrap(
            text("The files do not hold the words; --text FILE gives them.", "dim"), width
        )
    whole = not pair.alignment or pair.alignment.same_bounds  # or else several roots are no fault
    for side in (pair.gold, pair.system)[: 1 + whole]:
        if fault := side.tree_fault():
            lines += wrap(text(str(fault), "yellow"), width)
    lines.append(Text())
    height -= len(lines)
    if pair.system.problem:
        return lines + source_lines(pair.system, width) + analysis(pair.gold, width, height)

    def sides() -> Sides:
        found = [(pair, Marks(side, error, others, contrast)) for side in get_args(Side)]
        if third and third[1].system.words and lies_alike(pair.gold, third[1].gold):
            name, other, its_errors = third
            same = error and counterpart(pair, error, other, its_errors)
            found.append((other, Marks("system", same, its_errors, SYSTEM._replace(name=name))))
        return found

    return lines + best_fit(
        layouts(None if unfold else error, sides, width, overlay), width, height
    )


def lies_alike(gold: Sentence, again: Sentence) -> bool:
    """A gold sentence without words of its own is laid out anew beside each system."""
    return len(gold.words) == len(again.words) and gold.arcs == again.arcs


def draw_in(
    comparison: AlignedCorpus,
    error: Error,
    width: int,
    height: int = TALL,
    unfold: bool = False,
    beside: AlignedCorpus | None = None,
    overlay: bool = False,
) -> Block:
    """One of a comparison's errors, with another system `beside` it, or else the oracle."""
    number, contrast, third = error.sentence, SYSTEM, None
    if other := beside or comparison.oracle:
        third = (
            short_name(other) if beside else "converted",
            other.pair(number),
            other.errors_in(number),
        )
        contrast = SYSTEM._replace(name=short_name(comparison)) if beside else SYSTEM
    pair, others = comparison.pair(number), comparison.errors_in(number)
    return draw_error(pair, error, others, width, height, unfold, contrast, third, overlay)


def short_name(comparison: AlignedCorpus) -> str:
    """A system's own name, or its file's without the extension."""
    name, source = comparison.score.name, comparison.system.sources[0].name
    return Path(name).stem if name == source else name


@formalism_first
def draw_sentence(
    sentence: Sentence, width: int, height: int = TALL, about: Error | None = None
) -> Block:
    """One treebank's sentence, or what is wrong with it."""
    fault = sentence.problem or sentence.tree_fault()
    lines = wrap(text(str(fault), "bold yellow"), width) if fault else []
    if sentence.problem:
        return lines + source_lines(sentence, width)
    lines += [*wrap(running_text(sentence, about), width), Text()]
    return lines + analysis(sentence, width, height - len(lines))


def source_lines(sentence: Sentence, width: int) -> Block:
    if not sentence.source:
        return []
    return [*paragraphs(sentence.source.expandtabs(2).split("\n"), width, "dim"), Text()]


def running_text(sentence: Sentence, error: Error | None = None, context: int = TALL) -> Text:
    words = sentence.words
    if not error:
        return text(excerpt(words, 0, len(words), TALL))
    before, marked, after = marked_parts(words, error.start, error.end, context)
    return Text(" ").join(filter(None, [text(before), text(marked, "yellow"), text(after)]))
