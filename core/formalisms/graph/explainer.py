"""Finds the errors in grammatical relations, and in any other graph of labelled arcs."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import ItemExplainer
from misparse.core.errors.causes import Causes
from misparse.core.errors.classifier import Kind
from misparse.core.errors.error import Error
from misparse.core.formalisms.dependency.tree import roles_of_relations
from misparse.core.formalisms.graph.describer import Describer, main_links
from misparse.core.formalisms.graph.links import Link, join_links
from misparse.core.model.items import Arc, Item
from misparse.core.model.sentence import Sentence
from misparse.core.schemes import Scheme
from misparse.core.scoring.matching import Matching


class RelationExplainer(ItemExplainer):
    """Explains the wrong arcs of a graph."""

    def __init__(self, convention: Matching, scheme: Scheme) -> None:
        super().__init__(convention, scheme)
        self.roles_of = roles_of_relations(scheme)

    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        if not missing and not extra:
            return []
        gold_links = list(self._links(pair.gold, in_gold=True))
        system_links = list(self._links(pair.system, in_gold=False))
        wrong = links_for(missing, gold_links) + links_for(extra, system_links)
        causes: Causes[Hashable] = Causes(wrong)
        join_links(wrong, causes)
        describer = Describer(pair, gold_links + system_links, self.scheme)
        errors = []
        for group in causes.groups():
            links = [link for link in group if isinstance(link, Link)]
            error = describer.error(*main_links(links))
            error.missing = [link.arc for link in links if link.in_gold]
            error.extra = [link.arc for link in links if not link.in_gold]
            errors.append(error)
        return errors

    def _links(self, sentence: Sentence, in_gold: bool) -> Iterator[Link]:
        """Yield a link for each arc of one side."""
        arcs = sentence.all_arcs()
        below: dict[int, list[Arc]] = {}
        for arc in arcs:
            below.setdefault(arc.head, []).append(arc)
        fillers = Counter((arc.head, arc.label) for arc in arcs)
        # There are no tags, so a noun is known by its relation or by standing before another.
        nouns = {arc.dependent for arc in arcs if "np" in self.roles_of(arc.label)}
        nouns |= {arc.dependent for arc in arcs if arc.head in nouns and arc.dependent < arc.head}
        for serial, arc in enumerate(arcs):
            label = ":".join([arc.label, *(slot for slot in arc.slots if slot.isalpha())])
            roles = self._roles(arc, below.get(arc.dependent, []))
            if not roles.isdisjoint(("core", "unique")) and fillers[arc.head, arc.label] > 1:
                roles.add(Kind.SHARED)
            if "modifier" in roles and arc.head in nouns and arc.dependent < arc.head:
                roles.add(Kind.PREMODIFIER)
            yield Link(in_gold, arc.dependent, arc.head, label, frozenset(roles), arc, serial)

    def _roles(self, arc: Arc, arcs_below: list[Arc]) -> set[str]:
        """Return the roles of an arc's label, and those that its marks and dependents give it."""
        scheme_roles = self.scheme.roles
        # A mark is the "of" of `prep_of` or `nmod:of`, or a relation's subtype.
        base, *marks = re.split("[_:]", arc.label, maxsplit=1)
        marks += arc.slots[:1]
        own = self.roles_of(arc.label) or self.roles_of(base.replace("prepc", "prep"))
        roles_below = {role for each in arcs_below for role in self.roles_of(each.label)}
        roles = set(own)
        if "maybe_relative" in own:
            noun_fills_gap = any(each.dependent == arc.head for each in arcs_below)
            has_pronoun = not scheme_roles.relative_marker.isdisjoint(marks)
            # Where a scheme marks complementizers, a clause on a noun that has none is reduced.
            is_reduced = bool(scheme_roles.complementizer) and "complementizer" not in roles_below
            if noun_fills_gap or has_pronoun or is_reduced:
                roles.add(Kind.RELATIVE)
        is_preposition = "modifier" in own and "clause" not in own and {"np", "core"} <= roles_below
        has_preposition = "np" in own and "case" in roles_below
        if is_preposition or has_preposition:
            roles.add(Kind.PP)
        if any(m in scheme_roles.genitive or m in self.scheme.genitive_words for m in marks):
            roles.add(Kind.GENITIVE)
        return roles


def links_for(arcs: list[Item], links: list[Link]) -> list[Link]:
    """Return the links of some arcs. If an arc is given once, only one of its copies is taken."""
    wanted = Counter(arcs)
    found = []
    for link in links:
        if wanted[link.arc] > 0:
            wanted[link.arc] -= 1
            found.append(link)
    return found
