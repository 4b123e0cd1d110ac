"""Errors that lose items whatever the parser does: wrong tokens, wrong sentences, no parse."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error, Site
from misparse.core.model.items import Item, words_of
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.model.spelling import loose_spelling

QUOTED = 3  # the number of words that show where a sentence starts or ends


def failed_parse(pair: Pair, items: Sequence[Item]) -> Error:
    """Return the error for a sentence with no parse, which owns all of gold's items."""
    problem = pair.system.problem
    assert problem
    text = f"There is no parse: at line {problem.line}, {problem.message}."
    return Error(ErrorClass.FAILED_PARSE, text, 0, len(pair.gold.words), missing=items)


def charge(error: Error, missing: Item | None = None, extra: Item | None = None) -> None:
    """Make a token or boundary error the owner of a gold item, a system item, or one of each."""
    assert isinstance(error.missing, list) and isinstance(error.extra, list)
    if missing:
        error.missing.append(missing)
    if extra:
        error.extra.append(extra)


class Mismatch(NamedTuple):
    """The words that each side has for one stretch of text, none of which are aligned."""

    gold: list[int]
    system: list[int]


class Segmentation[S: Sentence = Sentence]:
    """Finds the token and boundary errors of one sentence. They own no items at first."""

    def __init__(self, pair: Pair[S]) -> None:
        self.pair: Final = pair
        self.errors: list[Error] = []
        self.of_gold_word: dict[int, Error] = {}  # for each word with no counterpart
        self.of_system_word: dict[int, Error] = {}
        self.splits: dict[int, Error] = {}  # by the gold word that begins a new system sentence
        self._joins: dict[bool, Error] = {}  # by whether the neighbour is the next sentence
        if pair.alignment:
            for mismatch in self._mismatches():
                self._add_token_error(mismatch)
            self._add_splits()
            if pair.alignment.runs_on:
                self.join(with_next=True)

    def join(self, with_next: bool) -> Error:
        """Return the error of running this sentence together with the next or previous one."""
        if with_next not in self._joins:
            words = self.pair.gold.words
            if with_next:
                start, end = max(len(words) - QUOTED, 0), len(words)
                edge, neighbour = "ends", "next"
            else:
                start, end = 0, min(QUOTED, len(words))
                edge, neighbour = "starts", "previous"
            text = f"The sentence {edge} with {quote(words, start, end)}. "
            text += f"The parser ran it together with the {neighbour} one."
            self._joins[with_next] = self._add(ErrorClass.SENTENCE_BOUNDARY, text, start, end)
        return self._joins[with_next]

    def split_between(self, one: int, other: int) -> Error | None:
        """Return the error for a wrong sentence boundary between two gold words, if any."""
        first, last = sorted((one, other))
        for word, error in self.splits.items():
            if first < word <= last:
                return error
        return None

    def claim(self, missing: list[Item], extra: list[Item]) -> tuple[list[Item], list[Item]]:
        """Give these errors the items that they spoilt, and return the other items."""
        alignment = self.pair.alignment
        if not alignment:
            return missing, extra
        other_missing, other_extra = [], []
        for item in missing:
            words = words_of(item)
            owner = first_error(words, self.of_gold_word)
            if not owner:
                owner = self.split_between(min(words), max(words))
            if owner:
                charge(owner, missing=item)
            else:
                other_missing.append(item)
        for item in extra:
            words = words_of(item)
            if max(words) >= len(self.pair.system.words):
                owner = self.join(with_next=alignment.runs_on)
            else:
                owner = first_error(words, self.of_system_word)
            if owner:
                charge(owner, extra=item)
            else:
                other_extra.append(item)
        return other_missing, other_extra

    def _add(self, class_: ErrorClass, explanation: str, start: int, end: int) -> Error:
        error = Error(class_, explanation, start, end, missing=[], extra=[])
        self.errors.append(error)
        return error

    def _mismatches(self) -> list[Mismatch]:
        """Return the runs of unaligned words, cut wherever both sides have a word boundary."""
        alignment = self.pair.alignment
        assert alignment
        unaligned = [
            (*alignment.gold_extents[word], "gold", word)
            for word, counterpart in enumerate(alignment.to_system())
            if counterpart < 0
        ]
        unaligned += [
            (*alignment.system_extents[word], "system", word)
            for word, counterpart in enumerate(alignment.to_gold)
            if counterpart < 0
        ]
        runs: list[Mismatch] = []
        reached = -1  # where the last run ends, in characters
        for start, end, side, word in sorted(unaligned):
            if start == reached:
                # Words dropped one after another are one loss, and likewise words added.
                starts_run = bool(runs[-1].system if side == "gold" else runs[-1].gold)
            else:
                starts_run = start > reached
            if starts_run:
                runs.append(Mismatch([], []))
            if side == "gold":
                runs[-1].gold.append(word)
            else:
                runs[-1].system.append(word)
            reached = max(reached, end)
        return runs

    def _add_token_error(self, mismatch: Mismatch) -> None:
        pair = self.pair
        text = describe_tokens(
            [pair.gold.words[word] for word in mismatch.gold],
            [pair.system.words[word] for word in mismatch.system],
        )
        if mismatch.gold:
            error = self._add(
                ErrorClass.TOKENIZATION, text, mismatch.gold[0], mismatch.gold[-1] + 1
            )
            error.gold = Site(word=mismatch.gold[0])
        else:
            start = pair.gold_word_at(mismatch.system[0])
            error = self._add(ErrorClass.TOKENIZATION, text, start, start + 1)
        if mismatch.system:
            error.system = Site(word=mismatch.system[0])
        self.of_gold_word.update(dict.fromkeys(mismatch.gold, error))
        self.of_system_word.update(dict.fromkeys(mismatch.system, error))

    def _add_splits(self) -> None:
        """Add an error for each sentence that the system began inside this one."""
        pair = self.pair
        assert pair.alignment
        for start in pair.alignment.starts:
            if start > 0 and (word := pair.gold_word_at(start)) not in self.splits:
                opening = quote(pair.system.words, start, start + QUOTED)
                text = f"This is one sentence. The parser began another at {opening}."
                end = min(word + QUOTED, len(pair.gold.words))
                self.splits[word] = self._add(ErrorClass.SENTENCE_BOUNDARY, text, word, end)


def first_error(words: Sequence[int], error_of_word: dict[int, Error]) -> Error | None:
    """Return the error of the first of some words that has one."""
    for word in words:
        if word in error_of_word:
            return error_of_word[word]
    return None


def describe_tokens(gold: list[str], system: list[str]) -> str:
    """Explain how the system's words for a stretch of text differ from gold's."""
    gold_text, system_text = quote(gold, 0, len(gold)), quote(system, 0, len(system))
    if not system:
        return f"The parser has no word for {gold_text}."
    if not gold:
        return f"The parser has {system_text}, for which gold has no word."
    if "".join(map(loose_spelling, gold)) != "".join(map(loose_spelling, system)):
        return f"Gold has {gold_text} where the parser has {system_text}."
    if len(gold) == 1:
        return f"{gold_text} is one word. The parser split it into {system_text}."
    if len(system) == 1:
        return f"{gold_text} is {len(gold)} words. The parser joined them into {system_text}."
    return f"The words are {gold_text}. The parser divided them as {system_text}."
