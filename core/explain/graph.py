"""A dependency tree seen through a scheme: which word is a PP, a relative clause, a genitive."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cache, cached_property
from itertools import islice

from misparse.core.model import Sentence
from misparse.core.schemes import Scheme

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "X"})


def roles_of_relations(scheme: Scheme) -> Callable[[str], frozenset[str]]:
    """A function from a relation to its roles: its own, or else those of its universal part."""
    table = {role.name: getattr(scheme.roles, role.name) for role in fields(scheme.roles)}
    del table["telltale"]

    @cache
    def roles(relation: str) -> frozenset[str]:
        for name in (relation, relation.split(":")[0].lower()):
            if found := frozenset(role for role, labels in table.items() if name in labels):
                return found
        return frozenset()

    return roles


def ancestors(heads: Sequence[int], word: int) -> Iterator[int]:
    """From a word's head upwards. Stops after as many steps as there are words, for cycles."""
    for _ in heads:
        if (word := heads[word]) < 0:
            return
        yield word


class Graph:
    def __init__(
        self, sentence: Sentence, scheme: Scheme, roles_of: Callable[[str], frozenset[str]]
    ) -> None:
        self.sentence = sentence
        self.scheme = scheme
        self.heads = sentence.heads
        self.roles = list(map(roles_of, sentence.relations))

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head >= 0:
                children[head].append(word)
        return children

    def children_with(self, role: str, word: int) -> list[int]:
        return [child for child in self.children[word] if role in self.roles[child]]

    def dominates(self, high: int, low: int) -> bool:
        return low >= 0 and high in ancestors(self.heads, low)

    def below(self, tops: Sequence[int]) -> list[int]:
        """Some words and all that they dominate."""
        words = list(tops)
        for word in islice(words, len(self.heads)):  # grows as it is read; the limit is for cycles
            words += self.children[word]
        return words

    def phrase(self, word: int, without: Sequence[str] = ()) -> tuple[int, int]:
        """The words below a word, less outer punctuation and its dependents in some roles."""
        skipped = {"punctuation", *without}
        kept = self.below([c for c in self.children[word] if skipped.isdisjoint(self.roles[c])])
        words = [word] + [w for w in kept if "punctuation" not in self.roles[w]]
        return min(words), max(words) + 1

    def upos(self, word: int) -> str:
        return self.scheme.universal_tag(self.sentence, word) if word >= 0 else ""

    def is_nominal(self, word: int) -> bool:
        return self.upos(word) in NOMINAL

    def has(self, word: int, feature: str) -> bool:
        """Whether a word has a feature such as `PronType=Rel`, or else that XPOS."""
        name, _, value = feature.partition("=")
        if not value:
            return self.sentence.layer("xpos")[word] == feature
        pairs = (pair.partition("=") for pair in self.sentence.layer("feats")[word].split("|"))
        return any(key == name and value in values.split(",") for key, _, values in pairs)

    def is_pp(self, word: int) -> bool:
        roles = self.roles[word]
        return "pp" in roles or ("np" in roles and bool(self.children_with("case", word)))

    def is_relative(self, word: int) -> bool:
        """Plain `acl` is one unless a complementizer opens it, or it is an infinitive."""
        if "maybe_relative" not in self.roles[word]:
            return "relative" in self.roles[word]
        inner = self.children[word]
        near = inner + [w for c in inner if "np" in self.roles[c] for w in self.children[c]]
        markers = self.scheme.roles.relative_marker
        pronouns = {w for w in near if any(self.has(w, marker) for marker in markers)}
        if not pronouns.issuperset(self.children_with("complementizer", word)):
            return False
        return bool(pronouns) or not self.has(word, "VerbForm=Inf")

    def genitive_head(self, word: int) -> int | None:
        """The noun of which a word is the genitive, if it is one."""
        head, roles = self.heads[word], self.roles[word]
        if head < 0 or roles.isdisjoint(("np", "genitive")):
            return None
        if "pp" in self.roles[head]:  # the preposition stands between the two nouns
            return self.heads[head] if self._marks_genitive(head) else None
        if cases := self.children_with("case", word):
            marked = any(map(self._marks_genitive, cases))
        else:
            determiners = self.children_with("function_word", word)
            marked = any(self.has(w, "Case=Gen") for w in [word, *determiners])
        return head if marked or "genitive" in roles else None

    def _marks_genitive(self, word: int) -> bool:
        forms = {self.sentence.words[word].lower(), self.sentence.layer("lemma")[word]}
        # On a preposition, Case=Gen only says what it governs.
        particle = self.upos(word) == "PART" and self.has(word, "Case=Gen")
        return particle or not forms.isdisjoint(self.scheme.genitive_words)

    def is_genitive_of(self, low: int, high: int) -> bool:
        """Whether a chain of one or more genitives leads from one noun up to another."""
        word: int | None = low
        for _ in self.heads:
            if word is None or word < 0:
                break
            if (word := self.genitive_head(word)) == high:
                return self.upos(high) not in ("VERB", "AUX", "ADJ", "ADV")
        return False
