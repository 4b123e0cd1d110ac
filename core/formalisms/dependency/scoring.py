"""The metrics of the Universal Dependencies scorer, from Tokens to EULAS."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, NamedTuple
from unicodedata import normalize

from misparse.core.align.pairs import Pair
from misparse.core.formats.conllu.reader import enhanced_arcs
from misparse.core.model.items import NOWHERE, SPECIAL_HEADS
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Convention, Counts, Metric
from misparse.core.support.cache import memoize
from misparse.core.support.notes import Note, Notes

CONTENT = frozenset(
    """acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed
    flat goeswith iobj list nmod nsubj nummod obj obl orphan parataxis reparandum root vocative
    xcomp""".split()  # noqa: SIM905
)
FUNCTIONAL = frozenset({"aux", "case", "cc", "clf", "cop", "det", "mark"})
FEATURES = frozenset(
    """Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person
    Polarity Polite Poss PronType Reflex Tense VerbForm Voice""".split()  # noqa: SIM905
)


class Tally(NamedTuple):
    """The fields of a sentence's counts. Those named for a metric count its correct items."""

    gold_tokens: int
    system_tokens: int
    gold_sentences: int
    system_sentences: int
    gold_words: int
    system_words: int
    gold_content: int
    system_content: int
    Tokens: int
    Sentences: int
    Words: int
    UPOS: int
    XPOS: int
    UFeats: int
    AllTags: int
    Lemmas: int
    UAS: int
    LAS: int
    CLAS: int
    MLAS: int
    BLEX: int
    gold_enhanced: int
    system_enhanced: int
    ELAS: int
    EULAS: int
    capital_roots: int


UNITS = {  # what each metric counts
    "Tokens": "tokens",
    "Sentences": "sentences",
    **dict.fromkeys(["Words", "UPOS", "XPOS", "UFeats", "AllTags", "Lemmas"], "words"),
    **dict.fromkeys(["UAS", "LAS"], "words"),
    **dict.fromkeys(["CLAS", "MLAS", "BLEX"], "content"),
    **dict.fromkeys(["ELAS", "EULAS"], "enhanced"),
}


@memoize
def universal_features(feats: str) -> tuple[str, ...]:
    return tuple(sorted(pair for pair in feats.split("|") if pair.split("=")[0] in FEATURES))


class Attachment(Convention):
    main_metric = "LAS"
    reference = "the UD scorer"
    stops = True

    def __init__(self, official: bool = False) -> None:
        super().__init__(official)
        self.relation = memoize(self._relation)
        self._is_content = memoize(lambda r: self.relation(r) in CONTENT)

    def _relation(self, deprel: str) -> str:
        """A relation as it is compared: without its subtype."""
        return "root" if deprel == "ROOT" and not self.official else deprel.split(":")[0]

    def compared_label(self, label: str) -> str | None:
        return self.relation(label)

    def structure_fault(self, sentence: Sentence) -> Note | None:
        return sentence.tree_fault()

    def count(self, pair: Pair, notes: Notes) -> Counts:
        gold, system, alignment = pair.gold, pair.system, pair.alignment
        tokens = len(gold.words)
        for _, start, end in gold.multiwords:
            tokens -= end - start - 1
        capital_roots = "ROOT" in system.relations or "ROOT" in gold.relations
        if capital_roots and not self.official:
            side = system if "ROOT" in system.relations else gold
            notes.add([Note(side.path, side.line, "the relation ROOT is read as root")])
        return (
            tokens,
            alignment.system_tokens if alignment else tokens,
            1,
            len(alignment.starts) if alignment else 1,
            len(gold.words),
            len(system.words),
            sum(map(self._is_content, gold.relations)),
            sum(map(self._is_content, system.relations)),
            alignment.matched_tokens if alignment else tokens,
            alignment.same_bounds if alignment else 1,
            *self.compare(pair)[0],
            *count_enhanced(pair),
            capital_roots,
        )

    def compare(self, pair: Pair) -> tuple[Counts, list[int]]:
        """The correct counts from Words to BLEX, and the aligned gold words wrong for LAS."""
        gold, system = pair.gold, pair.system
        if not system.words:
            return (0,) * 11, []
        relation, is_content = self.relation, self._is_content
        golds, systems = columns(gold), columns(system)
        numbers: Sequence[int] = range(len(gold.words))
        spoilt: set[int] = set()  # for MLAS: the words whose function words are not all right
        if pair.alignment:
            to_gold = pair.alignment.to_gold + SPECIAL_HEADS
            systems = (list(map(to_gold.__getitem__, system.heads)), *systems[1:])
            numbers = [g for g in pair.alignment.to_gold if g >= 0]
            aligned = [s for s, g in enumerate(pair.alignment.to_gold) if g >= 0]
            for side, kept in ((golds, set(numbers)), (systems, set(aligned))):
                arcs = enumerate(zip(side[0], side[1]))
                spoilt.update(
                    h for w, (h, r) in arcs if w not in kept and relation(r) in FUNCTIONAL
                )
            outside = pair.alignment.outside_dependents
            spoilt.update(to_gold[head] for head, r in outside if relation(r) in FUNCTIONAL)
            golds, systems = select(golds, numbers), select(systems, aligned)

        upos = xpos = feats = all_tags = lemmas = uas = len(numbers)
        wrong = []
        bad_lemmas = set()
        # g and s for gold and system; then head, relation, UPOS, XPOS, features and lemma.
        for word, gh, gr, gu, gx, gf, gl, sh, sr, su, sx, sf, sl in zip(numbers, *golds, *systems):
            right = True
            if gh != sh or (gr != sr and relation(gr) != relation(sr)):
                uas -= gh != sh
                wrong.append(word)
                right = False
            if gu != su or gx != sx or gf != sf:
                same_feats = gf == sf or universal_features(gf) == universal_features(sf)
                upos -= gu != su
                xpos -= gx != sx
                feats -= not same_feats
                all_tags -= gu != su or gx != sx or not same_feats
                right = right and same_feats and gu == su
            if gl != sl and gl != "_" and not self._is_respelt(gl, sl):
                lemmas -= 1
                bad_lemmas.add(word)
            if not right:
                spoilt.add(word)
                if relation(gr) in FUNCTIONAL:
                    spoilt.add(gh)
                if relation(sr) in FUNCTIONAL:
                    spoilt.add(sh)
        content = set(compress(numbers, map(is_content, golds[1])))
        content.difference_update(wrong)
        words, las = len(numbers), len(numbers) - len(wrong)
        mlas, blex = len(content - spoilt), len(content - bad_lemmas)
        return (
            words,
            upos,
            xpos,
            feats,
            all_tags,
            lemmas,
            uas,
            las,
            len(content),
            mlas,
            blex,
        ), wrong

    def _is_respelt(self, gold: str, system: str) -> bool:
        return not self.official and normalize("NFC", gold) == normalize("NFC", system)

    def metrics(self, total: Counts) -> dict[str, Metric]:
        t = Tally(*total)._asdict()
        return {
            name: Metric(t[name], t[f"gold_{unit}"], t[f"system_{unit}"])
            for name, unit in UNITS.items()
        }

    def main(self, counts: Counts) -> Metric:
        tally = Tally(*counts)
        return Metric(tally.LAS, tally.gold_words, tally.system_words)

    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        if not acceptable:
            return "The UD scorer (--official) refuses these files."
        if Tally(*total).capital_roots and not self.official:
            return "The UD scorer (--official) differs: it does not read ROOT as root."
        return None

    def settings(self) -> str:
        return "ud"


def columns(sentence: Sentence) -> tuple[Sequence[Any], ...]:
    tags = sentence.tags
    heads, relations = sentence.heads, sentence.relations
    return heads, relations, tags["upos"], tags["xpos"], tags["feats"], tags["lemma"]


def select(table: Iterable[Sequence[Any]], rows: Sequence[int]) -> tuple[Sequence[Any], ...]:
    return tuple([column[row] for row in rows] for column in table)


@memoize
def arcs_in(deps: str) -> int:
    return len(enhanced_arcs(deps))


def count_enhanced(pair: Pair) -> tuple[int, int, int, int]:
    """Enhanced arcs in gold and in the system, then those right for ELAS and for EULAS."""
    gold_deps, deps = pair.gold.tags["deps"], pair.system.layer("deps")
    if deps.count("_") == len(deps):
        return sum(map(arcs_in, gold_deps)), 0, 0, 0
    gold, system = list(map(enhanced_arcs, gold_deps)), list(map(enhanced_arcs, deps))
    to_gold = pair.to_gold()
    exact = loose = 0
    for word, arcs in zip(to_gold, system):
        for head, label in arcs if word >= 0 else ():
            if head >= 0:
                head = to_gold[head] if head < len(to_gold) else NOWHERE
            for gold_head, gold_label in gold[word]:
                if gold_head == head:
                    exact += gold_label == label
                    loose += gold_label == label or universal(gold_label) == universal(label)
    return sum(map(len, gold)), sum(map(len, system)), exact, loose


def universal(path: str) -> list[str]:
    """An enhanced relation, or a path of them through empty nodes, without subtypes."""
    return [step.split(":")[0] for step in path.split(">")]
