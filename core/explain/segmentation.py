"""Errors that lose items whatever the parser does: wrong tokens, wrong sentences, no parse."""

from collections.abc import Sequence

from misparse.core.align.pairs import Pair
from misparse.core.align.spelling import loose_spelling
from misparse.core.explain.error import Error, Site
from misparse.core.explain.wording import excerpt, quote
from misparse.core.model import Item, words_of


def failed_parse(pair: Pair, items: Sequence[Item]) -> Error:
    problem = pair.system.problem
    assert problem
    text = f"There is no parse: at line {problem.line}, {problem.message}."
    return Error("failed-parse", text, 0, len(pair.gold.words), missing=items)


class Segmentation:
    """The token and boundary errors of one pair, each to be charged with the items it spoilt."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.errors: list[Error] = []
        self.of_gold_word: dict[int, Error] = {}  # for each word with no counterpart
        self.of_system_word: dict[int, Error] = {}
        self.splits: dict[int, Error] = {}  # by the gold word that begins a new system sentence
        self._joins: dict[bool, Error] = {}
        if pair.alignment:
            self._find_tokens()
            self._find_splits()
            if pair.alignment.runs_on:
                self.join(with_next=True)

    def join(self, with_next: bool) -> Error:
        """The error of running this sentence together with a neighbour."""
        if with_next not in self._joins:
            words = self.pair.gold.words
            start, end = (max(len(words) - 3, 0), len(words)) if with_next else (0, 3)
            edge, other = ("ends", "next") if with_next else ("starts", "previous")
            text = f"The sentence {edge} with {quote(words, start, end)}. "
            text += f"The parser ran it together with the {other} one."
            self._joins[with_next] = self._add(
                "sentence-boundary", text, start, min(end, len(words))
            )
        return self._joins[with_next]

    def split_between(self, one: int, other: int) -> Error | None:
        """A wrong sentence boundary that lies between two gold words."""
        low, high = sorted((one, other))
        return next((error for word, error in self.splits.items() if low < word <= high), None)

    def claim(self, missing: list[Item], extra: list[Item]) -> tuple[list[Item], list[Item]]:
        """Charge these errors with the items that they spoilt. Returns the others."""
        if not self.pair.alignment:
            return missing, extra
        left: tuple[list[Item], list[Item]] = [], []
        for side, unaligned in enumerate((self.of_gold_word, self.of_system_word)):
            for item in (missing, extra)[side]:
                words = words_of(item)
                owner = next((unaligned[word] for word in words if word in unaligned), None)
                if not side:
                    owner = owner or self.split_between(min(words), max(words))
                elif max(words) >= len(self.pair.system.words):
                    owner = self.join(with_next=self.pair.alignment.runs_on)
                if owner:
                    self.charge(owner, *((None, item) if side else (item, None)))
                else:
                    left[side].append(item)
        return left

    @staticmethod
    def charge(error: Error, missing: Item | None, extra: Item | None) -> None:
        assert isinstance(error.missing, list) and isinstance(error.extra, list)
        error.missing += [missing] if missing else []
        error.extra += [extra] if extra else []

    def _add(self, class_: str, explanation: str, start: int, end: int) -> Error:
        self.errors.append(Error(class_, explanation, start, end, missing=[], extra=[]))
        return self.errors[-1]

    def _find_tokens(self) -> None:
        """Each run of unaligned words, cut wherever both sides have a word boundary."""
        alignment = self.pair.alignment
        assert alignment
        words = [
            (*alignment.gold_extents[word], 0, word)
            for word, other in enumerate(alignment.to_system())
            if other < 0
        ]
        words += [
            (*alignment.system_extents[word], 1, word)
            for word, other in enumerate(alignment.to_gold)
            if other < 0
        ]
        runs: list[tuple[list[int], list[int]]] = []
        reach = -1
        for start, end, side, word in sorted(words):
            # Words dropped one after another are one loss, and likewise words added.
            if start > reach or (start == reach and runs[-1][1 - side]):
                runs.append(([], []))
            runs[-1][side].append(word)
            reach = max(reach, end)
        for golds, systems in runs:
            error = self._token_error(golds, systems)
            self.of_gold_word.update(dict.fromkeys(golds, error))
            self.of_system_word.update(dict.fromkeys(systems, error))

    def _token_error(self, golds: list[int], systems: list[int]) -> Error:
        gold = [self.pair.gold.words[word] for word in golds]
        system = [self.pair.system.words[word] for word in systems]
        ours, theirs = (f'"{excerpt(words, 0, len(words))}"' for words in (gold, system))
        if not system:
            text = f"The parser has no word for {ours}."
        elif not gold:
            text = f"The parser has {theirs}, for which gold has no word."
        elif "".join(map(loose_spelling, gold)) != "".join(map(loose_spelling, system)):
            text = f"Gold has {ours} where the parser has {theirs}."
        elif len(gold) == 1:
            text = f"{ours} is one word. The parser split it into {theirs}."
        elif len(system) == 1:
            text = f"{ours} is {len(gold)} words. The parser joined them into {theirs}."
        else:
            text = f"The words are {ours}. The parser divided them as {theirs}."
        start = golds[0] if golds else self.pair.gold_word_at(systems[0])
        error = self._add("tokenization", text, start, golds[-1] + 1 if golds else start + 1)
        if golds:
            error.gold = Site(word=golds[0])
        if systems:
            error.system = Site(word=systems[0])
        return error

    def _find_splits(self) -> None:
        alignment = self.pair.alignment
        assert alignment
        words = self.pair.gold.words
        for start in alignment.starts:
            if start and (word := self.pair.gold_word_at(start)) not in self.splits:
                opening = quote(self.pair.system.words, start, start + 3)
                text = f"This is one sentence. The parser began another at {opening}."
                self.splits[word] = self._add(
                    "sentence-boundary", text, word, min(word + 3, len(words))
                )
