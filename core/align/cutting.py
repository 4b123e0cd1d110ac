"""Cuts the system's side of a group along gold's sentence boundaries."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate

from misparse.core.align.excerpts import BEYOND, Joined, closes, opens
from misparse.core.align.pairs import Alignment, Group, Pair
from misparse.core.align.words import Extent, lay_out, match_words, place
from misparse.core.model.items import OUTSIDE, Bracket, Span
from misparse.core.model.sentence import Sentence
from misparse.core.model.spelling import characters, spelling
from misparse.core.support.notes import Note


def pairs(group: Group, number: int, in_step: bool, punctuation: Container[str]) -> list[Pair]:
    """A pair for each gold sentence of a group, of which the first is sentence `number`."""
    golds, systems = group
    gold, system = golds[0], systems[0]
    if is_one_to_one(group):
        if gold.words == system.words and gold.multiwords == system.multiwords:
            return [Pair(number, gold, system, None, in_step)]
        if not system.words:
            extents = [(word, word + 1) for word in range(len(gold.words))]
            return [Pair(number, gold, system, Alignment([], extents, []))]
    return list(Cutter(group, punctuation).pairs(number, in_step))


def is_one_to_one(group: Group) -> bool:
    """Whether each side is one whole sentence, even if their words differ."""
    golds, systems = group
    return len(golds) == len(systems) == 1 and opens(systems[0]) and closes(systems[0])


class Cutter:
    """A group's words, numbered through all its sentences."""

    def __init__(self, group: Group, punctuation: Container[str]) -> None:
        self.golds, self.systems = group
        self.whole = is_one_to_one(group)
        self.joined = Joined(self.systems)
        tokens = [[token for sentence in side for token in sentence.tokens()] for side in group]
        self.gold_tokens, self.system_tokens = lay_out(*tokens)
        self.gold = place(self.golds, self.gold_tokens)
        self.system = place(self.systems, self.system_tokens)
        self.gold_bounds, self.system_bounds = (
            list(accumulate((len(sentence.words) for sentence in side), initial=0))
            for side in group
        )
        self.to_gold = match_words(self.gold, self.system)
        self.differences: list[tuple[int, str]] = []
        if characters(tokens[0]) != characters(tokens[1]):
            if [w.form for w in self.gold] == [w.form for w in self.system]:
                # CoNLL-X has the words of a multiword token, but no place for the token.
                self.to_gold = list(range(len(self.gold)))
            else:
                self.differences = self._differences(*tokens)
        self.cuts = self._cuts()
        self.brackets = self._share_brackets(punctuation)
        self.spans = self._share_spans()

    def pairs(self, first_number: int, in_step: bool) -> Iterator[Pair]:
        systems, system_bounds = self.systems, self.system_bounds
        tags = {name: [t for s in systems for t in s.tags[name]] for name in systems[0].tags}
        relations = [relation for sentence in systems for relation in sentence.relations]
        heads = self.joined.heads()
        renumber = not self.whole and any(deps != "_" for deps in tags.get("deps", ()))
        inbound = self._outside_dependents(heads, relations)
        for index, gold in enumerate(self.golds):
            low, high = self.cuts[index : index + 2]
            first = min(bisect_right(system_bounds, low), len(systems)) - 1
            parts = systems[first : max(bisect_left(system_bounds, high), first + 1)]
            system = Sentence(
                parts[0].path,
                parts[0].line,
                "\n\n".join(part.source for part in parts),
                [word.form for word in self.system[low:high]],
                {name: column[low:high] for name, column in tags.items()},
                self.brackets[index],
                [h - low if low <= h < high else h if h < 0 else OUTSIDE for h in heads[low:high]],
                relations[low:high],
                formalism=parts[0].formalism,
                spans=self.spans[index],
                fault=next((part.fault for part in parts if part.fault), None),
            )
            if renumber:
                system.tags["deps"] = [self.joined.enhanced(w, low, high) for w in range(low, high)]
            alignment = self._alignment(index, system)
            alignment.outside_dependents = inbound[index]
            yield Pair(first_number + index, gold, system, alignment, in_step and self.whole)

    def _outside_dependents(
        self, heads: list[int], relations: list[str]
    ) -> list[list[tuple[int, str]]]:
        """For each gold sentence, the system's words in it that head a word elsewhere."""
        arcs = list(self.joined.outside_dependents())
        if len(self.golds) > 1:
            arcs += [
                (head, relations[word])
                for word, head in enumerate(heads)
                if head >= 0 and self._home(head) != self._home(word)
            ]
        inbound: list[list[tuple[int, str]]] = [[] for _ in self.golds]
        for head, relation in arcs:
            index = self._home(head)
            inbound[index].append((head - self.cuts[index], relation))
        return inbound

    def _home(self, word: int) -> int:
        """The gold sentence to which a system word goes."""
        return bisect_right(self.cuts, word) - 1

    def _alignment(self, index: int, system: Sentence) -> Alignment:
        low, high = self.cuts[index : index + 2]
        gold_low, gold_high = self.gold_bounds[index : index + 2]
        golds, systems = self.gold[gold_low:gold_high], self.system[low:high]
        start, end = golds[0].start, golds[-1].end
        origin = min(start, systems[0].start) if systems else start
        # Tokens and sentences go by their first character, wherever their words have gone.
        after = self.gold[gold_high].start if gold_high < len(self.gold) else 1 << 60
        before = start if index else 0
        tokens = within(self.system_tokens, before, after)
        bounds = self.system_bounds
        nearby = range(max(bisect_left(bounds, low) - 1, 0), bisect_left(bounds, high + 1))
        extents = [
            (self.system[bounds[n]].start, self.system[bounds[n + 1] - 1].end)
            for n in nearby
            if n < len(self.systems) and opens(self.systems[n]) and closes(self.systems[n])
        ]
        last = bisect_left(bounds, high) - 1  # the system sentence with this one's last word
        changed = self.differences[
            bisect_left(self.differences, (before,)) : bisect_left(self.differences, (after,))
        ]
        return Alignment(
            to_gold=[word - gold_low if word >= 0 else word for word in self.to_gold[low:high]],
            gold_extents=[(word.start - origin, word.end - origin) for word in golds],
            system_extents=[(word.start - origin, word.end - origin) for word in systems],
            system_tokens=len(tokens),
            matched_tokens=len(set(tokens) & set(within(self.gold_tokens, before, after))),
            starts=[
                bounds[n] - low
                for n in nearby
                if low <= bounds[n] < high and opens(self.systems[n])
            ],
            same_bounds=self.whole or (start, end) in extents,
            runs_on=bool(systems) and (bounds[last + 1] != high or not closes(self.systems[last])),
            difference=Note(system.path, system.line, changed[0][1], "text") if changed else None,
        )

    def _cuts(self) -> list[int]:
        """Where each gold sentence begins among the system's words."""
        starts = [self.gold[bound].start for bound in self.gold_bounds[1:-1]]
        homes = [
            bisect_right(self.gold_bounds, gold) - 1 if gold >= 0 else bisect_right(starts, w.start)
            for w, gold in zip(self.system, self.to_gold)
        ]
        # Words of a multiword token can be matched across a boundary; their neighbours follow.
        last = len(self.golds) - 1
        for word in reversed(range(len(homes))):
            last = homes[word] if self.to_gold[word] >= 0 else last
            homes[word] = min(homes[word], last)
        homes = list(accumulate(homes, max))
        return [bisect_left(homes, index) for index in range(len(self.golds) + 1)]

    def _share_brackets(self, punctuation: Container[str]) -> list[list[Bracket]]:
        """Give each bracket to the gold sentence of its first word, punctuation aside."""
        shares: list[list[Bracket]] = [[] for _ in self.golds]
        brackets = list(self.joined.brackets())
        if not brackets:
            return shares
        tags = [tag for sentence in self.golds for tag in sentence.layer("xpos")]
        counts = [gold < 0 or tags[gold] not in punctuation for gold in self.to_gold]
        for label, start, end in brackets:
            words = range(start, min(end, len(counts)))
            first = next((word for word in words if counts[word]), start)
            last = next((word for word in reversed(words) if counts[word]), first)
            index = self._home(start if end == BEYOND else first)
            low, high = self.cuts[index : index + 2]
            runs_on = last >= high or end == BEYOND
            shares[index].append(
                (label, max(start, low) - low, (high + 1 if runs_on else min(end, high)) - low)
            )
        return shares

    def _share_spans(self) -> list[list[Span]]:
        """Give each span to the gold sentence of its predicate, or else of its first word.

        One that sticks out is left wrong.
        """
        shares: list[list[Span]] = [[] for _ in self.golds]
        for span in self.joined.spans():
            word = span.start if span.anchor is None else span.anchor
            index = self._home(word)
            low, high = self.cuts[index : index + 2]
            pieces = [(start - low, end - low) for start, end in span.pieces()]
            if span.start < low or span.end > high:
                pieces = [(min(max(span.start, low), word) - low, high - low + 1)]
            anchor = None if span.anchor is None else word - low
            shares[index].append(Span.of(span.label, pieces, anchor))
        return shares

    def _differences(self, gold: list[str], system: list[str]) -> list[tuple[int, str]]:
        """Each stretch of tokens that the two sides spell differently, by its offset."""
        found = []
        sides: tuple[list[str], list[str]] = [], []
        begin = reach = 0
        tokens = [(extent, 0, form) for extent, form in zip(self.gold_tokens, gold)]
        tokens += [(extent, 1, form) for extent, form in zip(self.system_tokens, system)]
        for (start, end), side, form in [*sorted(tokens), ((1 << 60, 0), 0, "")]:
            if start >= reach:
                if len({"".join(map(spelling, forms)) for forms in sides}) > 1:
                    has, gold_has = (quoted(forms) for forms in reversed(sides))
                    found.append((begin, f"the text has {has} where gold has {gold_has}"))
                sides, begin = ([], []), start
            sides[side].append(form)
            reach = max(reach, end)
        return found


def within(extents: list[Extent], start: int, end: int) -> list[Extent]:
    return extents[bisect_left(extents, (start,)) : bisect_left(extents, (end,))]


def quoted(forms: list[str]) -> str:
    return repr(" ".join(forms)[:40]) if forms else "nothing"
