"""Names and explains the errors in semantic roles, one predicate at a time.

The classes are the corrections of He et al. (2017), "Deep semantic role labeling".
"""

from itertools import product
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.explain.causes import Causes
from misparse.core.explain.error import Error, Site
from misparse.core.explain.items import ItemExplainer
from misparse.core.explain.wording import excerpt, listing, quote
from misparse.core.model import NOWHERE, Item, Span, Tag, renumbered
from misparse.core.score.roles import Roles, anchor_of, anchors, role


class Wrong(NamedTuple):
    missing: bool
    span: Span  # on gold's words
    item: Span  # on its own side's

    @property
    def role(self) -> str:
        return role(self.span.label)

    def overlaps(self, other: Wrong) -> bool:
        pieces = product(self.span.pieces(), other.span.pieces())
        return any(a < d and c < b for (a, b), (c, d) in pieces)


class RoleExplainer(ItemExplainer):
    convention: Roles

    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        shared = self.convention.shared_predicates(pair)
        senses = self.convention.wrong_senses(pair, shared)
        ours, theirs = ([(anchor_of(item), item) for item in items] for items in (missing, extra))
        errors = []
        for word in sorted(w for w in anchors(pair.gold) if w is not None):
            lost = [item for anchor, item in ours if anchor == word]
            if word not in shared:
                errors += [predicate_error(pair, word, lost, True)] if lost else []
                continue
            added = [item for anchor, item in theirs if anchor == shared[word]]
            if word in senses:
                errors.append(sense_error(pair, word, shared[word], lost, added))
            if lost or added:
                errors += Proposition(pair, word, self.scheme.roles.core).errors(lost, added)
        for word in sorted({a for a, _ in theirs if a is not None} - {*shared.values()}):
            errors.append(predicate_error(pair, word, [i for a, i in theirs if a == word], False))
        return errors


def predicate_name(pair: Pair, word: int) -> str:
    """Its word or, in a file without words, its lemma."""
    lemma = pair.gold.layer("lemma")[word]
    has_form = not pair.gold.words[word].startswith("⟨")
    return quote(pair.gold.words, word) if has_form or lemma == "_" else f'"{lemma}"'


def predicate_error(pair: Pair, word: int, items: list[Item], missing: bool) -> Error:
    """A whole proposition that only one side has."""
    at = word if missing else pair.gold_word_at(word)
    roles = listing([item.label for item in items if isinstance(item, Span)])
    name, having = predicate_name(pair, at), f", with {roles}" * bool(roles)
    if not missing:
        text = f"{name} is no predicate. The system made it one{having}."
        return Error(
            "extra", text, at, at + 1, Site(None, at, at), Site("V", word, word), extra=items
        )
    twin = pair.to_system()[word]
    if twin in anchors(pair.system):  # the reference scorer goes by the lemma
        error = sense_error(pair, word, twin, [], [])
        error.missing, error.tags = items, None
        return error
    text = f"{name} is a predicate{having}. The system has none there."
    return Error("missing", text, at, at + 1, Site("V", at, at), missing=items)


def sense_error(pair: Pair, word: int, twin: int, lost: list[Item], added: list[Item]) -> Error:
    gold, system = pair.gold.layer("sense")[word], pair.system.layer("sense")[twin]
    text = f"{predicate_name(pair, word)} is {gold}. The system took it for {system}."
    error = Error("sense", text, word, word + 1, Site(gold, word, word), Site(system, twin, twin))
    error.missing, error.extra = ([i for i in side if isinstance(i, Tag)] for side in (lost, added))
    error.tags = Tag(gold, word, "sense"), Tag(system, twin, "sense")
    return error


class Proposition:
    """The wrong arguments of a predicate that both sides have."""

    def __init__(self, pair: Pair, word: int, core: frozenset[str]) -> None:
        self.pair, self.word, self.core = pair, word, core
        self.name = predicate_name(pair, word)

    def errors(self, lost: list[Item], added: list[Item]) -> list[Error]:
        golds = [Wrong(True, item, item) for item in lost if isinstance(item, Span)]
        systems = [
            Wrong(False, span, item)
            for item in added
            if isinstance(item, Span)
            and isinstance(span := renumbered(item, self.pair.gold_word_at), Span)
        ]
        wrong = golds + systems
        causes = Causes(range(len(wrong)))  # by number, as a side may have an argument twice
        across = list(product(range(len(golds)), range(len(golds), len(wrong))))
        for g, s in across:
            if wrong[g].overlaps(wrong[s]):
                causes.join(g, s)
        for g, s in across:
            alone = len(causes.of[g]) == len(causes.of[s]) == 1
            if alone and wrong[g].role == wrong[s].role and self._may_move(wrong[g], wrong[s]):
                causes.join(g, s)
        # Roles that are swapped are one mistake, and a relative pronoun follows its antecedent.
        first: dict[frozenset[str], int] = {}
        for g, s in across:
            if wrong[g].span[1:] == wrong[s].span[1:]:
                roles = frozenset(wrong[n].role.removeprefix("R-") for n in (g, s))
                if roles <= self.core:
                    causes.join(g, first.setdefault(roles, g))
        return [self._error([wrong[n] for n in sorted(group)]) for group in causes.groups()]

    def _may_move(self, gold: Wrong, system: Wrong) -> bool:
        return gold.role in self.core or self._are_linked(gold, system)

    def _are_linked(self, gold: Wrong, system: Wrong) -> bool:
        """For roles on heads: whether one word is the other's dependent, so in the same phrase."""
        heads, one, other = self.pair.gold.heads, gold.span.start, system.span.start
        return bool(heads) and (heads[one] == other or heads[other] == one)

    def _error(self, group: list[Wrong]) -> Error:
        golds, systems = [w for w in group if w.missing], [w for w in group if not w.missing]
        class_, text = self._describe(golds, systems)
        main = [w.span for w in golds or systems]
        twin = self.pair.system_word_at(self.word)
        sites = (
            Site(side[0].item.label, side[0].item.start, anchor, "V")
            if side
            else Site(None, NOWHERE, anchor)
            for side, anchor in ((golds, self.word), (systems, twin))
        )
        error = Error(class_, text, min(s.start for s in main), max(s.end for s in main), *sites)  # type: ignore[arg-type]
        error.missing, error.extra = [w.item for w in golds], [w.item for w in systems]
        return error

    def _describe(self, golds: list[Wrong], systems: list[Wrong]) -> tuple[str, str]:
        if not golds:
            made = listing([w.span.label for w in systems])
            text = f"{self._words(systems[0])} is no argument of {self.name}."
            return "extra", f"{text} The system made it {made}."
        truth = (
            listing([f"{self._words(w)} is {w.span.label}" for w in golds]) + f" of {self.name}."
        )
        if not systems:
            return "missing", f"{truth} The system left it out."
        labels = {w.span[1:]: w.span.label for w in systems}
        if labels.keys() == {w.span[1:] for w in golds}:
            given = listing([labels[w.span[1:]] for w in golds])
            return "label", f"{truth} The system labelled {'them' if golds[1:] else 'it'} {given}."
        claim = listing([f"{self._words(w)} as {w.span.label}" for w in systems])
        if not any(g.overlaps(s) for g, s in product(golds, systems)):
            class_ = "boundary" if self._are_linked(golds[0], systems[0]) else "moved-core-argument"
            return class_, f"{truth} The system gave the role to {self._words(systems[0])}."
        if len(golds) == 1 < len(systems) and tiles(systems, golds[0]):
            return "merge", f"{truth} The system cut it into {claim}."
        if len(systems) == 1 < len(golds) and tiles(golds, systems[0]):
            return "split", f"{truth} The system ran them together as {systems[0].span.label}."
        same_role = any(g.role == s.role and g.overlaps(s) for g, s in product(golds, systems))
        return "boundary" if same_role else "other", f"{truth} The system has {claim}."

    def _words(self, wrong: Wrong) -> str:
        words = self.pair.gold.words
        return '"' + " … ".join(excerpt(words, *piece) for piece in wrong.span.pieces()[:3]) + '"'


def tiles(parts: list[Wrong], whole: Wrong) -> bool:
    """Whether some arguments cover another from end to end, with at most a word between two."""
    pieces = sorted(piece for part in parts for piece in part.span.pieces())
    joined = Span.of("", pieces, None)
    gaps = {gap for gap in joined.gaps if gap[1] - gap[0] > 1}
    return joined[1:3] == whole.span[1:3] and gaps <= {*whole.span.gaps}
