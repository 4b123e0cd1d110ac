"""A formalism in one file: named entities, as in `[PER Ada Lovelace] lived in [LOC London]`."""

import json
import re
from pathlib import Path

import pytest
from browsing import browsing
from helpers import run

from misparse import evaluate
from misparse.core.errors.base import ItemExplainer
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error, Site
from misparse.core.errors.formalism import Formalism
from misparse.core.formalisms import FORMALISMS, register
from misparse.core.formats.format import Format
from misparse.core.formats.reader import Reader, lines_of
from misparse.core.formats.registry import FORMATS
from misparse.core.model.items import Span
from misparse.core.model.quoting import quote
from misparse.core.model.shapes import SpanSentence
from misparse.core.scoring.matching import Matching, match


class EntityReader(Reader):
    title = "named entities"
    shape = SpanSentence
    formalisms = ("entities",)

    def read(self, chunks):
        return (self.parse(*line) for line in lines_of(chunks, self.first_line))

    def build(self, line, source):
        words, spans = [], []
        for label, name, word in re.findall(r"\[(\w+) ([^\]]+)\]|(\S+)", source):
            start = len(words)
            words += (name or word).split()
            if label:
                spans.append(Span(label, start, len(words)))
        return self.sentence(line, source, words, spans=spans)


class EntityFormat(Format):
    name = "entities"
    telltale = r"\[(?:PER|LOC|ORG) \w"

    def reader(self, path, head):
        return EntityReader(path, head)


class EntityScoring(Matching):
    names = ("entities",)

    def diff(self, pair):
        return match(pair, pair.gold.spans, pair.system.spans, tuple)

    def settings(self):
        return "entities"


class EntityExplainer(ItemExplainer):
    def errors(self, pair, missing, extra):
        def error(class_, span, **owned):
            text = f"{quote(pair.gold.words, span.start, span.end)} is {class_} as {span.label}."
            return Error(class_, text, span.start, span.end, Site(span.label, span.start), **owned)

        lost = [error(ErrorClass.MISSING, span, missing=[span]) for span in missing]
        return lost + [error(ErrorClass.EXTRA, span, extra=[span]) for span in extra]


class Entities(Formalism):
    name = "entities"
    schemes = ("penn",)

    def convention(self, official):
        return EntityScoring(official)

    def explainer(self, convention, scheme):
        return EntityExplainer(convention, scheme)


@pytest.fixture(autouse=True)
def registered():
    register(Entities(), EntityFormat())
    Path("gold").write_text("[PER Ada Lovelace] lived in [LOC London]\nwe saw [ORG Unesco] today\n")
    Path("system").write_text(
        "[PER Ada Lovelace] lived in London\nwe saw [ORG Unesco] [LOC today]\n"
    )
    yield
    FORMALISMS.pop()
    del FORMATS["entities"]


def rows(*arguments):
    return [json.loads(line) for line in run(*arguments, "--format", "jsonl").stdout.splitlines()]


def test_it_gets_scores_errors_and_queries():
    result = evaluate("gold", "system")
    main = result.score.main
    assert (result.score.main_metric, main.correct, main.gold, main.system) == ("entities", 2, 3, 3)
    assert [(error.class_, error.text) for error in result.errors] == [
        ("missing", "London"),
        ("extra", "today"),
    ]
    assert [error.sentence for error in result.where("item.label:LOC item.status:extra")] == [2]
    assert result.by("label").filter(value="LOC").select("gold", "system").row(0) == (1, 1)


def test_it_gets_drawings():
    result = evaluate("gold", "system")
    assert "LOC✓" in result.draw(result.errors[0]) and "LOC✗" in result.draw(result.errors[1])
    assert ">LOC</text>" in run("report", "gold", "system", "--sentence", 1).stdout


def test_it_gets_verdicts():
    run("review", "mark", "gold", "system", "gold-wrong", "--where", "class:extra")
    (verdict,) = rows("review", "export", "gold")
    assert (verdict["sentence"], verdict["text"], verdict["status"]) == (2, "today", "open")
    judged = rows("errors", "gold", "system", "--where", "verdict:gold-wrong")
    assert [error["text"] for error in judged] == ["today"]


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_it_gets_a_report(format):
    report = run("report", "gold", "system", "--format", format).stdout
    assert "66.67" in report and "is missing as LOC." in report


async def test_it_gets_the_browser():
    async with browsing("gold", "system") as user:
        await user.sees('"London" is missing as LOC.', "LOC✓")
