"""Names and explains the errors in grammatical relations and in Stanford's dependencies."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator

from misparse.core.align.pairs import Pair
from misparse.core.explain.causes import Causes
from misparse.core.explain.error import Error
from misparse.core.explain.graph import roles_of_relations
from misparse.core.explain.items import ItemExplainer
from misparse.core.explain.links import Describer, Link, group
from misparse.core.model import Arc, Item, Sentence
from misparse.core.schemes import Scheme
from misparse.core.score.matching import Matching


class RelationExplainer(ItemExplainer):
    def __init__(self, convention: Matching, scheme: Scheme) -> None:
        super().__init__(convention, scheme)
        self.roles_of = roles_of_relations(scheme)

    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        if not missing and not extra:
            return []
        links = [*self._links(pair.gold, True), *self._links(pair.system, False)]
        unclaimed = {True: Counter(missing), False: Counter(extra)}
        wrong = []
        for link in links:
            if unclaimed[link.in_gold][link.arc]:
                unclaimed[link.in_gold][link.arc] -= 1
                wrong.append(link)
        causes: Causes[Hashable] = Causes(wrong)
        group(wrong, causes)
        describer, errors = Describer(pair, links, self.scheme), []
        for cause in causes.groups():
            members = [link for link in cause if isinstance(link, Link)]
            error = describer.error(*describer.principal(members))
            error.missing = [link.arc for link in members if link.in_gold]
            error.extra = [link.arc for link in members if not link.in_gold]
            errors.append(error)
        return errors

    def _links(self, sentence: Sentence, in_gold: bool) -> Iterator[Link]:
        arcs = sentence.all_arcs()
        below: dict[int, list[Arc]] = {}
        for arc in arcs:
            below.setdefault(arc.head, []).append(arc)
        nouns = {arc.dependent for arc in arcs if "np" in self.roles_of(arc.label)}
        nouns |= {arc.dependent for arc in arcs if arc.head in nouns and arc.dependent < arc.head}
        for serial, arc in enumerate(arcs):
            label = ":".join([arc.label, *(slot for slot in arc.slots if slot.isalpha())])
            roles = self._roles(arc, below.get(arc.dependent, []))
            if "core" in roles and sum(each.label == arc.label for each in below[arc.head]) > 1:
                roles |= {"shared"}  # as conjuncts share the role of their coordination
            if "modifier" in roles and arc.head in nouns and arc.dependent < arc.head:
                roles |= {"premodifier"}
            yield Link(in_gold, arc.dependent, arc.head, label, roles, arc, serial)

    def _roles(self, arc: Arc, inner: list[Arc]) -> frozenset[str]:
        """A label's own roles, and those that its slots and its dependent's dependents give it."""
        named = self.scheme.roles
        base, *marks = re.split("[_:]", arc.label, maxsplit=1) + list(arc.slots[:1])
        own = self.roles_of(arc.label) or self.roles_of(base.replace("prepc", "prep"))
        inside = frozenset().union(*(self.roles_of(each.label) for each in inner))
        roles = set(own)
        if "maybe_relative" in own:  # its noun fills a gap in it, or a relative pronoun opens it
            has_gap = any(each.dependent == arc.head for each in inner)
            if has_gap or not named.relative_marker.isdisjoint(marks):
                roles.add("relative")
        governs_noun = "modifier" in own and "clause" not in own and {"np", "core"} <= inside
        if governs_noun or ("np" in own and "core" not in own and "case" in inside):
            roles.add("pp")
        if not (named.genitive | self.scheme.genitive_words).isdisjoint(marks):
            roles.add("genitive")
        if "core" not in own and not roles.isdisjoint(("modifier", "pp", "clause", "np")):
            roles.add("adjunct")
        return frozenset(roles)
