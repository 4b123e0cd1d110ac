"""Finds the errors in semantic roles, one predicate at a time.

The classes are the corrections of He et al. (2017), "Deep semantic role labeling".
"""

from itertools import product
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import ItemExplainer
from misparse.core.errors.causes import Causes
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error, Site
from misparse.core.formalisms.roles.scoring import Roles, anchor_of, anchors, role
from misparse.core.model.items import NOWHERE, Item, Span, Tag, renumbered
from misparse.core.model.quoting import listing, mention, quote
from misparse.core.model.shapes import SpanSentence, has_heads

PIECES_QUOTED = 3  # of a discontinuous argument


class RoleExplainer(ItemExplainer[SpanSentence]):
    """Explains wrong predicates, senses and arguments."""

    convention: Roles

    def errors(
        self, pair: Pair[SpanSentence], missing: list[Item], extra: list[Item]
    ) -> list[Error]:
        shared = self.convention.shared_predicates(pair)
        wrong_senses = self.convention.wrong_senses(pair, shared)
        missing_of, extra_of = by_predicate(missing), by_predicate(extra)
        errors = []
        for word in sorted(word for word in anchors(pair.gold) if word is not None):
            lost = missing_of.get(word, [])
            if word not in shared:
                if lost:
                    errors.append(missing_predicate(pair, word, lost))
                continue
            added = extra_of.get(shared[word], [])
            if word in wrong_senses:
                errors.append(sense_error(pair, word, shared[word], lost, added))
            if lost or added:
                errors += Proposition(pair, word, self.scheme.roles.core).errors(lost, added)
        for system_word in sorted(extra_of.keys() - shared.values()):
            errors.append(extra_predicate(pair, system_word, extra_of[system_word]))
        return errors


def by_predicate(items: list[Item]) -> dict[int, list[Item]]:
    """Group arguments and senses by the word of their predicate."""
    groups: dict[int, list[Item]] = {}
    for item in items:
        if (word := anchor_of(item)) is not None:
            groups.setdefault(word, []).append(item)
    return groups


def predicate_name(pair: Pair, word: int) -> str:
    """Quote a predicate's word or, in a file without words, its lemma."""
    lemma = pair.gold.layer("lemma")[word]
    has_form = not pair.gold.words[word].startswith("⟨")
    return quote(pair.gold.words, word) if has_form or lemma == "_" else f'"{lemma}"'


def with_roles(items: list[Item]) -> str:
    """Return a clause that lists the roles among some items, or nothing if there are none."""
    roles = listing([item.label for item in items if isinstance(item, Span)])
    return f", with {roles}" if roles else ""


def missing_predicate(pair: Pair[SpanSentence], word: int, items: list[Item]) -> Error:
    """Return the error for a whole proposition that only gold has."""
    system_word = pair.to_system()[word]
    if system_word in anchors(pair.system):
        # Both sides have the predicate, but the reference scorer pairs predicates by their lemmas.
        error = sense_error(pair, word, system_word, [], [])
        error.missing, error.tags = items, None
        return error
    text = f"{predicate_name(pair, word)} is a predicate{with_roles(items)}. "
    text += "The system has none there."
    return Error(ErrorClass.MISSING, text, word, word + 1, Site("V", word, word), missing=items)


def extra_predicate(pair: Pair, system_word: int, items: list[Item]) -> Error:
    """Return the error for a whole proposition that only the system has."""
    word = pair.gold_word_at(system_word)
    text = f"{predicate_name(pair, word)} is no predicate. "
    text += f"The system made it one{with_roles(items)}."
    sites = Site(None, word, word), Site("V", system_word, system_word)
    return Error(ErrorClass.EXTRA, text, word, word + 1, *sites, extra=items)


def sense_error(
    pair: Pair, word: int, system_word: int, lost: list[Item], added: list[Item]
) -> Error:
    """Return the error for a wrong sense, which owns the senses among `lost` and `added`."""
    gold, system = pair.gold.layer("sense")[word], pair.system.layer("sense")[system_word]
    text = f"{predicate_name(pair, word)} is {gold}. The system took it for {system}."
    sites = Site(gold, word, word), Site(system, system_word, system_word)
    error = Error(ErrorClass.SENSE, text, word, word + 1, *sites)
    error.missing = [item for item in lost if isinstance(item, Tag)]
    error.extra = [item for item in added if isinstance(item, Tag)]
    error.tags = Tag(gold, word, "sense"), Tag(system, system_word, "sense")
    return error


class Argument(NamedTuple):
    """A missing or extra argument."""

    missing: bool
    span: Span  # on gold's words
    item: Span  # on its own side's words

    @property
    def role(self) -> str:
        """Its label, in the spelling that schemes use."""
        return role(self.span.label)

    @property
    def pieces(self) -> tuple[tuple[int, int], ...]:
        """Where each of its pieces starts and ends."""
        return tuple(self.span.pieces())

    def overlaps(self, other: Argument) -> bool:
        """Return whether two arguments share a word."""
        return any(
            start < other_end and other_start < end
            for (start, end), (other_start, other_end) in product(self.pieces, other.pieces)
        )


class Proposition:
    """Explains the wrong arguments of a predicate that both sides have."""

    def __init__(self, pair: Pair, word: int, core_roles: frozenset[str]) -> None:
        self.pair = pair
        self.word = word
        self.core_roles = core_roles
        self.name = predicate_name(pair, word)

    def errors(self, lost: list[Item], added: list[Item]) -> list[Error]:
        """Group the missing and the extra arguments into errors."""
        wrong = [Argument(True, item, item) for item in lost if isinstance(item, Span)]
        gold_count = len(wrong)
        for item in added:
            span = renumbered(item, self.pair.gold_word_at)
            if isinstance(item, Span) and isinstance(span, Span):
                wrong.append(Argument(False, span, item))
        causes = Causes(range(len(wrong)))  # by index, since a side may have an argument twice
        pairs = list(product(range(gold_count), range(gold_count, len(wrong))))
        for gold, system in pairs:
            if wrong[gold].overlaps(wrong[system]):
                causes.join(gold, system)
        for gold, system in pairs:
            both_alone = causes.is_alone(gold) and causes.is_alone(system)
            if both_alone and self._is_moved(wrong[gold], wrong[system]):
                causes.join(gold, system)
        # Roles that are swapped are one mistake, and a relative pronoun follows its antecedent.
        first_to_confuse: dict[frozenset[str], int] = {}
        for gold, system in pairs:
            if wrong[gold].pieces == wrong[system].pieces:
                roles = frozenset(wrong[index].role.removeprefix("R-") for index in (gold, system))
                if roles <= self.core_roles:
                    causes.join(gold, first_to_confuse.setdefault(roles, gold))
        return [self._error([wrong[index] for index in sorted(group)]) for group in causes.groups()]

    def _is_moved(self, gold: Argument, system: Argument) -> bool:
        """Return whether two arguments on different words are one role in the wrong place."""
        if gold.role != system.role:
            return False
        return gold.role in self.core_roles or self._in_same_phrase(gold, system)

    def _in_same_phrase(self, gold: Argument, system: Argument) -> bool:
        """For roles on head words, return whether one word is the other's dependent."""
        tree, one, other = self.pair.gold, gold.span.start, system.span.start
        return has_heads(tree) and (tree.heads[one] == other or tree.heads[other] == one)

    def _error(self, group: list[Argument]) -> Error:
        gold = [argument for argument in group if argument.missing]
        system = [argument for argument in group if not argument.missing]
        class_, text = self._describe(gold, system)
        spans = [argument.span for argument in gold or system]
        return Error(
            class_,
            text,
            min(span.start for span in spans),
            max(span.end for span in spans),
            site_of(gold, self.word),
            site_of(system, self.pair.system_word_at(self.word)),
            missing=[argument.item for argument in gold],
            extra=[argument.item for argument in system],
        )

    def _describe(self, gold: list[Argument], system: list[Argument]) -> tuple[ErrorClass, str]:
        """Return the class and the explanation for one group of wrong arguments."""
        if not gold:
            labels = listing([argument.span.label for argument in system])
            truth = f"{self._quote(system[0])} is no argument of {self.name}."
            return ErrorClass.EXTRA, f"{truth} The system made it {labels}."
        truth = listing([f"{self._quote(each)} is {each.span.label}" for each in gold])
        truth += f" of {self.name}."
        if not system:
            return ErrorClass.MISSING, f"{truth} The system left it out."
        label_on = {argument.pieces: argument.span.label for argument in system}
        if label_on.keys() == {argument.pieces for argument in gold}:
            labels = listing([label_on[argument.pieces] for argument in gold])
            pronoun = "them" if len(gold) > 1 else "it"
            return ErrorClass.LABEL, f"{truth} The system labelled {pronoun} {labels}."
        overlaps = [(one, other) for one, other in product(gold, system) if one.overlaps(other)]
        if not overlaps:
            text = f"{truth} The system gave the role to {self._quote(system[0])}."
            if self._in_same_phrase(gold[0], system[0]):
                return ErrorClass.BOUNDARY, text
            return ErrorClass.MOVED_CORE_ARGUMENT, text
        given = listing([f"{self._quote(each)} as {each.span.label}" for each in system])
        if len(gold) == 1 and len(system) > 1 and cover(system, gold[0]):
            return ErrorClass.MERGE, f"{truth} The system cut it into {given}."
        if len(system) == 1 and len(gold) > 1 and cover(gold, system[0]):
            label = system[0].span.label
            return ErrorClass.SPLIT, f"{truth} The system ran them together as {label}."
        text = f"{truth} The system has {given}."
        if any(one.role == other.role for one, other in overlaps):
            return ErrorClass.BOUNDARY, text
        return ErrorClass.OTHER, text

    def _quote(self, argument: Argument) -> str:
        words = self.pair.gold.words
        pieces = [mention(words, start, end) for start, end in argument.pieces[:PIECES_QUOTED]]
        return f'"{" … ".join(pieces)}"'


def site_of(arguments: list[Argument], predicate: int) -> Site:
    """Return what one side says of the first of some arguments."""
    if not arguments:
        return Site(None, NOWHERE, predicate)
    first = arguments[0].item
    return Site(first.label, first.start, predicate, "V")


def cover(parts: list[Argument], whole: Argument) -> bool:
    """Return whether some arguments cover another, leaving at most one word between any two."""
    joined = Span.of("", sorted(piece for part in parts for piece in part.pieces), None)
    if (joined.start, joined.end) != (whole.span.start, whole.span.end):
        return False
    return all(end - start <= 1 or (start, end) in whole.span.gaps for start, end in joined.gaps)
