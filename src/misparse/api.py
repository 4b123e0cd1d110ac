"""The Python API."""

import os
from collections.abc import Iterable
from typing import Any

from misparse.core.analysis import evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.errors.error import Error
from misparse.core.review.study import ReviewedStudy
from misparse.core.support.paths import Input
from misparse.core.support.source import Source
lazy from misparse.core.render.terminal.sentences import draw_evaluated_error
lazy from misparse.core.render.terminal.summary import as_html, as_text, evaluation_summary

type PathLike = str | os.PathLike[str]
type Data = PathLike | Iterable[Any]

FAILED_PARSE = "(())"  # as parsers of Penn trees write it


class Evaluation(evaluation.Evaluation):
    """The scores and errors of one system. It prints as a summary, in a notebook too."""

    def draw(self, error: Error, width: int = 100) -> str:
        """Return an error's explanation, and the part of both analyses that holds it, as text."""
        return "\n".join(line.plain.rstrip() for line in draw_evaluated_error(self, error, width))

    def __repr__(self) -> str:
        return as_text(evaluation_summary(self))

    def _repr_html_(self) -> str:
        return as_html(evaluation_summary(self))


class PrintableStudy(ReviewedStudy):
    """A study whose evaluations can print themselves."""

    evaluation_type = Evaluation


def evaluate(
    gold: Data,
    system: Data,
    *,
    official: bool = False,
    prm: PathLike | None = None,
    scheme: PathLike | None = None,
    classes: PathLike | None = None,
    train: PathLike | None = None,
    input_format: str | None = None,
    columns: str | None = None,
    repair: bool = False,
    map: PathLike | None = None,
    encoding: str = "utf-8",
    review: PathLike | None = None,
    oracle: Data | None = None,
    text: PathLike | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Evaluation:
    """Score a parser's output against gold, and explain its errors.

    Each of `gold` and `system` is a path, the text of a file, an `nltk.Tree`, or a list of
    sentences as trees or as text, with `None` for a failed parse. The keywords are the options of
    the command line, except that `jobs` is 1 unless given; None means one for each core.
    Raises `MisparseError` for input that cannot be used.
    """
    settings = Settings(
        official=official,
        prm=as_path(prm),
        scheme=as_path(scheme),
        classes=as_path(classes),
        train=as_path(train),
        input_format=input_format,
        columns=columns,
        repair=repair,
        map=as_path(map),
        encoding=encoding,
        review=as_path(review),
        oracle=None if oracle is None else as_input(oracle, "oracle"),
        text=as_path(text),
        jobs=jobs,
        scheduler=scheduler,
    )
    result = PrintableStudy(
        as_input(gold, "gold"), [as_input(system, "system")], settings
    ).evaluation()
    assert isinstance(result, Evaluation)
    return result


def as_path(path: PathLike | None) -> str | None:
    return None if path is None else os.fspath(path)


def as_input(data: Data, name: str) -> Input:
    """Return a path as it is, and anything else as a file in memory that is called `<name>`."""
    if isinstance(data, os.PathLike):
        return data
    if isinstance(data, str):
        if not is_file_text(data):
            return data
        text = data
    elif is_tree(data):
        text = bracketed(data)
    else:
        text = joined([sentence_text(sentence) for sentence in data])
    return Source(f"<{name}>", data=text.encode(errors="replace"))


def is_file_text(string: str) -> bool:
    """Return whether a string is the contents of a file, and not its path."""
    stripped = string.strip()
    return "\n" in string or "\t" in string or (stripped.startswith("(") and stripped.endswith(")"))


def is_tree(thing: object) -> bool:
    """Return whether something is an `nltk.Tree`, without the cost of importing NLTK."""
    return hasattr(thing, "pformat")


def joined(sentences: list[str]) -> str:
    """Return the text of a file: a line for each tree, or else a paragraph for each sentence."""
    if all(sentence.startswith("(") or not sentence for sentence in sentences):
        return "\n".join(sentence or FAILED_PARSE for sentence in sentences)
    return "\n\n".join(sentences)


def sentence_text(sentence: Any) -> str:
    """Return one sentence as it would stand in a file. A failed parse is empty."""
    if sentence is None:
        return ""
    if isinstance(sentence, str):
        return sentence.strip()
    if is_tree(sentence):
        return bracketed(sentence)
    raise TypeError(f"a sentence must be text or an nltk.Tree, not {type(sentence).__name__}")


def bracketed(tree: Any) -> str:
    """Return an `nltk.Tree` in Penn's notation.

    NLTK's own printing fails on very deep trees, and leaves the brackets in words unescaped.
    """
    parts = []
    pending = [tree]  # None stands for the end of a phrase
    while pending:
        node = pending.pop()
        if node is None:
            parts.append(")")
        elif is_tree(node):
            parts.append(f" ({node.label()}")
            pending += [None, *reversed(node)]
        else:
            parts.append(" " + str(node).replace("(", "-LRB-").replace(")", "-RRB-"))
    return "".join(parts).strip()
