"""Puts an error in a dependency tree into words."""

from misparse.core.align.pairs import Pair
from misparse.core.errors import wording
from misparse.core.errors.classes import Direction, ErrorClass
from misparse.core.errors.classifier import CLASS_OF_LINK
from misparse.core.formalisms.dependency.causes import ArcDiff
from misparse.core.model.items import ROOT
from misparse.core.model.quoting import quote
from misparse.core.model.shapes import DependencySentence

MINOR_ROLES = frozenset({"function_word", "punctuation"})
# The classes whose explanation names the two heads, and need not say what the relation is.
PLAIN_CLASSES = wording.MODIFYING | {ErrorClass.PP_ATTACHMENT, ErrorClass.PUNCTUATION}


class Explanation:
    """Writes the explanation of one error. All words are given by gold's numbers."""

    def __init__(self, pair: Pair[DependencySentence], to_system: list[int], diff: ArcDiff) -> None:
        self.pair = pair
        self.to_system = to_system
        self.diff = diff
        self.gold = diff.gold
        self.names: dict[int, str] = {}

    def of_auxiliary(self, auxiliary: int, word: int) -> str:
        """Explain a word that is an auxiliary or a copula on one side only."""
        self._mention(auxiliary, word)
        text = f"{self._truth(auxiliary)}. The parser made it {self._system_role(auxiliary)}"
        if word != auxiliary:
            text += f", and {self.names[word]} {self._system_role(word)}"
        return f"{text}."

    def of_swapped_predicate(self, predicate: int, subject: int) -> str:
        """Explain a copula whose subject and predicate changed places."""
        self._mention(predicate, subject)
        truth = f"{self.names[subject]} is the subject, and {self.names[predicate]} the predicate"
        return f"{truth}. The parser has them the other way round."

    def of_mistagged_verb(self, verb: int, word: int) -> str:
        """Explain a verb's wrong tag, and then the wrong arc of `word`, which follows from it."""
        self._mention(verb, word)
        system_tag = self.gold.scheme.universal_tag(self.pair.system, self.to_system[verb])
        cause = wording.mistagged(self.names[verb], self.gold.upos(verb), system_tag)
        name = "it" if word == verb else self.names[word]
        return f"{cause}, and so made {name} {self._system_role(word)}, not {self._role(word)}."

    def of_inversion(self, class_: ErrorClass, word: int, promoted: int) -> str:
        """Explain a head whose place a word below it took."""
        dependent = promoted
        if class_ in CLASS_OF_LINK.values():  # the promoted word may lie deep in a conjunct
            dependent = self.gold.path_up(promoted, word)[-1]
        self._mention(word, promoted, dependent)
        name = self.names[word]
        truth = self._truth(dependent)
        if headed := self._what_is_headed(class_, word):
            truth = f"{name} heads {headed}, and {truth}"
        mistake = f"made {self.names[promoted]} the head, and {name} {self._system_role(word)}"
        return f"{truth}. The parser {mistake}."

    def _what_is_headed(self, class_: ErrorClass, word: int) -> str | None:
        """Name what a word heads in gold, where that is the point of an inversion."""
        if class_ == ErrorClass.MAIN_CLAUSE:
            return "the main clause" if self.gold.heads[word] == ROOT else "the higher clause"
        if class_ in (ErrorClass.CLAUSE_OR_PHRASE, ErrorClass.NP_HEAD):
            if self.gold.is_predicate(word):
                return "a clause"
            if self.gold.is_nominal(word):
                return "a noun phrase"
        return "the sentence" if self.gold.heads[word] == ROOT else None

    def of_relabelling(self, word: int, group: list[int]) -> str:
        """Explain the wrong relation of a word, and of one of its sisters in the same error."""
        tree, labels = self.gold, self.pair.gold.relations
        head = tree.heads[word]
        words = [word]
        for other in group:
            is_sister = other != word and self.diff.heads(other) == (head, head)
            if is_sister and MINOR_ROLES.isdisjoint(tree.roles[other]):
                words = sorted([word, other])
                break
        self._mention(*words)
        truth = " and ".join(
            f"{self.names[each]} is {self._gloss(labels[each], with_label=True)}" for each in words
        )
        if head >= 0:
            truth += f" of {self.names[head]}"
        pronoun = "them" if len(words) > 1 else "it"
        given = " and ".join(self._system_label(each) for each in words)
        return f"{truth}. The parser labelled {pronoun} {given}."

    def of_move(
        self, class_: ErrorClass, word: int, start: int, end: int, direction: Direction | None
    ) -> str:
        """Explain a word on the wrong head. Its phrase runs from `start` to `end`."""
        self._mention(word)
        phrase = self.names[word] if end - start == 1 else quote(self.pair.gold.words, start, end)
        gold_head, system_head = self.diff.heads(word)
        gold_name = self.names[gold_head] if gold_head >= 0 else ""
        system_name = self._system_head_name(word) if system_head >= 0 else ""
        label, relabelled = self._system_label(word), self.diff.relabelled(word)
        if gold_name and system_name and class_ in PLAIN_CLASSES:
            text = wording.attachment(class_, phrase, gold_name, system_name, direction)
            # A PP's relation follows from its head, so it is not worth a mention.
            if relabelled and class_ != ErrorClass.PP_ATTACHMENT:
                text += f", as {label}"
            return f"{text}."

        if not gold_name:
            truth = f"{self.names[word]} heads the sentence"
        elif "conjunct" in self.gold.roles[word]:
            truth = f"{phrase} is coordinated with {gold_name}"
        else:
            relation = self._gloss(self.pair.gold.relations[word], with_label=relabelled)
            truth = f"{phrase} is {relation} of {gold_name}"

        if system_head == ROOT:
            mistake = "made it a root"
        elif not system_name:
            mistake = "gave it no head"
        elif "conjunct" in self.diff.system_roles[word]:
            mistake = f"coordinated it with {system_name}"
        elif relabelled:
            mistake = f"made it {self._gloss(label, with_label=True)} of {system_name}"
        else:
            mistake = wording.attached_to(system_name, direction)
        return f"{truth}. The parser {mistake}."

    def _mention(self, *words: int) -> None:
        """Fill in the names of some words and their heads, numbering those that are spelt alike."""
        mentioned = set(words)
        for word in words:
            mentioned |= {self.gold.heads[word], self.diff.system_heads[word]}
        self.names = wording.distinct_names(self.pair.gold.words, mentioned)

    def _truth(self, word: int) -> str:
        """Say what a word is in gold."""
        return f"{self.names[word]} is {self._role(word)}"

    def _role(self, word: int) -> str:
        """Name a word's place in gold, as in `the subject of "ate"`."""
        head = self.gold.heads[word]
        if head < 0:
            return "the head of the sentence"
        relation = self._gloss(self.pair.gold.relations[word], with_label=False)
        return f"{relation} of {self.names[head]}"

    def _system_role(self, word: int) -> str:
        """Name a word's place in the system's analysis."""
        head = self.diff.system_heads[word]
        if head == ROOT:
            return "the head of the sentence"
        if head < 0:
            return "a word with no head"
        relation = self._gloss(self._system_label(word), with_label=False)
        return f"{relation} of {self._system_head_name(word)}"

    def _system_head_name(self, word: int) -> str:
        """Quote the system's head of a word, as the system spells it if gold has no such word."""
        system, gold_word = self.pair.system, self.diff.system_heads[word]
        head = system.heads[self.to_system[word]]
        if self.to_system[gold_word] == head:
            return self.names[gold_word]
        return quote(system.words, head)

    def _system_label(self, word: int) -> str:
        return self.pair.system.relations[self.to_system[word]]

    def _gloss(self, relation: str, with_label: bool) -> str:
        """Return a relation in words, as in "the subject" or "the subject (nsubj)"."""
        glosses = self.gold.scheme.glosses
        gloss = glosses.get(relation) or glosses.get(relation.split(":")[0])
        if not gloss:
            return relation
        return f"{gloss} ({relation})" if with_label else gloss
