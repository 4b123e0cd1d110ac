"""Draws sentences and errors as lines of styled text, for the browser and the command line."""

from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.model.quoting import excerpt, marked_parts
from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.render.terminal.canvas import SYSTEM, Block, Contrast, text
from misparse.core.render.terminal.wrapping import (
    TALL,
    paragraphs,
    wrap,
)
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.errors.error import Error
lazy from misparse.core.errors.formalism import Formalism
lazy from misparse.core.errors.views import View
lazy from misparse.core.render.terminal.pictures import draw_picture

CONTEXT = 8  # words on either side of an error, when there is no room for the whole sentence
ORACLE = "converted"  # the name under which gold is drawn after a conversion


def heading(pair: Pair, error: Error) -> Text:
    """Return the line that introduces an error, with its class, place, cost and id."""
    place = f"{pair.gold.path}:{pair.gold.line}"
    about = f"sentence {pair.number} · {place} · cost {error.cost:.3f} · {error.id}"
    if error.blame:
        about += f" · blame: {error.blame}"
    return Text.assemble("── ", text(error.class_, "bold cyan"), text(f" · {about}", "dim"))


def draw_evaluated_error(
    evaluation: Evaluation,
    error: Error,
    width: int,
    height: int = TALL,
    unfold: bool = False,
    beside: Evaluation | None = None,
    overlay: bool = False,
) -> Block:
    """Draw one of an evaluation's errors, with another system `beside` it or else the oracle."""
    number, contrast, third = error.sentence, SYSTEM, None
    if beside:
        contrast = Contrast(short_name(evaluation))
        third = short_name(beside), beside.pair(number), beside.errors_in(number)
    elif oracle := evaluation.oracle:
        third = ORACLE, oracle.pair(number), oracle.errors_in(number)
    pair, errors = evaluation.pair(number), evaluation.errors_in(number)
    return draw_error(
        evaluation.formalism, pair, error, errors, width, height, unfold, contrast, third, overlay
    )


def short_name(evaluation: Evaluation) -> str:
    """Return the name that a system was given, or else its file's without the extension."""
    name, source = evaluation.score.name, evaluation.system.sources[0].name
    return Path(name).stem if name == source else name


def draw_error(
    formalism: Formalism,
    pair: Pair,
    error: Error | None,
    errors: Sequence[Error],
    width: int,
    height: int = TALL,
    unfold: bool = False,
    contrast: Contrast = SYSTEM,
    third: tuple[str, Pair, Sequence[Error]] | None = None,
    overlay: bool = False,
) -> Block:
    """Draw an error's explanation, its sentence, and the part of both analyses that shows it.

    `errors` are all those of the sentence; their items get a lesser mark. With `unfold`, or with no
    error, the analyses are drawn whole. `third` is a further analysis, with its name and errors.
    """
    lines = introduction(pair, error, width, TALL if unfold else height)
    height -= len(lines)
    if pair.system.problem:
        gold_alone = draw_analysis(formalism, pair.gold, width, height)
        return lines + source_lines(pair.system, width) + gold_alone
    selected = [error] if error else []
    system = View(contrast.name, pair, "system", selected, errors, contrast.system)
    views = [View("gold", pair, "gold", selected, errors, contrast.gold), system]
    if third:
        further = system.for_system(*third)
        if further.sentence.words and further.shares_gold_with(system):
            views.append(further)
    picture = formalism.layout().picture(views, None if unfold else error)
    return lines + draw_picture(picture, width, height, overlay)


def introduction(pair: Pair, error: Error | None, width: int, height: int) -> Block:
    """Return what stands above an error's picture: the explanation, the words and any warnings."""
    lines: Block = []
    if error and error.explanation:
        lines += paragraphs([error.explanation], width, "bold")
    sentence = wrap(running_text(pair.gold, error), width)
    if error and len(sentence) > max(height // 8, 2):
        sentence = wrap(running_text(pair.gold, error, CONTEXT), width)
    lines += sentence
    if sum(map(is_blank, pair.gold.words)) > len(pair.gold.words) / 2:
        advice = "The files do not hold the words; --text FILE gives them."
        lines += paragraphs([advice], width, "dim")
    faults = [pair.gold.structure_fault()]
    # A system that cuts the text into other sentences may rightly have several roots here.
    if not pair.alignment or pair.alignment.same_bounds:
        faults.append(pair.system.structure_fault())
    lines += paragraphs([str(fault) for fault in faults if fault], width, "yellow")
    return [*lines, Text()]


def draw_sentence(
    formalism: Formalism,
    sentence: Sentence,
    width: int,
    height: int = TALL,
    about: Error | None = None,
) -> Block:
    """Draw one treebank's sentence or, if it could not be read, say why and quote it.

    The words of the error `about` are set off in the running text.
    """
    fault = sentence.problem or sentence.structure_fault()
    lines = paragraphs([str(fault)], width, "bold yellow") if fault else []
    if sentence.problem:
        return lines + source_lines(sentence, width)
    lines += [*wrap(running_text(sentence, about), width), Text()]
    return lines + draw_analysis(formalism, sentence, width, height - len(lines))


def draw_analysis(formalism: Formalism, sentence: Sentence, width: int, height: int) -> Block:
    """Draw one analysis whole, with nothing marked."""
    return draw_picture(formalism.layout().picture([View.alone(sentence)], None), width, height)


def source_lines(sentence: Sentence, width: int) -> Block:
    """Return a sentence's text as its file has it, followed by an empty line."""
    if not sentence.source:
        return []
    return [*paragraphs(sentence.source.expandtabs(2).split("\n"), width, "dim"), Text()]


def running_text(sentence: Sentence, error: Error | None = None, context: int = TALL) -> Text:
    """Return a sentence's words, or an error's set off among `context` words on either side."""
    words = sentence.words
    if not error:
        return text(excerpt(words, 0, len(words), TALL))
    before, marked, after = marked_parts(words, error.start, error.end, context)
    parts = [text(before), text(marked, "yellow"), text(after)]
    return Text(" ").join(part for part in parts if part)
