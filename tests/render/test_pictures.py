"""Pictures as data: what the default layout makes of any analysis, and what is drawn from it."""

from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
from helpers import compare

from misparse import sample_data
from misparse.core.align.pairs import Pair
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.errors.error import Error
from misparse.core.errors.layout import Layout
from misparse.core.errors.picture import Arcs, Bands, Mark, Tags
from misparse.core.errors.positions import Position, fold
from misparse.core.errors.views import View
from misparse.core.model.items import ROOT, Arc, Span, Tag
from misparse.core.model.shapes import GraphSentence, SpanSentence
from misparse.core.render.report import svg
from misparse.core.render.report.figures import Figure
from misparse.core.render.report.panels import figure, panels_of
from misparse.core.render.terminal.pictures import draw_picture
from misparse.core.render.terminal.sentences import draw_evaluated_error

SINGS = Arc("main", 2, ROOT)


@dataclass
class Mixed(GraphSentence, SpanSentence):
    """A shape that no built-in formalism has."""


def sentence(tags="D N V", **items):
    return Mixed("toy", 1, "", ["the", "wind", "sings"], {"xpos": tags.split()}, **items)


def picture_of(gold, system, error):
    pair = Pair(1, gold, system)
    views = [View(side, pair, side, [error], [error]) for side in ("gold", "system")]
    return Layout().picture(views, error)


def as_text(picture):
    return [line.plain.rstrip() for line in draw_picture(picture, 80, 40)]


def wrong_in_svg(picture):
    drawn = ElementTree.fromstring(svg.element(Figure("", list(panels_of(picture)))))
    return [(node.get("class"), node.text) for node in drawn.iterfind(".//{*}text[@font-weight]")]


def test_plain_tags_are_rows_under_the_words():
    error = Error("tag", "", 2, 3, tags=(Tag("V", 2), Tag("N", 2)))
    picture = picture_of(sentence(), sentence("D N N"), error)
    assert [type(shape) for shape in picture] == [Tags]
    assert as_text(picture) == [
        "        the  wind  sings",
        "gold    D    N     V✓",
        "system  D    N     N✗",
    ]
    assert {("missing", "V"), ("extra", "N")} <= set(wrong_in_svg(picture))


def test_plain_spans_are_bands_under_the_words():
    right, wrong = Span("THING", 0, 2), Span("THING", 1, 3)
    error = Error("boundary", "", 0, 3, missing=[right], extra=[wrong])
    picture = picture_of(sentence(spans=[right]), sentence(spans=[wrong]), error)
    assert as_text(picture) == [
        "        the      wind     sings",
        "gold    ┗THING✓━━━━━━━━━┛",
        "system           ┗THING✗━━━━━━┛",
    ]
    assert {("missing", "THING"), ("extra", "THING")} <= set(wrong_in_svg(picture))


def test_an_analysis_with_arcs_and_spans_shows_both():
    right, wrong, span = Arc("agent", 1, 2), Arc("agent", 0, 2), Span("THING", 0, 2)
    gold, system = (sentence(arcs=[arc, SINGS], spans=[span]) for arc in (right, wrong))
    picture = picture_of(gold, system, Error("other", "", 1, 2, missing=[right], extra=[wrong]))
    assert [type(shape) for shape in picture] == [Arcs, Bands]
    marks = [[link.label.mark for link in row.links] for row in picture[0].rows]
    assert marks == [[Mark.MISSING, Mark.PLAIN], [Mark.EXTRA, Mark.PLAIN]]
    drawn = "\n".join(as_text(picture))
    assert "agent✓" in drawn and "agent✗" in drawn and drawn.count("THING") == 2


@pytest.mark.parametrize(
    ("wanted", "kept"),
    [({1, 4}, [1, 2, 3, 4]), ({1, 5}, [1, None, 5]), ({3}, [3]), (set(), [])],
)
def test_only_stretches_of_three_words_or_more_are_folded(wanted, kept):
    positions = [Position(word, word) for word in range(8)]
    assert fold(positions, wanted) == [Position() if w is None else positions[w] for w in kept]


def test_a_graph_has_its_right_arcs_in_a_figure_but_not_in_the_terminal():
    evaluation = Evaluation(*sample_data.paths("relations")[:2], Settings())
    error = next(error for error in evaluation.iter_errors() if error.class_ == "core-argument")
    assert {"dobj", "obj2", "det"} <= {label.text for label in figure([evaluation], error).labels()}
    lines = [line.plain for line in draw_evaluated_error(evaluation, error, 80)]
    drawn = "\n".join(lines[lines.index("") :])
    assert "dobj✓" in drawn and "obj2✗" in drawn and "det" not in drawn


def test_every_wrong_word_shows_in_a_long_run_of_words_that_do_not_align():
    def tagged(words):
        return "".join(f"{word}\tNN\n" for word in words.split()) + "\n"

    evaluation = compare(tagged("d n obi e dcje p nj hom"), tagged("d n o b ie d c j epn jh o m"))
    error = next(error for error in evaluation.errors_in(1) if error.start == 2)
    drawn = "".join(line.plain for line in draw_evaluated_error(evaluation, error, 200))
    assert (drawn.count("✓"), drawn.count("✗")) == (2, 3)
