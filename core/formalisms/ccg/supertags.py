"""Explains wrong CCG supertags."""

from dataclasses import fields
from functools import lru_cache

from misparse.core.align.pairs import Pair
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.classifier import Change, Difference, Reading, classify
from misparse.core.errors.error import Error
from misparse.core.formalisms.tags.explainer import TagExplainer
from misparse.core.model.categories import Category, category, featureless
from misparse.core.schemes import Roles, Scheme


class SupertagExplainer(TagExplainer):
    """Explains the output of a supertagger."""

    def refine(self, pair: Pair, error: Error, gold: str, system: str) -> None:
        error.class_ = class_of_supertags(gold, system, pair.gold.words[error.start], self.scheme)


@lru_cache(maxsize=4096)
def roles_of_category(supertag: str, scheme_roles: Roles) -> frozenset[str]:
    """Return the roles that a scheme gives a category, whatever its features."""
    bare = featureless(supertag)
    roles = {role.name for role in fields(scheme_roles) if bare in getattr(scheme_roles, role.name)}
    if "genitive" in roles:  # the category is that of "'s", and not that of the possessor
        roles.add("case")
    return frozenset(roles)


def roles_of_word(supertag: str, word: str, scheme: Scheme) -> frozenset[str]:
    """Return a word's roles. Punctuation and conjunctions are known by their forms."""
    if not any(map(str.isalnum, word)) and word != "&" and supertag != "conj":
        return frozenset(["punctuation"])
    if word.lower() in scheme.roles.conjunction:
        return frozenset(["conjunction"])
    return roles_of_category(supertag, scheme.roles)


def without_pps(whole: Category) -> list[str]:
    """Return a category's result and arguments, but for prepositional phrases and particles."""
    result, *functors = whole.spine()
    arguments = [featureless(functor.argument.text) for functor in functors if functor.argument]
    return [featureless(result.text), *(each for each in arguments if each not in ("PP", "PR"))]


def class_of_supertags(gold: str, system: str, word: str, scheme: Scheme) -> ErrorClass:
    """Return the class of the mistake of taking one category for another."""
    gold_roles, system_roles = (
        roles_of_word(gold, word, scheme),
        roles_of_word(system, word, scheme),
    )
    either, both = gold_roles | system_roles, gold_roles & system_roles
    gold_category, system_category = category(gold), category(system)
    if "punctuation" in both:
        return ErrorClass.PUNCTUATION
    if featureless(gold) == featureless(system):
        return ErrorClass.FEATURE
    if "conjunction" in either:
        return ErrorClass.COORDINATION

    gold_is_adjunct = gold_category.modified_slot() > 0
    system_is_adjunct = system_category.modified_slot() > 0
    same_kind_of_phrase = "pp" in both or (
        not either.isdisjoint(("pp", "modifier", "clause"))
        and gold_category.argument == system_category.argument
    )
    if gold_is_adjunct != system_is_adjunct and same_kind_of_phrase:
        return ErrorClass.ARGUMENT_ADJUNCT
    if without_pps(gold_category) == without_pps(system_category):
        return ErrorClass.ARGUMENT_ADJUNCT
    if "relative" in either:
        return ErrorClass.RELATIVE_CLAUSE
    if gold_is_adjunct and system_is_adjunct:
        # An adjunct's category says what it modifies, so another category means another head.
        reading = Reading(both, inside_np="premodifier" in both)
        class_ = classify(Difference(Change.MOVED, reading, reading))
        if class_ != ErrorClass.OTHER:
            return class_
    nominal = {"premodifier", "np"}
    if gold_roles & nominal and system_roles & nominal and "premodifier" in either:
        return ErrorClass.NP_INTERNAL
    return ErrorClass.SUPERTAG
