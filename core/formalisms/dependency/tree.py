"""A dependency tree seen through a scheme: which word is a PP, a relative clause, a genitive."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cache, cached_property

from misparse.core.errors.classifier import NOMINAL_UPOS, VERBAL_UPOS, Kind
from misparse.core.errors.genitives import NounAttachment, form_genitive
from misparse.core.model.shapes import DependencySentence
from misparse.core.schemes import Scheme

type RolesOf = Callable[[str], frozenset[str]]

ADJUNCT_ROLES = frozenset({"modifier", "pp", "clause", "np"})
NOT_ADJUNCT_ROLES = frozenset({"core", "peripheral"})  # whatever other roles the relation has
NOT_NOUNS = frozenset({"VERB", "AUX", "ADJ", "ADV"})


def roles_of_relations(scheme: Scheme) -> RolesOf:
    """Return a function from a relation to its roles: its own, or else its universal part's."""
    table = {role.name: getattr(scheme.roles, role.name) for role in fields(scheme.roles)}
    del table["telltale"]

    @cache
    def roles_of(relation: str) -> frozenset[str]:
        for name in (relation, relation.split(":")[0].lower()):
            roles = {role for role, labels in table.items() if name in labels}
            if roles.isdisjoint(NOT_ADJUNCT_ROLES) and not roles.isdisjoint(ADJUNCT_ROLES):
                roles.add(Kind.ADJUNCT)
            if roles:
                return frozenset(roles)
        return frozenset()

    return roles_of


def ancestors(heads: Sequence[int], word: int) -> list[int]:
    """Return a word's head, that word's head, and so on."""
    found = []
    for _ in heads:  # a limit, since a system's heads may form a cycle
        word = heads[word]
        if word < 0:
            break
        found.append(word)
    return found


class DependencyTree:
    """Answers a linguist's questions about the words of one dependency tree."""

    def __init__(self, sentence: DependencySentence, scheme: Scheme, roles_of: RolesOf) -> None:
        self.sentence = sentence
        self.scheme = scheme
        self.heads = sentence.heads
        self.roles = list(map(roles_of, sentence.relations))

    @cached_property
    def children(self) -> list[list[int]]:
        """The dependents of each word."""
        children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head >= 0:
                children[head].append(word)
        return children

    def children_with(self, role: str, word: int) -> list[int]:
        """Return a word's dependents that have a role."""
        return [child for child in self.children[word] if role in self.roles[child]]

    def dominates(self, high: int, low: int) -> bool:
        """Return whether one word is an ancestor of another."""
        return low >= 0 and high in ancestors(self.heads, low)

    def path_up(self, low: int, high: int) -> list[int]:
        """Return a word and its ancestors below another word, or all if that is none of them."""
        path = [low]
        for ancestor in ancestors(self.heads, low):
            if ancestor == high:
                break
            path.append(ancestor)
        return path

    def subtrees(self, tops: Sequence[int]) -> set[int]:
        """Return some words and all that they dominate."""
        found = set(tops)
        waiting = list(tops)
        while waiting:
            for child in self.children[waiting.pop()]:
                if child not in found:
                    found.add(child)
                    waiting.append(child)
        return found

    def phrase(self, word: int, without: Sequence[str] = ()) -> tuple[int, int]:
        """Return where a word's phrase starts and ends.

        Punctuation at its edges is left out, as are the word's dependents in the roles `without`.
        """
        skipped = {"punctuation", *without}
        kept = [child for child in self.children[word] if skipped.isdisjoint(self.roles[child])]
        words = [each for each in self.subtrees(kept) if "punctuation" not in self.roles[each]]
        words.append(word)
        return min(words), max(words) + 1

    def upos(self, word: int) -> str:
        """Return a word's universal part of speech, or nothing for the root."""
        if word < 0:
            return ""
        tag = self.scheme.universal_tag(self.sentence, word)
        return self._guess_upos(word) if tag == "_" else tag

    def _guess_upos(self, word: int) -> str:
        """Tell an untagged word's part of speech from its relation and its dependents."""
        roles = self.roles[word]
        if "case" in roles or "pp" in roles:
            return "ADP"
        if not roles.isdisjoint(("np", "name", "apposition", "genitive")):
            return "NOUN"
        if self.children_with("premodifier", word):
            return "NOUN"
        if "conjunct" in roles:
            for above in ancestors(self.heads, word):
                if "conjunct" not in self.roles[above]:
                    return self.upos(above)
        if "modifier" in roles:
            return "ADJ" if "premodifier" in roles else "ADV"
        if "clause" in roles or "relative" in roles or self.children_with("unique", word):
            return "VERB"
        return "X" if self.heads[word] < 0 else ""

    def is_nominal(self, word: int) -> bool:
        """Return whether a word can head a noun phrase."""
        return self.upos(word) in NOMINAL_UPOS

    def is_predicate(self, word: int) -> bool:
        """Return whether a word heads a clause: it is a verb, or has a subject or a copula."""
        if self.upos(word) in VERBAL_UPOS:
            return True
        return bool(self.children_with("subject", word) or self.children_with("copula", word))

    def has(self, word: int, feature: str) -> bool:
        """Return whether a word has a feature such as `PronType=Rel`, or an XPOS such as `WP`."""
        name, _, value = feature.partition("=")
        if not value:
            return self.sentence.layer("xpos")[word] == feature
        for entry in self.sentence.layer("feats")[word].split("|"):
            key, _, values = entry.partition("=")
            if key == name and value in values.split(","):
                return True
        return False

    def is_pp(self, word: int) -> bool:
        """Return whether a word heads a PP, as its preposition or as its noun."""
        roles = self.roles[word]
        return "pp" in roles or ("np" in roles and bool(self.children_with("case", word)))

    def is_relative(self, word: int) -> bool:
        """Return whether a word heads a full or reduced relative clause.

        A plain `acl` does, unless a complementizer opens it or it is an infinitive.
        """
        if "maybe_relative" not in self.roles[word]:
            return "relative" in self.roles[word]
        candidates = list(self.children[word])
        for noun in self.children_with("np", word):  # as in "whose boat"
            candidates += self.children[noun]
        markers = self.scheme.roles.relative_marker
        pronouns = {each for each in candidates if any(self.has(each, m) for m in markers)}
        if not pronouns.issuperset(self.children_with("complementizer", word)):
            return False
        return bool(pronouns) or not self.has(word, "VerbForm=Inf")

    def would_be_inside_np(self, word: int, roles: frozenset[str], head: int) -> bool:
        """Return whether a word, in some roles under some head, is a premodifier or in a name."""
        if "name" in roles:
            return self.upos(head) != "VERB" or self.is_nominal(word)
        if word > head:
            return False
        is_bare_noun = "np" in roles and "unique" not in roles and not self.is_pp(word)
        return ("premodifier" in roles or is_bare_noun) and self.is_nominal(head)

    def are_coordinated(self, one: int, other: int) -> bool:
        """Return whether one of two words is a conjunct of the other."""
        if one < 0 or other < 0:
            return False
        if self.heads[one] == other:
            return "conjunct" in self.roles[one]
        return self.heads[other] == one and "conjunct" in self.roles[other]

    def form_genitive(self, one: int, other: int) -> bool:
        """Return whether either of two nouns is a genitive of the other."""
        return form_genitive(one, other, self._noun_attachments, self.scheme.genitive_words)

    def _noun_attachments(self, word: int) -> Iterator[NounAttachment]:
        """Yield how a word is attached, if it is a noun."""
        if word < 0 or self.heads[word] < 0:
            return
        head = self.heads[word]
        if "conjunct" in self.roles[word] and self.is_nominal(head):
            yield NounAttachment(head, is_conjunct=True)
        if self.roles[word].isdisjoint(("np", "genitive")):
            return
        if "pp" in self.roles[head]:  # the preposition stands between the two nouns
            markers, head = [head], self.heads[head]
        else:
            markers = self.children_with("case", word)
        words, lemmas = self.sentence.words, self.sentence.layer("lemma")
        has_particle = any(self.upos(m) == "PART" and self.has(m, "Case=Gen") for m in markers)
        inflected = [word, *self.children_with("function_word", word)]
        yield NounAttachment(
            head,
            adpositions=[words[m] for m in markers] + [lemmas[m] for m in markers],
            is_possessor=has_particle or "genitive" in self.roles[word],
            has_genitive_case=any(self.has(each, "Case=Gen") for each in inflected),
            head_is_noun=self.upos(head) not in NOT_NOUNS,
        )
