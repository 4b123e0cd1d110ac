"""Corrected sentences, corrected files, and the patch between a file and its correction."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import accumulate
from pathlib import Path

from rapidfuzz.distance import Levenshtein, Opcode
from xopen import xopen

from misparse.core.corpus import Corpus
from misparse.core.export import output_file
from misparse.core.model import Sentence, Tag
from misparse.core.notes import InputError, MisparseError, Note
from misparse.core.read.conllu import ConlluReader
from misparse.core.read.penn import PennReader
from misparse.core.read.source import COMPRESSED, Source
from misparse.core.read.standoff import with_words
from misparse.core.read.tagged import TaggedReader
from misparse.core.review import rewrite_conllu, rewrite_items, rewrite_penn
from misparse.core.review.corrections import Correction, CorrectionError

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")
CONTEXT = 3


def rewrite(corpus: Corpus, sentence: Sentence, text: str, correction: Correction) -> str:
    reader = corpus.treebank.readers[sentence.path]
    if isinstance(reader, ConlluReader):
        return rewrite_conllu.rewrite(text, correction, reader)
    if isinstance(reader, TaggedReader):
        return reader.retag(
            text, {tag.word: tag.label for tag in correction.add if isinstance(tag, Tag)}
        )
    if isinstance(reader, PennReader):
        return rewrite_penn.rewrite(text, correction, sentence)
    return rewrite_items.rewrite(text, correction, sentence, reader)


def corrected(corpus: Corpus, sentence: Sentence, correction: Correction) -> Sentence:
    """Read back from the corrected text, so that what is shown is what would be written."""
    if not correction:
        return sentence
    text = rewrite(corpus, sentence, sentence.source, correction)
    result = corpus.treebank.readers[sentence.path].parse(sentence.line, text)
    result = with_words(result, sentence.words)
    if result.words != sentence.words:
        raise CorrectionError("the corrected sentence could not be read back")
    return result


def corrected_files(
    corpus: Corpus, corrections: Mapping[int, Correction]
) -> Iterator[tuple[str, bytes, bytes]]:
    """The name of each gold file, its bytes, and its bytes with the corrections made."""
    by_file: dict[str, list[int]] = {}
    for number in sorted(corrections):
        by_file.setdefault(corpus.sentence(number).path, []).append(number)
    for source in corpus.treebank.sources:
        data = source.whole()
        numbers = by_file.get(source.name)
        yield (
            source.name,
            data,
            correct_file(corpus, source, data, numbers, corrections) if numbers else data,
        )


def write_copy(
    corpus: Corpus,
    corrections: Mapping[int, Correction],
    gold: str,
    output: str,
    inputs: Sequence[str],
) -> None:
    """Write the corrected file or, if `gold` is a folder, all its files into a new one."""
    is_folder = Path(gold).is_dir()
    if is_folder and Path(output).exists():
        raise MisparseError(f"{output}: exists; the copy of a folder needs a new name")
    for name, _, data in list(corrected_files(corpus, corrections)):
        target = Path(output, Path(name).relative_to(gold)) if is_folder else Path(output)
        if (suffix := target.suffix.lower()) in COMPRESSED:
            with xopen(packed := BytesIO(), "wb", threads=0, format=suffix[1:]) as stream:
                stream.write(data)
            data = packed.getvalue()
        with output_file(str(target), [gold, *inputs], make_folders=is_folder) as out:
            out.buffer.write(data)


def correct_file(
    corpus: Corpus,
    source: Source,
    data: bytes,
    numbers: list[int],
    corrections: Mapping[int, Correction],
) -> bytes:
    text = data.decode(source.encoding, errors="replace")
    if text.encode(source.encoding, errors="replace") != data:
        cause = f"cannot be written back byte for byte as {source.encoding}"
        raise InputError(Note(source.name, 0, cause))
    lines = LINE.findall(text)
    starts = list(accumulate(map(len, lines), initial=0))
    pieces, done = [], 0
    for number in numbers:
        sentence = corpus.sentence(number)
        last = sentence.line + sentence.source.count("\n")
        raw = "".join(lines[sentence.line - 1 : last])
        start, end = locate(corpus, number, raw)
        offset = starts[sentence.line - 1]
        pieces += [
            text[done : offset + start],
            rewrite(corpus, sentence, raw[start:end], corrections[number]),
        ]
        done = offset + end
    try:
        return "".join([*pieces, text[done:]]).encode(source.encoding)
    except UnicodeEncodeError:
        raise InputError(
            Note(source.name, 0, f"a correction cannot be written as {source.encoding}")
        ) from None


def locate(corpus: Corpus, number: int, raw: str) -> tuple[int, int]:
    """Where a sentence stands in its lines of the file, which it may share with other trees."""
    sentence = corpus.sentence(number)
    clean = re.sub(r"\r\n?", "\n", raw).replace("\ufeff", "")
    before = []
    while number > 1 and (earlier := corpus.sentence(number := number - 1)).path == sentence.path:
        if earlier.line + earlier.source.count("\n") < sentence.line:
            break
        before.append(earlier.source.rsplit("\n", 1)[-1])
    start = 0
    for text in reversed(before):
        start = clean.find(text, start) + len(text)
    if (start := clean.find(sentence.source, start)) < 0:
        raise InputError(
            Note(sentence.path, sentence.line, "the file has changed since it was read")
        )
    kept = [match.start() for match in re.finditer(r"\r\n|[^\ufeff]", raw)] + [len(raw)]
    return kept[start], kept[start + len(sentence.source)]


def patch_name(path: str) -> str:
    """As `git apply` wants it: from the top of the file's repository, or else from here."""
    file = Path(path).resolve()
    tops = [folder for folder in file.parents if (folder / ".git").exists()]
    top = next(
        (folder for folder in [*tops, Path.cwd().resolve()] if folder in file.parents), file.parent
    )
    return file.relative_to(top).as_posix()


def unified_diff(name: str, old: bytes, new: bytes) -> bytes:
    """With RapidFuzz, as difflib is far too slow for a large treebank."""
    before, after = (re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (old, new))
    hunks: list[list[Opcode]] = []
    for change in Levenshtein.opcodes(before, after, score_hint=64):
        if change.tag != "equal":
            if not hunks or change.src_start - hunks[-1][-1].src_end > 2 * CONTEXT:
                hunks.append([])
            hunks[-1].append(change)
    a, b = (os.fsencode(f"{side}/{name}") for side in "ab")
    tab = b"\t" * (" " in name)
    out = [b"diff --git %s %s\n--- %s%s\n+++ %s%s\n" % (a, b, a, tab, b, tab)] * bool(hunks)
    for hunk in hunks:
        at = start = max(hunk[0].src_start - CONTEXT, 0)
        lines: list[bytes] = []
        for change in hunk:
            lines += [b" " + line for line in before[at : change.src_start]]
            lines += [b"-" + line for line in before[change.src_start : change.src_end]]
            lines += [b"+" + line for line in after[change.dest_start : change.dest_end]]
            at = change.src_end
        lines += [b" " + line for line in before[at : at + CONTEXT]]
        sizes = [sum(not line.startswith(other) for line in lines) for other in (b"+", b"-")]
        new_start = hunk[0].dest_start - (hunk[0].src_start - start)
        out.append(b"@@ -%d,%d +%d,%d @@\n" % (start + 1, sizes[0], new_start + 1, sizes[1]))
        out += [
            line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
            for line in lines
        ]
    return b"".join(out)
