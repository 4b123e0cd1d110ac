"""Cuts the system's side of a group along gold's sentence boundaries."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate

from misparse.core.align.excerpts import (
    BEYOND,
    Excerpt,
    JoinedStructure,
    ends_sentence,
    origin,
    starts_sentence,
)
from misparse.core.align.pairs import Alignment, Extent, Group, Pair
from misparse.core.model.items import OUTSIDE, Bracket, Span
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import DependencySentence, SpanSentence, TreeSentence
from misparse.core.model.spelling import characters, spelling
from misparse.core.support.notes import Note
lazy from misparse.core.align.words import lay_out, match_words, place_words


def make_pairs(group: Group, number: int, in_step: bool, punctuation: Container[str]) -> list[Pair]:
    """Return a pair for each gold sentence of a group, of which the first is sentence `number`."""
    golds, systems = group
    gold, system = golds[0], systems[0]
    if len(golds) == len(systems) == 1 and not isinstance(system, Excerpt):
        if gold.words == system.words and gold.multiwords == system.multiwords:
            return [Pair(number, gold, system, None, in_step)]
        if not system.words:
            extents = [(word, word + 1) for word in range(len(gold.words))]
            return [Pair(number, gold, system, Alignment([], extents, []))]
    return list(Cutter(group, punctuation).pairs(number, in_step))


def is_one_to_one(group: Group) -> bool:
    """Return whether each side is one whole sentence, even if their words differ."""
    golds, systems = group
    return (
        len(golds) == len(systems) == 1
        and starts_sentence(systems[0])
        and ends_sentence(systems[0])
    )


class Cutter:
    """Aligns a group's words, numbered through all its sentences, and cuts it into pairs."""

    def __init__(self, group: Group, punctuation: Container[str]) -> None:
        self.golds, self.systems = group
        self.is_one_to_one = is_one_to_one(group)
        self.joined = JoinedStructure(self.systems)
        gold_forms = [token for sentence in self.golds for token in sentence.tokens()]
        system_forms = [token for sentence in self.systems for token in sentence.tokens()]
        self.gold_tokens, self.system_tokens = lay_out(gold_forms, system_forms)
        self.gold = place_words(self.golds, self.gold_tokens)
        self.system = place_words(self.systems, self.system_tokens)
        self.gold_bounds = sentence_bounds(self.golds)
        self.system_bounds = sentence_bounds(self.systems)
        self.to_gold = match_words(self.gold, self.system)
        self.differences: list[tuple[int, str]] = []  # each by the offset at which it starts
        if characters(gold_forms) != characters(system_forms):
            if [word.form for word in self.gold] == [word.form for word in self.system]:
                # CoNLL-X has the words of a multiword token, but no place for the token.
                self.to_gold = list(range(len(self.gold)))
            else:
                self.differences = self._differences(gold_forms, system_forms)
        self.cuts = self._cuts()
        self.brackets = self._share_brackets(punctuation)
        self.spans = self._share_spans()

    def pairs(self, first_number: int, in_step: bool) -> Iterator[Pair]:
        """Yield each gold sentence with a sentence made of its share of the system's words."""
        systems, system_bounds = self.systems, self.system_bounds
        tags = {
            name: [tag for part in systems for tag in part.tags[name]] for name in systems[0].tags
        }
        relations = self.joined.relations()
        heads = self.joined.heads()
        renumber = not self.is_one_to_one and any(deps != "_" for deps in tags.get("deps", ()))
        outside = self._outside_dependents(heads, relations)
        for index, gold in enumerate(self.golds):
            low, high = self.cuts[index : index + 2]
            first = min(bisect_right(system_bounds, low), len(systems)) - 1
            parts = systems[first : max(bisect_left(system_bounds, high), first + 1)]
            whole, _ = origin(parts[0])
            system = type(whole)(
                parts[0].path,
                parts[0].line,
                "\n\n".join(part.source for part in parts),
                [word.form for word in self.system[low:high]],
                {name: column[low:high] for name, column in tags.items()},
                fault=next((part.fault for part in parts if part.fault), None),
            )
            if isinstance(system, TreeSentence):
                system.brackets = self.brackets[index]
            if isinstance(system, SpanSentence):
                system.spans = self.spans[index]
            if isinstance(system, DependencySentence):
                system.heads = [head_within(head, low, high) for head in heads[low:high]]
                system.relations = relations[low:high]
            if renumber:
                system.tags["deps"] = [
                    self.joined.enhanced(word, low, high) for word in range(low, high)
                ]
            alignment = self._alignment(index, system)
            alignment.outside_dependents = outside[index]
            yield Pair(
                first_number + index, gold, system, alignment, in_step and self.is_one_to_one
            )

    def _outside_dependents(
        self, heads: list[int], relations: list[str]
    ) -> list[list[tuple[int, str]]]:
        """Return, for each gold sentence, the system's words in it that head a word elsewhere."""
        arcs = list(self.joined.outside_dependents())
        if len(self.golds) > 1:
            arcs += [
                (head, relations[word])
                for word, head in enumerate(heads)
                if head >= 0 and self._gold_sentence_of(head) != self._gold_sentence_of(word)
            ]
        outside: list[list[tuple[int, str]]] = [[] for _ in self.golds]
        for head, relation in arcs:
            index = self._gold_sentence_of(head)
            outside[index].append((head - self.cuts[index], relation))
        return outside

    def _gold_sentence_of(self, word: int) -> int:
        """Return the gold sentence to which a system word goes."""
        return bisect_right(self.cuts, word) - 1

    def _alignment(self, index: int, system: Sentence) -> Alignment:
        """Return the alignment of one gold sentence with its share of the system's words."""
        low, high = self.cuts[index : index + 2]
        gold_low, gold_high = self.gold_bounds[index : index + 2]
        golds, systems = self.gold[gold_low:gold_high], self.system[low:high]
        start, end = golds[0].start, golds[-1].end
        offset = min(start, systems[0].start) if systems else start
        # Tokens and sentences go by their first character, wherever their words have gone.
        after = self.gold[gold_high].start if gold_high < len(self.gold) else BEYOND
        before = start if index else 0
        tokens = within(self.system_tokens, before, after)
        bounds = self.system_bounds
        nearby = range(max(bisect_left(bounds, low) - 1, 0), bisect_left(bounds, high + 1))
        extents = [
            (self.system[bounds[part]].start, self.system[bounds[part + 1] - 1].end)
            for part in nearby
            if part < len(self.systems)
            and starts_sentence(self.systems[part])
            and ends_sentence(self.systems[part])
        ]
        last = bisect_left(bounds, high) - 1  # the system sentence with this one's last word
        difference = None
        first_change = bisect_left(self.differences, (before,))
        if first_change < bisect_left(self.differences, (after,)):
            _, message = self.differences[first_change]
            difference = Note(system.path, system.line, message, "text")
        return Alignment(
            to_gold=[word - gold_low if word >= 0 else word for word in self.to_gold[low:high]],
            gold_extents=[(word.start - offset, word.end - offset) for word in golds],
            system_extents=[(word.start - offset, word.end - offset) for word in systems],
            system_tokens=len(tokens),
            matched_tokens=len(set(tokens) & set(within(self.gold_tokens, before, after))),
            starts=[
                bounds[part] - low
                for part in nearby
                if low <= bounds[part] < high and starts_sentence(self.systems[part])
            ],
            same_bounds=self.is_one_to_one or (start, end) in extents,
            runs_on=bool(systems)
            and (bounds[last + 1] != high or not ends_sentence(self.systems[last])),
            difference=difference,
        )

    def _cuts(self) -> list[int]:
        """Return where each gold sentence begins among the system's words."""
        starts = [self.gold[bound].start for bound in self.gold_bounds[1:-1]]
        sentences = []  # the gold sentence of each system word
        for placed, gold_word in zip(self.system, self.to_gold):
            if gold_word >= 0:
                sentences.append(bisect_right(self.gold_bounds, gold_word) - 1)
            else:
                sentences.append(bisect_right(starts, placed.start))
        # Words of a multiword token can be matched across a boundary; their neighbours follow.
        last = len(self.golds) - 1
        for word in reversed(range(len(sentences))):
            if self.to_gold[word] >= 0:
                last = sentences[word]
            sentences[word] = min(sentences[word], last)
        sentences = list(accumulate(sentences, max))
        return [bisect_left(sentences, index) for index in range(len(self.golds) + 1)]

    def _share_brackets(self, punctuation: Container[str]) -> list[list[Bracket]]:
        """Give each bracket to the gold sentence of its first word, punctuation aside."""
        shares: list[list[Bracket]] = [[] for _ in self.golds]
        brackets = list(self.joined.brackets())
        if not brackets:
            return shares
        tags = [tag for sentence in self.golds for tag in sentence.layer("xpos")]
        is_word = [gold < 0 or tags[gold] not in punctuation for gold in self.to_gold]
        for label, start, end in brackets:
            words = range(start, min(end, len(is_word)))
            first = next((word for word in words if is_word[word]), start)
            last = next((word for word in reversed(words) if is_word[word]), first)
            index = self._gold_sentence_of(start if end == BEYOND else first)
            low, high = self.cuts[index : index + 2]
            runs_on = last >= high or end == BEYOND
            own_end = high + 1 if runs_on else min(end, high)
            shares[index].append((label, max(start, low) - low, own_end - low))
        return shares

    def _share_spans(self) -> list[list[Span]]:
        """Give each span to the gold sentence of its predicate, or else of its first word.

        One that sticks out of that sentence is made to end past it, so that it matches nothing.
        """
        shares: list[list[Span]] = [[] for _ in self.golds]
        for span in self.joined.spans():
            word = span.start if span.anchor is None else span.anchor
            index = self._gold_sentence_of(word)
            low, high = self.cuts[index : index + 2]
            pieces = [(start - low, end - low) for start, end in span.pieces()]
            if span.start < low or span.end > high:
                pieces = [(min(max(span.start, low), word) - low, high - low + 1)]
            anchor = None if span.anchor is None else word - low
            shares[index].append(Span.of(span.label, pieces, anchor))
        return shares

    def _differences(self, gold_forms: list[str], system_forms: list[str]) -> list[tuple[int, str]]:
        """Describe each stretch of tokens that the two sides spell differently."""
        tokens = [(extent, "gold", form) for extent, form in zip(self.gold_tokens, gold_forms)]
        for extent, form in zip(self.system_tokens, system_forms):
            tokens.append((extent, "system", form))
        stretches: list[tuple[int, dict[str, list[str]]]] = []  # of tokens that overlap
        reach = 0
        for (start, end), side, form in sorted(tokens):
            if start >= reach:
                forms: dict[str, list[str]] = {"gold": [], "system": []}
                stretches.append((start, forms))
            forms[side].append(form)
            reach = max(reach, end)
        return [
            (
                start,
                f"the text has {quoted(forms['system'])} where gold has {quoted(forms['gold'])}",
            )
            for start, forms in stretches
            if "".join(map(spelling, forms["gold"])) != "".join(map(spelling, forms["system"]))
        ]


def sentence_bounds(sentences: list[Sentence]) -> list[int]:
    """Return the word at which each sentence starts, and then the number of words."""
    return list(accumulate((len(sentence.words) for sentence in sentences), initial=0))


def head_within(head: int, low: int, high: int) -> int:
    """Renumber a head for a sentence of the words from `low` up to `high`."""
    if low <= head < high:
        return head - low
    return OUTSIDE if head >= 0 else head


def within(extents: list[Extent], start: int, end: int) -> list[Extent]:
    """Return the extents that start from `start` up to `end`."""
    return extents[bisect_left(extents, (start,)) : bisect_left(extents, (end,))]


def quoted(forms: list[str]) -> str:
    """Return some tokens as a message shows them."""
    return repr(" ".join(forms)[:40]) if forms else "nothing"
