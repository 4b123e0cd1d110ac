"""Names and explains CCG's errors: wrong supertags, and the dependencies that follow from them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.categories import Category, category, featureless
from misparse.core.explain import links
from misparse.core.explain.causes import Causes
from misparse.core.explain.error import Error, tag_error
from misparse.core.explain.items import ItemExplainer
from misparse.core.explain.links import Describer, Link
from misparse.core.explain.tags import TagExplainer
from misparse.core.model import Arc, Item
from misparse.core.schemes import Roles, Scheme


@lru_cache(maxsize=4096)
def named_roles(bare: str, named: Roles) -> frozenset[str]:
    roles = {role.name for role in fields(named) if bare in getattr(named, role.name)}
    return frozenset(roles | {"case"} if "genitive" in roles else roles)


def roles_of(supertag: str, word: str, scheme: Scheme) -> frozenset[str]:
    if not any(map(str.isalnum, word)) and word != "&" and supertag != "conj":
        return frozenset(["punctuation"])
    if word.lower() in scheme.roles.conjunction:
        return frozenset(["conjunction"])
    return named_roles(featureless(supertag), scheme.roles)


def without_pps(whole: Category) -> list[str]:
    """A category's result and arguments, but for prepositional phrases and particles."""
    result, *parts = whole.spine()
    arguments = (featureless(part.argument.text) for part in parts if part.argument)
    return [featureless(result.text), *(a for a in arguments if a not in ("PP", "PR"))]


def class_of(gold: str, system: str, word: str, scheme: Scheme) -> str:
    """What kind of mistake it is to take one category for another."""
    roles = [roles_of(supertag, word, scheme) for supertag in (gold, system)]
    either, both = roles[0] | roles[1], roles[0] & roles[1]
    parsed = [category(supertag) for supertag in (gold, system)]
    if "punctuation" in both:
        return "punctuation"
    if featureless(gold) == featureless(system):
        return "feature"
    if "conjunction" in either:
        return "coordination"
    is_adjunct = [bool(each.modified_slot()) for each in parsed]
    same_kind = "pp" in both or (
        any("pp" in side or "modifier" in side or "clause" in side for side in roles)
        and parsed[0].argument == parsed[1].argument
    )
    if (sum(is_adjunct) == 1 and same_kind) or without_pps(parsed[0]) == without_pps(parsed[1]):
        return "argument-adjunct"
    if "relative" in either:
        return "relative-clause"
    if all(is_adjunct) and (role := next((r for r in links.BY_ROLE if r in both), None)):
        return links.BY_ROLE[role]
    inside_np = all(not side.isdisjoint(("premodifier", "np")) for side in roles)
    return "np-internal" if inside_np and "premodifier" in either else "supertag"


class SupertagExplainer(TagExplainer):
    def describe(self, pair: Pair, error: Error, gold: str, system: str) -> None:
        error.class_ = class_of(gold, system, pair.gold.words[error.start], self.scheme)


class Cause(NamedTuple):
    error: Error
    links: list[Link]
    words: list[int]  # those that it turns on, in order


class Diagnosis:
    """Groups one sentence's wrong dependencies under the supertags and decisions behind them."""

    def __init__(
        self, pair: Pair, gold: Sequence[Arc], system: Sequence[Arc], scheme: Scheme
    ) -> None:
        self.pair, self.scheme = pair, scheme
        self.links = [*self._links(gold, True), *self._links(system, False)]
        self.describer = Describer(pair, self.links, scheme)
        ours, theirs = pair.gold.layer("xpos"), pair.system.layer("xpos")
        self.mistagged = {
            g: s
            for g, s in enumerate(pair.to_system())
            if s >= 0 and ours[g] != theirs[s] and "_" not in (ours[g], theirs[s])
        }

    def _links(self, arcs: Sequence[Arc], in_gold: bool) -> Iterator[Link]:
        """An adjunct is the predicate of what it modifies, but depends on it."""
        side = self.pair.gold if in_gold else self.pair.system
        supertags, named = side.layer("xpos"), self.scheme.roles
        fillers = Counter((arc.head, arc.slots) for arc in arcs)
        for serial, arc in enumerate(arcs):
            whole, slot = category(arc.label), int(arc.slots[0])
            if arc.label == "conj":
                ends, label, roles = arc[2:0:-1], "a conjunct", frozenset(["conjunct"])
            elif slot == whole.modified_slot():
                ends, label = arc[2:0:-1], "an adjunct"
                roles = roles_of(arc.label, side.words[arc.head], self.scheme) | {"adjunct"}
            else:
                ends, label = arc[1:3], f"argument {slot}"
                wanted = whole.takes(slot)
                roles = frozenset(["core"])
                if wanted and wanted.text == "PP":
                    roles |= {"pp"}
                elif wanted:
                    kind = wanted.text if "S" in wanted.text else "NP"
                    roles |= roles_of(kind, "a", self.scheme)
                if slot == 1 and whole.spine()[0].text in named.maybe_relative:
                    roles |= {"reduced"}
                if "conjunction" in roles_of(supertags[ends[0]], side.words[ends[0]], self.scheme):
                    roles |= {"conjunction"}
            if fillers[arc.head, arc.slots] > 1:
                roles |= {"shared"}
            dependent, head = ends if in_gold else map(self.pair.gold_word_at, ends)
            yield Link(in_gold, dependent, head, label, roles, arc, serial)

    def _predicate(self, link: Link) -> int:
        return link.arc.head if link.in_gold else self.pair.gold_word_at(link.arc.head)

    def causes(self, wrong: Sequence[Link], mistagged: Sequence[int]) -> list[Cause]:
        causes: Causes[Hashable] = Causes([*wrong, *mistagged])
        filled = {(link.in_gold, *link[1:3]): argument_of(link) for link in self.links}
        kept = {link for link in wrong if (not link.in_gold, *link[1:3]) in filled}
        links.group(wrong, causes)
        for link in wrong:
            predicate = self._predicate(link)
            argument = link.dependent + link.head - predicate
            if predicate in causes.of:
                causes.join(link, predicate)
            # A word's category follows from the one that takes it, if that asks for another.
            asks_the_same = link in kept and filled[not link.in_gold, *link[1:3]] == argument_of(
                link
            )
            if (
                argument in causes.of
                and not asks_the_same
                and (link in kept or "core" in link.roles)
            ):
                causes.join(link, argument)
        return [self._cause(group) for group in causes.groups()]

    def _cause(self, group: list[Hashable]) -> Cause:
        members = [link for link in group if isinstance(link, Link)]
        words = sorted(word for word in group if isinstance(word, int))
        tags = [tag_error(self.pair, word, self.mistagged[word], "xpos") for word in words]
        for each in tags:
            word = self.pair.gold.words[each.start]
            each.class_ = class_of(str(each.gold.label), str(each.system.label), word, self.scheme)
        gold, system = self.describer.principal(members)
        error = self.describer.error(gold, system) if members else tags[0]
        moved = bool(gold and system and gold[1:3] != system[1:3])
        if tags:
            reattached = moved and gold and system and gold.dependent == system.dependent
            on_link = (each for each in tags if reattached and each.start == error.gold.word)
            main = next(on_link, None) or min(tags, key=self._precedence)
            if not (reattached and error.class_ in STRUCTURAL):
                is_shift = error.class_ == "argument-adjunct" and main.class_ == "supertag"
                main.class_ = "argument-adjunct" if is_shift else main.class_
                error = main
            else:
                error.explanation += f" {main.explanation}"
            error.supertags = [each.tags for each in tags if each.tags]
            error.tags = None
        turns_on = {word for link in (gold, system) if link and moved for word in link[1:3]}
        turns_on = turns_on | {*words} or {word for link in members for word in link[1:3]}
        return Cause(error, members, sorted(turns_on))

    def _precedence(self, error: Error) -> tuple[bool, ...]:
        """A named construction, and of a verb and its preposition the latter."""
        roles = roles_of(str(error.gold.label), "a", self.scheme)
        return (
            error.class_ in ("punctuation", "feature"),
            error.class_ == "supertag",
            "pp" not in roles,
        )


# The classes for which the attachment says more than the categories do.
STRUCTURAL = {
    "pp-attachment",
    "relative-clause",
    "relative-clause-genitive",
    "coordination",
    "modifier-attachment",
    "clause-attachment",
    "punctuation",
}


def argument_of(link: Link) -> tuple[bool, str]:
    """Which end of a link is the predicate, and what category that asks for."""
    wanted = category(link.arc.label).takes(int(link.arc.slots[0]))
    return "core" in link.roles, wanted.text if wanted else ""


class DependencyExplainer(ItemExplainer):
    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        if not missing and not extra:
            return []
        diagnosis = Diagnosis(pair, pair.gold.arcs, pair.system.arcs, self.scheme)
        owned = {True: set(missing), False: set(extra)}
        wrong = [link for link in diagnosis.links if link.arc in owned[link.in_gold]]
        predicates = {link.arc.head for link in wrong}
        causes = diagnosis.causes(wrong, sorted(predicates & diagnosis.mistagged.keys()))
        for error, members, _ in causes:
            error.missing = [link.arc for link in members if link.in_gold]
            error.extra = [link.arc for link in members if not link.in_gold]
        return [cause.error for cause in causes]
