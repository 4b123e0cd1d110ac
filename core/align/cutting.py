"""Cuts the system's side of a group along gold's sentence boundaries."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate

from misparse.core.align.pairs import Alignment, Group, Pair
from misparse.core.align.spelling import characters, spelling
from misparse.core.align.words import Extent, lay_out, match_words, place
from misparse.core.model import OUTSIDE, Bracket, Sentence, Span
from misparse.core.notes import Note


def pairs(group: Group, number: int, in_step: bool, punctuation: Container[str]) -> list[Pair]:
    """A pair for each gold sentence of a group, of which the first is sentence `number`."""
    golds, systems = group
    gold, system = golds[0], systems[0]
    if len(golds) == len(systems) == 1:
        if gold.words == system.words and gold.multiwords == system.multiwords:
            return [Pair(number, gold, system, None, in_step)]
        if not system.words:
            extents = [(word, word + 1) for word in range(len(gold.words))]
            return [Pair(number, gold, system, Alignment([], extents, []))]
    return list(Cutter(group, punctuation).pairs(number, in_step))


class Cutter:
    """A group's words, numbered through all its sentences."""

    def __init__(self, group: Group, punctuation: Container[str]) -> None:
        self.golds, self.systems = group
        self.whole = len(self.golds) == len(self.systems) == 1  # even if a word is dropped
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

    def pairs(self, first_number: int, in_step: bool) -> Iterator[Pair]:
        systems, system_bounds = self.systems, self.system_bounds
        tags = {name: [t for s in systems for t in s.tags[name]] for name in systems[0].tags}
        relations = [relation for sentence in systems for relation in sentence.relations]
        heads = [
            head + offset if head >= 0 else head
            for sentence, offset in zip(systems, system_bounds)
            for head in sentence.heads
        ]
        renumber = not self.whole and any(deps != "_" for deps in tags.get("deps", ()))
        offsets = [o for s, o in zip(systems, system_bounds) for _ in s.words] if renumber else []
        inbound: list[list[tuple[int, str]]] = [[] for _ in self.golds]
        for word, head in enumerate(heads if len(self.golds) > 1 else ()):
            index = bisect_right(self.cuts, head) - 1
            if head >= 0 and not self.cuts[index] <= word < self.cuts[index + 1]:
                inbound[index].append((head - self.cuts[index], relations[word]))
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
                spans=self._share_spans(low, high),
            )
            for word, offset in enumerate(offsets[low:high]):
                deps = system.tags["deps"]
                deps[word] = shift_enhanced(deps[word], offset - low, high - low)
            alignment = self._alignment(index, system)
            alignment.outside_dependents = inbound[index]
            yield Pair(first_number + index, gold, system, alignment, in_step and self.whole)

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
            if n < len(self.systems)
        ]
        changed = self.differences[
            bisect_left(self.differences, (before,)) : bisect_left(self.differences, (after,))
        ]
        return Alignment(
            to_gold=[word - gold_low if word >= 0 else word for word in self.to_gold[low:high]],
            gold_extents=[(word.start - origin, word.end - origin) for word in golds],
            system_extents=[(word.start - origin, word.end - origin) for word in systems],
            system_tokens=len(tokens),
            matched_tokens=len(set(tokens) & set(within(self.gold_tokens, before, after))),
            starts=[bounds[n] - low for n in nearby if low <= bounds[n] < high],
            same_bounds=self.whole or (start, end) in extents,
            runs_on=bool(systems) and bounds[bisect_left(bounds, high)] != high,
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
        if not any(sentence.brackets for sentence in self.systems):
            return shares
        tags = [tag for sentence in self.golds for tag in sentence.layer("xpos")]
        counts = [gold < 0 or tags[gold] not in punctuation for gold in self.to_gold]
        for sentence, offset in zip(self.systems, self.system_bounds):
            for label, start, end in sentence.brackets:
                start, end = start + offset, end + offset
                first = next((word for word in range(start, end) if counts[word]), start)
                last = next((word for word in reversed(range(first, end)) if counts[word]), first)
                index = bisect_right(self.cuts, first) - 1
                low, high = self.cuts[index : index + 2]
                end = high + 1 if last >= high else min(end, high)
                shares[index].append((label, max(start, low) - low, end - low))
        return shares

    def _share_spans(self, low: int, high: int) -> list[Span]:
        """The arguments of the predicates among some words. One that sticks out is left wrong."""
        spans = []
        for sentence, offset in zip(self.systems, self.system_bounds):
            for span in sentence.spans:
                if (
                    span.anchor is not None
                    and 0 <= (anchor := span.anchor + offset - low) < high - low
                ):
                    pieces = [(a + offset - low, b + offset - low) for a, b in span.pieces()]
                    if pieces[0][0] < 0 or pieces[-1][1] > high - low:
                        pieces = [(min(max(pieces[0][0], 0), anchor), high - low + 1)]
                    spans.append(Span.of(span.label, pieces, anchor))
        return spans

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


def shift_enhanced(deps: str, offset: int, length: int) -> str:
    """Renumber the heads in a DEPS field. One in another sentence goes past the last word."""
    arcs = []
    for arc in deps.split("|"):
        head, colon, label = arc.partition(":")
        if head.isdecimal() and len(head) < 10 and head != "0":
            moved = int(head) + offset
            head = str(moved if 0 < moved <= length else length + 1)
        arcs.append(head + colon + label)
    return "|".join(arcs)
