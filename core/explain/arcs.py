"""Names and explains the errors in a dependency tree."""

from misparse.core.align.pairs import Pair
from misparse.core.explain import wording
from misparse.core.explain.arc_causes import ArcCauses, ArcDiff
from misparse.core.explain.error import Error, Site
from misparse.core.explain.graph import Graph, ancestors, roles_of_relations
from misparse.core.explain.segmentation import Segmentation, failed_parse
from misparse.core.explain.wording import Direction
from misparse.core.model import NOWHERE, OUTSIDE, ROOT, Arc, Sentence
from misparse.core.schemes import Scheme
from misparse.core.score.ud import Attachment

MINOR = frozenset({"function_word", "punctuation"})
BY_ROLE = {  # the first role that gold gives the word names the class
    "fixed": "fixed-expression",
    "function_word": "function-word",
    "parataxis": "parataxis",
    "clause": "clause-attachment",
    "modifier": "modifier-attachment",
    "np": "np-attachment",
    "premodifier": "np-attachment",
}


def arc(sentence: Sentence, word: int) -> Arc:
    return Arc(sentence.relations[word], word, sentence.heads[word])


def site(sentence: Sentence, word: int) -> Site:
    head = sentence.heads[word]
    head_label = sentence.relations[head] if head >= 0 else None
    return Site(sentence.relations[word], word, head, head_label)


class ArcExplainer:
    def __init__(self, convention: Attachment, scheme: Scheme) -> None:
        self.convention = convention
        self.scheme = scheme
        self.roles_of = roles_of_relations(scheme)

    def explain(self, pair: Pair) -> tuple[list[Error], list[tuple[int, int]]]:
        """The errors that own the wrong arcs, and the gold and system words with wrong tags."""
        gold, system = pair.gold, pair.system
        if system.problem:
            arcs = [arc(gold, word) for word in range(len(gold.words))]
            return [failed_parse(pair, arcs)], []
        to_system = pair.to_system()
        tags, system_tags = (side.layer(self.scheme.tag_layer) for side in (gold, system))
        tagged = system_tags.count("_") < len(system_tags)
        wrong_tags = [
            (g, s)
            for g, s in enumerate(to_system)
            if tagged and s >= 0 and tags[g] != system_tags[s]
        ]
        wrong = self.convention.compare(pair)[1]
        heads, relations = system.heads, system.relations
        errors: list[Error] = []
        if pair.alignment:
            segmentation = Segmentation(pair)
            errors = segmentation.errors
            wrong = charge_segmentation(segmentation, wrong, to_system)
            near = [pair.gold_word_at(h) if h >= 0 else h for h in system.heads]
            heads = [near[s] if s >= 0 else gold.heads[g] for g, s in enumerate(to_system)]
            relations = [
                system.relations[s] if s >= 0 else gold.relations[g]
                for g, s in enumerate(to_system)
            ]
        if wrong:
            scored = self.convention.relation
            diff = ArcDiff(
                Graph(gold, self.scheme, self.roles_of),
                heads,
                list(map(self.roles_of, relations)),
                list(map(scored, gold.relations)),
                list(map(scored, relations)),
                wrong,
            )
            causes = ArcCauses(diff)
            describer = Describer(pair, to_system, diff, causes.usurper)
            errors += [describer.error(sorted(group)) for group in causes.groups]
        return errors, wrong_tags


def charge_segmentation(
    segmentation: Segmentation, wrong: list[int], to_system: list[int]
) -> list[int]:
    """Give token and boundary errors the arcs that they spoilt. Returns the other wrong words."""
    pair, charge = segmentation.pair, segmentation.charge
    gold, system = pair.gold, pair.system
    assert pair.alignment
    for word, error in segmentation.of_gold_word.items():
        charge(error, arc(gold, word), None)
    for word, error in segmentation.of_system_word.items():
        charge(error, None, arc(system, word))
    others = []
    for word in wrong:
        twin = to_system[word]
        gold_head, head = gold.heads[word], system.heads[twin]
        owner = segmentation.of_gold_word.get(gold_head)
        if head == OUTSIDE:
            in_last = twin >= max(pair.alignment.starts, default=0)
            began_here = bool(pair.alignment.starts)
            follows = pair.alignment.runs_on and in_last and (began_here or not owner)
            owner = segmentation.join(with_next=follows)
        elif not owner and gold_head >= 0:
            owner = segmentation.split_between(word, gold_head)
        if not owner and (token := segmentation.of_system_word.get(head)):
            near = pair.gold_word_at(head)
            owner = token if near in (word, gold_head) or not token.missing else None
        if owner:
            charge(owner, arc(gold, word), arc(system, twin))
        else:
            others.append(word)
    return others


class Describer:
    """Turns each group of wrong words in one sentence into an error."""

    def __init__(
        self, pair: Pair, to_system: list[int], diff: ArcDiff, usurper: dict[int, int]
    ) -> None:
        self.pair = pair
        self.to_system = to_system
        self.diff = diff
        self.gold = diff.gold
        self.usurper = usurper

    def error(self, group: list[int]) -> Error:
        gold, system, to_system = self.pair.gold, self.pair.system, self.to_system
        word = group[0] if len(group) == 1 else min(group, key=self._precedence)
        direction = self._direction(word)
        start, end = word, word + 1
        if word in self.usurper:
            class_, text = self._inversion(word, self.usurper[word])
            direction = None
            start, end = min(word, self.usurper[word]), max(word, self.usurper[word]) + 1
        elif not self.diff.moved(word):
            class_, text = "label", self._relabelling(group)
        else:
            class_ = self._class(word)
            start, end = self._extent(class_, word)
            text = self._attachment(class_, word, wording.quote(gold.words, start, end), direction)
        return Error(
            class_,
            text,
            start,
            end,
            site(gold, word),
            site(system, to_system[word]),
            direction,
            [arc(gold, member) for member in group],
            [arc(system, to_system[member]) for member in group],
        )

    def _precedence(self, word: int) -> tuple[int, ...]:
        """The word that stands for a group is the one most likely to have caused the rest."""
        diff, roles = self.diff, self.gold.roles[word]
        return (
            word not in self.usurper,
            not MINOR.isdisjoint(roles),
            not diff.moved(word),
            not diff.either("conjunct", word),
            sum(1 for _ in ancestors(self.gold.heads, word)),
        )

    def _direction(self, word: int) -> Direction | None:
        gold_head, head = self.gold.heads[word], self.diff.heads[word]
        if gold_head != head and self.gold.dominates(head, gold_head):
            return "high"
        return "low" if gold_head != head and self.gold.dominates(gold_head, head) else None

    def _class(self, word: int) -> str:
        diff, gold = self.diff, self.gold
        roles, gold_head, head = gold.roles[word], gold.heads[word], diff.heads[word]
        if "punctuation" in roles:
            return "punctuation"
        if ROOT in (gold_head, head):
            return "root"
        if head == NOWHERE:
            return "other"
        if gold.is_relative(word):
            genitive = gold.is_genitive_of(gold_head, head) or gold.is_genitive_of(head, gold_head)
            on_noun = "conjunct" not in diff.roles[word]
            return "relative-clause-genitive" if genitive and on_noun else "relative-clause"
        if diff.either("conjunct", word) or "conjunction" in roles:
            return "coordination"
        if gold.is_pp(word):
            return "pp-attachment"
        if "apposition" in roles or ("apposition" in diff.roles[word] and "np" in roles):
            return "apposition"
        if "fixed" in diff.roles[word]:
            return "fixed-expression"
        if gold.upos(word) == "ADP" and "function_word" in diff.roles[word]:  # a stranded one
            return "function-word"
        inside = (
            self._inside_np(word, roles, gold_head),
            self._inside_np(word, diff.roles[word], head),
        )
        if all(inside):
            lower = gold_head if gold.heads[gold_head] == head else head
            shared = gold.heads[lower] in (gold_head, head) and "conjunct" in gold.roles[lower]
            return "coordination" if shared else "np-internal"
        if any(inside) and "function_word" not in roles and (inside[0] or "np" in roles):
            return "np-boundary"
        return next((class_ for role, class_ in BY_ROLE.items() if role in roles), "other")

    def _inside_np(self, word: int, roles: frozenset[str], head: int) -> bool:
        """Whether a word in these roles would be a noun's premodifier, or part of a name."""
        if "name" in roles:
            return self.gold.upos(head) != "VERB" or self.gold.is_nominal(word)
        bare_noun = "np" in roles and "unique" not in roles and not self.gold.is_pp(word)
        return word < head and ("premodifier" in roles or bare_noun) and self.gold.is_nominal(head)

    def _extent(self, class_: str, word: int) -> tuple[int, int]:
        if class_ in ("punctuation", "function-word", "fixed-expression"):
            return word, word + 1
        return self.gold.phrase(
            word, ["conjunction"] if "conjunct" in self.gold.roles[word] else []
        )

    def _name(self, word: int) -> str:
        return wording.quote(self.pair.gold.words, word)

    def _system_head(self, word: int) -> str:
        return wording.quote(self.pair.system.words, self.pair.system.heads[self.to_system[word]])

    def _labels(self, word: int) -> tuple[str, str]:
        return self.pair.gold.relations[word], self.pair.system.relations[self.to_system[word]]

    def _gloss(self, relation: str, with_label: bool) -> str:
        glosses = self.gold.scheme.glosses
        gloss = glosses.get(relation) or glosses.get(relation.split(":")[0])
        return relation if not gloss else f"{gloss} ({relation})" if with_label else gloss

    def _relabelling(self, group: list[int]) -> str:
        major = [word for word in group if MINOR.isdisjoint(self.gold.roles[word])] or group
        words = [word for word in major if not self.diff.moved(word)][:2]
        head = self.gold.heads[words[0]]
        words = [word for word in words if self.gold.heads[word] == head]
        facts = " and ".join(
            f"{self._name(word)} is {self._gloss(self._labels(word)[0], True)}" for word in words
        )
        of = f" of {self._name(head)}" if head >= 0 else ""
        labels = " and ".join(self._labels(word)[1] for word in words)
        return f"{facts}{of}. The parser labelled {'them' if words[1:] else 'it'} {labels}."

    def _inversion(self, word: int, usurper: int) -> tuple[str, str]:
        diff, gold = self.diff, self.gold
        old, new = self._name(word), self._name(usurper)
        links = gold.roles[usurper], diff.roles[word]
        near = gold.heads[usurper] == word or gold.heads[gold.heads[usurper]] == word
        in_name = near and all("premodifier" in roles for roles in links)
        is_root = gold.heads[word] == ROOT
        phrase = wording.quote(self.pair.gold.words, *gold.phrase(word, ["conjunction", "case"]))
        whole = "the sentence" if is_root else phrase
        demoted = f"{self._gloss(self._labels(word)[1], False)} of {self._system_head(word)}"
        text = f"{old} heads {whole}. The parser chose {new}, and made {old} {demoted}."
        if in_name or is_root:
            return "np-internal" if in_name else "root", text
        return "coordination" if all(
            "conjunct" in roles for roles in links
        ) else "head-inversion", text

    def _attachment(self, class_: str, word: int, phrase: str, direction: Direction | None) -> str:
        diff, gold = self.diff, self.gold
        gold_label, label = self._labels(word)
        gold_head, head = gold.heads[word], diff.heads[word]
        ours = self._name(gold_head) if gold_head >= 0 else ""
        theirs = self._system_head(word) if head >= 0 else ""
        relabelled = diff.relations[word] != diff.gold_relations[word]
        if ours and theirs == ours:
            ours, theirs = f"{ours} (word {gold_head + 1})", f"{theirs} (word {head + 1})"
        plain = class_ in ("pp-attachment", "punctuation") or class_ in wording.MODIFYING
        if ours and theirs and plain:
            text = wording.attachment(class_, phrase, ours, theirs, direction)
            return text + (f", as {label}." if relabelled and class_ != "pp-attachment" else ".")
        if not ours:
            truth = f"{self._name(word)} heads the sentence"
        elif "conjunct" in gold.roles[word]:
            truth = f"{phrase} is coordinated with {ours}"
        else:
            truth = f"{phrase} is {self._gloss(gold_label, relabelled)} of {ours}"
        if not theirs:
            claim = "made it a root" if head == ROOT else "gave it no head"
        elif "conjunct" in diff.roles[word]:
            claim = f"coordinated it with {theirs}"
        elif relabelled:
            claim = f"made it {self._gloss(label, True)} of {theirs}"
        else:
            claim = f"attached it{f' {direction}er,' if direction else ''} to {theirs}"
        return f"{truth}. The parser {claim}."
