"""Makes corrections in the text of a sentence, of a file, or of a copy of the whole treebank."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from weakref import WeakKeyDictionary

from xopen import xopen

from misparse.core.analysis.corpus import Corpus
from misparse.core.formats.read_back import read_patched
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.sentence import Sentence
from misparse.core.review.gold_file import GoldFile, TextEdit, last_line, unwritable
from misparse.core.support.notes import InputError, MisparseError, Note
from misparse.core.support.output import output_file, output_folder
from misparse.core.support.source import COMPRESSED

# The file that was last corrected in each corpus, since a key press must not read it all again.
LAST_FILE: WeakKeyDictionary[Corpus, GoldFile] = WeakKeyDictionary()


def corrected(corpus: Corpus, sentence: Sentence, correction: Correction) -> Sentence:
    """Return a sentence as its file would give it after a correction.

    Raises CorrectionError, with the reason, if the correction cannot be written into that file.
    """
    if not correction:
        return sentence
    file = file_of(corpus, sentence)
    result = corrected_source(corpus, file, sentence, correction)
    if file:
        file.edits(sentence, result.source)  # which raises if the file cannot take the new text
    return result


def file_of(corpus: Corpus, sentence: Sentence) -> GoldFile | None:
    """Return a sentence's file, or None if it came through a pipe.

    Corrections made on a pipe can be written later, when the treebank is given as a file.
    """
    file = LAST_FILE.get(corpus)
    if file and file.source.name == sentence.path:
        return file
    for source in corpus.treebank.sources:
        if source.name == sentence.path:
            try:
                LAST_FILE[corpus] = GoldFile(corpus.treebank, source)
            except InputError:
                return None
            return LAST_FILE[corpus]
    raise CorrectionError("the sentence is not in a file of the gold treebank")


def corrected_source(
    corpus: Corpus, file: GoldFile | None, sentence: Sentence, correction: Correction
) -> Sentence:
    """Return the sentence that results from making a correction in a sentence's own text."""
    if refusal := corpus.formalism.editor().refusal:
        raise CorrectionError(refusal)
    reader = corpus.treebank.readers[sentence.path]
    return read_patched(reader, sentence, correction, file.text if file else "")


def corrected_files(
    corpus: Corpus, corrections: Mapping[int, Correction]
) -> Iterator[tuple[str, bytes, bytes]]:
    """Yield the name of each gold file, its bytes, and its bytes with the corrections made."""
    by_file: dict[str, dict[int, Correction]] = {}
    for number in sorted(corrections):
        by_file.setdefault(corpus.sentence(number).path, {})[number] = corrections[number]
    for source in corpus.treebank.sources:
        if source.name in by_file:
            file = GoldFile(corpus.treebank, source)
            yield source.name, file.data, correct_file(corpus, file, by_file[source.name])
        else:
            data = source.whole()
            yield source.name, data, data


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
    files = {Path(name): data for name, _, data in corrected_files(corpus, corrections)}
    inputs = [gold, *inputs]
    if not is_folder:
        [data] = files.values()
        with output_file(output, inputs) as out:
            out.buffer.write(compressed_for(data, Path(output)))
        return
    others = [file for file in visible_files(Path(gold)) if file not in files]  # such as a licence
    with output_folder(output, inputs) as folder:
        for file in [*files, *others]:
            target = folder / file.relative_to(gold)
            data = compressed_for(files[file], target) if file in files else file.read_bytes()
            with output_file(str(target), inputs, make_folders=True) as out:
                out.buffer.write(data)


def visible_files(folder: Path) -> Iterator[Path]:
    """Yield the readable files in and below a folder that are not hidden."""
    for file in folder.rglob("*"):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if not is_hidden and file.is_file() and os.access(file, os.R_OK):
            yield file


def compressed_for(data: bytes, target: Path) -> bytes:
    """Return bytes compressed as the suffix of their file asks, or else as they are."""
    suffix = target.suffix.lower()
    if suffix not in COMPRESSED:
        return data
    buffer = BytesIO()
    with xopen(buffer, "wb", threads=0, format=suffix.removeprefix(".")) as stream:
        stream.write(data)
    return buffer.getvalue()


def correct_file(corpus: Corpus, file: GoldFile, corrections: Mapping[int, Correction]) -> bytes:
    """Return a file's corrected bytes, once they have been read back and found right."""
    edits: list[TextEdit] = []
    results = {}
    line = 0  # to name in a message; 0 stands for the whole file
    try:
        for number, correction in corrections.items():
            sentence = corpus.sentence(number)
            line = sentence.line
            results[number] = corrected_source(corpus, file, sentence, correction)
            before = earlier_on_its_line(corpus, number)
            edits += file.edits(sentence, results[number].source, before)
        line = 0
        data = file.encode(file.edited(edits))
        check_file(corpus, file, data, results)
    except CorrectionError as error:
        raise InputError(Note(file.source.name, line, f"cannot be corrected: {error}")) from None
    return data


def earlier_on_its_line(corpus: Corpus, number: int) -> list[str]:
    """Return the text of any sentences that stand before this one on its first line."""
    sentence = corpus.sentence(number)
    before: list[str] = []
    for earlier in map(corpus.sentence, range(number - 1, 0, -1)):
        if earlier.path != sentence.path or last_line(earlier) < sentence.line:
            break
        before.insert(0, earlier.source.rsplit("\n", 1)[-1])
    return before


def check_file(corpus: Corpus, file: GoldFile, data: bytes, results: dict[int, Sentence]) -> None:
    """Check that new bytes give the corrected sentences, and all the others as they were."""
    expected = Counter(result.source for result in results.values())
    for old, new in zip_longest(file.read(file.data), file.read(data)):
        if not old or not new:
            raise unwritable()
        if old.source != new.source:
            if not expected[new.source]:
                raise unwritable()
            expected[new.source] -= 1
    for number, result in results.items():
        if expected[result.source] and result.source != corpus.sentence(number).source:
            raise unwritable()
