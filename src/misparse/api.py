"""The Python API."""

import os
from collections.abc import Iterable
from typing import Any

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.support.paths import Input
from misparse.core.support.source import Source

PathLike = str | os.PathLike[str]
Data = PathLike | Iterable[Any]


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
    sentences as trees or as text, with `None` for a failed parse. The options are those of the
    command line, but that `jobs` is 1 unless given; None is one for each core.
    Raises `MisparseError` for input that cannot be used.
    """
    settings = Settings(
        official,
        as_path(prm),
        as_path(scheme),
        as_path(classes),
        as_path(train),
        input_format,
        encoding,
        as_path(review),
        oracle=None if oracle is None else as_input(oracle, "oracle"),
        text=as_path(text),
        jobs=jobs,
        scheduler=scheduler,
        columns=columns,
        repair=repair,
        map=as_path(map),
    )
    return Evaluation(as_input(gold, "gold"), as_input(system, "system"), settings)


def as_path(path: PathLike | None) -> str | None:
    return None if path is None else os.fspath(path)


def as_input(data: Data, name: str) -> Input:
    if isinstance(data, os.PathLike):
        return data
    if isinstance(data, str):
        is_text = (
            "\n" in data
            or "\t" in data
            or (data.lstrip().startswith("(") and data.rstrip().endswith(")"))
        )
        return Source(f"<{name}>", data=data.encode(errors="replace")) if is_text else data
    sentences = [data] if hasattr(data, "pformat") else data
    texts = [as_text(sentence) for sentence in sentences]
    if all(text.startswith("(") or not text for text in texts):
        whole = "\n".join(text or "(())" for text in texts)
    else:
        whole = "\n\n".join(texts)
    return Source(f"<{name}>", data=whole.encode(errors="replace"))


def as_text(sentence: Any) -> str:
    if sentence is None:
        return ""
    if isinstance(sentence, str):
        return sentence.strip()
    if not hasattr(sentence, "pformat"):
        raise TypeError(f"a sentence must be text or an nltk.Tree, not {type(sentence).__name__}")
    # NLTK's own printing recurses, and leaves the brackets in words unescaped.
    parts, stack = [], [sentence]
    while stack:
        node = stack.pop()
        if node is None:
            parts.append(")")
        elif hasattr(node, "label"):
            parts.append(f" ({node.label()}")
            stack += [None, *reversed(node)]
        else:
            parts.append(" " + str(node).replace("(", "-LRB-").replace(")", "-RRB-"))
    return "".join(parts).strip()
