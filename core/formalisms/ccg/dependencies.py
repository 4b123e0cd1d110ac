"""Groups wrong CCG dependencies under the supertags and attachments that they follow from."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import ItemExplainer
from misparse.core.errors.causes import Causes
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.classifier import Kind
from misparse.core.errors.error import Error, tag_error
from misparse.core.formalisms.ccg.supertags import (
    class_of_supertags,
    roles_of_category,
    roles_of_word,
)
from misparse.core.formalisms.graph.describer import Describer, main_links
from misparse.core.formalisms.graph.links import Link, join_links
from misparse.core.model.categories import category
from misparse.core.model.items import Arc, Item
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import GraphSentence
from misparse.core.schemes import Scheme

# The classes for which the attachment says more than the categories do.
ATTACHMENT_CLASSES = frozenset(
    {
        ErrorClass.PP_ATTACHMENT,
        ErrorClass.RELATIVE_CLAUSE,
        ErrorClass.RELATIVE_CLAUSE_GENITIVE,
        ErrorClass.COORDINATION,
        ErrorClass.MODIFIER_ATTACHMENT,
        ErrorClass.CLAUSE_ATTACHMENT,
        ErrorClass.PUNCTUATION,
    }
)


class DependencyExplainer(ItemExplainer[GraphSentence]):
    """Explains wrong CCG dependencies."""

    def errors(
        self, pair: Pair[GraphSentence], missing: list[Item], extra: list[Item]
    ) -> list[Error]:
        if not missing and not extra:
            return []
        finder = CauseFinder(pair, pair.gold.arcs, pair.system.arcs, self.scheme)
        missing_arcs, extra_arcs = set(missing), set(extra)
        wrong = [link for link in finder.gold_links if link.arc in missing_arcs]
        wrong += [link for link in finder.system_links if link.arc in extra_arcs]
        predicates = {link.arc.head for link in wrong}
        causes = finder.causes(wrong, sorted(predicates & finder.mistagged.keys()))
        for cause in causes:
            cause.error.missing = [link.arc for link in cause.links if link.in_gold]
            cause.error.extra = [link.arc for link in cause.links if not link.in_gold]
        return [cause.error for cause in causes]


class Cause(NamedTuple):
    """An error that owns no items yet, with the wrong links that it accounts for."""

    error: Error
    links: list[Link]
    words: list[int]  # those that the mistake is about, in order


class CauseFinder:
    """Finds the causes of one sentence's wrong dependencies."""

    def __init__(
        self, pair: Pair, gold: Sequence[Arc], system: Sequence[Arc], scheme: Scheme
    ) -> None:
        self.pair = pair
        self.scheme = scheme
        self.gold_links = list(self._links(gold, in_gold=True))
        self.system_links = list(self._links(system, in_gold=False))
        self.links = self.gold_links + self.system_links
        self.describer = Describer(pair, self.links, scheme)
        self.mistagged: dict[int, int] = {}  # the system's word for each gold word with a wrong tag
        gold_tags, system_tags = pair.gold.layer("xpos"), pair.system.layer("xpos")
        for word, system_word in enumerate(pair.to_system()):
            if system_word >= 0:
                gold_tag, system_tag = gold_tags[word], system_tags[system_word]
                if gold_tag != system_tag and "_" not in (gold_tag, system_tag):
                    self.mistagged[word] = system_word

    def _links(self, arcs: Sequence[Arc], in_gold: bool) -> Iterator[Link]:
        """Yield a link for each dependency of one side.

        In CCG an adjunct is the predicate of the word that it modifies, so its arc is turned round.
        """
        sentence = self.pair.gold if in_gold else self.pair.system
        fillers = Counter((arc.head, arc.slots) for arc in arcs)
        for serial, arc in enumerate(arcs):
            predicate, argument, slot = arc.head, arc.dependent, slot_of(arc)
            roles: set[str]
            if arc.label == "conj":
                dependent, head, label = predicate, argument, "a conjunct"
                roles = {Kind.CONJUNCT}
            elif slot == category(arc.label).modified_slot():
                dependent, head, label = predicate, argument, "an adjunct"
                roles = {Kind.ADJUNCT}
                roles |= roles_of_word(arc.label, sentence.words[predicate], self.scheme)
                if Kind.FUNCTION_WORD in roles:  # only a determiner both is one and modifies
                    roles.add(Kind.PREMODIFIER)
            else:
                dependent, head, label = argument, predicate, f"argument {slot}"
                roles = self._argument_roles(arc, sentence)
            if fillers[predicate, arc.slots] > 1:
                roles.add(Kind.SHARED)
            if not in_gold:
                dependent, head = self.pair.gold_word_at(dependent), self.pair.gold_word_at(head)
            yield Link(in_gold, dependent, head, label, frozenset(roles), arc, serial)

    def _argument_roles(self, arc: Arc, sentence: Sentence) -> set[str]:
        """Return the roles of an argument, from the category that its slot asks for."""
        predicate, slot = category(arc.label), slot_of(arc)
        roles: set[str] = {Kind.ARGUMENT}
        if wanted := predicate.takes(slot):
            if wanted.text == "PP":
                roles.add(Kind.PP)
            else:
                kind = wanted.text if "S" in wanted.text else "NP"
                roles |= roles_of_category(kind, self.scheme.roles)
        if slot == 1 and predicate.spine()[0].text in self.scheme.roles.maybe_relative:
            roles.add("participle")
        supertag, word = sentence.layer("xpos")[arc.dependent], sentence.words[arc.dependent]
        if Kind.CONJUNCTION in roles_of_word(supertag, word, self.scheme):
            roles.add(Kind.CONJUNCTION)
        return roles

    def causes(self, wrong: Sequence[Link], mistagged: Sequence[int]) -> list[Cause]:
        """Group some wrong links, together with the gold words whose supertags are wrong."""
        causes: Causes[Hashable] = Causes([*wrong, *mistagged])
        join_links(wrong, causes)
        links_by_ends = {(link.in_gold, link.ends): link for link in self.links}
        for link in wrong:
            predicate = link.arc.head if link.in_gold else self.pair.gold_word_at(link.arc.head)
            argument = link.dependent if predicate == link.head else link.head
            if predicate in causes:
                causes.join(link, predicate)
            if argument in causes:
                # A word's category follows from the one that takes it, if that asks for another.
                if counterpart := links_by_ends.get((not link.in_gold, link.ends)):
                    follows = demand_of(counterpart) != demand_of(link)
                else:
                    follows = Kind.ARGUMENT in link.roles
                if follows:
                    causes.join(link, argument)
        return [self._cause(group) for group in causes.groups()]

    def _cause(self, group: list[Hashable]) -> Cause:
        links = [link for link in group if isinstance(link, Link)]
        mistagged = sorted(word for word in group if isinstance(word, int))
        tag_errors = [self._tag_error(word) for word in mistagged]
        gold, system = main_links(links)
        error = self.describer.error(gold, system) if links else tag_errors[0]
        words = set(mistagged)
        is_reattached = False
        if gold and system and gold.ends != system.ends:
            words.update(gold.ends, system.ends)
            is_reattached = gold.dependent == system.dependent
        if not words:
            words = {word for link in links for word in link.ends}
        if tag_errors:
            error = self._with_supertags(error, tag_errors, is_reattached)
        return Cause(error, links, sorted(words))

    def _tag_error(self, word: int) -> Error:
        error = tag_error(self.pair, word, self.mistagged[word], "xpos")
        gold, system = str(error.gold.label), str(error.system.label)
        error.class_ = class_of_supertags(gold, system, self.pair.gold.words[word], self.scheme)
        return error

    def _with_supertags(self, error: Error, tag_errors: list[Error], is_reattached: bool) -> Error:
        """Return one error for some wrong links and the wrong supertags behind them."""
        on_dependent = [each for each in tag_errors if each.start == error.gold.word]
        if is_reattached and on_dependent:
            main = on_dependent[0]
        else:
            main = min(tag_errors, key=self._precedence)
        if is_reattached and error.class_ in ATTACHMENT_CLASSES:
            error.explanation += f" {main.explanation}"
        else:
            if error.class_ == ErrorClass.ARGUMENT_ADJUNCT and main.class_ == ErrorClass.SUPERTAG:
                main.class_ = ErrorClass.ARGUMENT_ADJUNCT
            error = main
        error.supertags = [each.tags for each in tag_errors if each.tags]
        error.tags = None
        return error

    def _precedence(self, error: Error) -> tuple[bool, ...]:
        """Return a sort key that prefers a named construction, and a preposition to its verb."""
        return (
            error.class_ in (ErrorClass.PUNCTUATION, ErrorClass.FEATURE),
            error.class_ == ErrorClass.SUPERTAG,
            Kind.PP not in roles_of_category(str(error.gold.label), self.scheme.roles),
        )


def slot_of(arc: Arc) -> int:
    """Return the number of the predicate's slot that a dependency fills."""
    return int(arc.slots[0])


def demand_of(link: Link) -> tuple[bool, str]:
    """Return whether a link's head is the predicate, and the category that the slot asks for."""
    wanted = category(link.arc.label).takes(slot_of(link.arc))
    return Kind.ARGUMENT in link.roles, wanted.text if wanted else ""
