"""A doubt, which is a row of evidence, as a reason and as a correction."""

from collections.abc import Sequence
from math import log
from typing import Any

from misparse.core.align.pairs import on_gold
from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.errors.error import Error
from misparse.core.model.correction import NO_CHANGE, Correction, CorrectionError
from misparse.core.model.facts import trimmed
from misparse.core.model.items import ROOT, Arc, Span
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.review.corrections import accept, reattach, retag
from misparse.core.review.suspects.evidence import RARE
from misparse.core.review.suspects.facts import CONTEXTS, NO_BRACKET
from misparse.core.schemes import Scheme

Doubt = dict[str, Any]


def best_context(doubt: Doubt) -> int | None:
    """The context that speaks most for the alternative; by preference one with the same words."""
    contexts = CONTEXTS[doubt["decision"]]
    odds = {
        n: log((doubt[f"for_{n}"] + 1) / max(doubt[f"against_{n}"], 1))
        for n in range(len(contexts))
    }
    speaking = [n for n in odds if odds[n] > 0]
    return max(speaking, key=lambda n: (contexts[n].lexical, odds[n]), default=None)


def times(count: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(count, f"{count:,} times")


def reason(doubt: Doubt, gold: Sentence, systems: int) -> str:
    decision, word = doubt["decision"], doubt["start"]

    def named(value: str) -> str:
        if decision == "head":
            return (
                "the root"
                if value == "root"
                else f"attached to {quote(gold.words, word + int(value))}"
            )
        return "no phrase" if decision == "bracket" and value == NO_BRACKET else value

    ours, theirs = named(doubt["value"]), named(doubt["alternative"])
    parts = [f"{quote(gold.words, word, doubt['end'])} is {ours} here, but may be {theirs}."]
    if agreeing := int(doubt["agreeing"]):
        everyone = {1: "The parser says", 2: "Both parsers say"}.get(systems, "All parsers say")
        some = f"{agreeing} of {systems} parsers say{'s' * (agreeing == 1)}"
        parts.append(f"{everyone if agreeing == systems else some} so.")
    if (n := best_context(doubt)) is not None:
        role = f"{'as' if gold.heads else 'in'} {doubt.get('label')}"
        where = CONTEXTS[decision][n].phrase.format(role=role, **doubt)
        if decision == "head":
            theirs = "attached to the word " + (
                "after it" if doubt["alternative"] == "1" else "before it"
            )
            theirs = theirs if doubt["alternative"] in ("-1", "1") else "attached so"
            ours = "as here"
        counts = times(doubt[f"for_{n}"]), times(doubt[f"against_{n}"] - 1)
        parts.append(f"Elsewhere, {where} is {theirs} {counts[0]}, and {ours} {counts[1]}.")
    if (doubt["rarity"] or RARE) <= RARE / 4 and (gold.heads or gold.brackets):
        if decision == "bracket":
            what = f"{doubt['bracket']} over {doubt['children']}"
        elif gold.heads:
            second = "a second " * bool(doubt["repeated"])
            what = f"{doubt['tag']} as {second}{doubt['label']} under {doubt['head_tag']}"
        else:
            what = f"{doubt['tag']} in {doubt['label'] or 'no phrase'}"
            what += f" under {doubt['head_tag']}" if doubt["head_tag"] else " at the top"
        parts.append(
            f"{what} occurs only {'here' if doubt['rarity'] == 1 else times(doubt['rarity'])}."
        )
    return " ".join(parts)


def error_at(system: AlignedCorpus, number: int, start: int, end: int) -> Error | None:
    """The system's error that owns a bracket over some gold words, or the arc of one."""
    pair = system.pair(number)
    for error in system.errors_in(number):
        for item in [*error.missing, *(on_gold(pair, item) for item in error.extra)]:
            if isinstance(item, Arc) and item.dependent == start:
                return error
            if isinstance(item, Span) and trimmed(pair.gold, item)[1:3] == (start, end):
                return error
    return None


def proposal(
    doubts: list[Doubt], gold: Sentence, systems: Sequence[AlignedCorpus], scheme: Scheme
) -> Correction:
    """The first doubt's alternative; and with a parser behind it, the others that it backs too."""
    first = doubts[0]
    backed = [d for d in doubts[1:] if d["system"] is not None and first["system"] is not None]
    correction = NO_CHANGE
    structure_done = False
    for doubt in [first, *backed]:
        if doubt["decision"] == "tag":
            new = retag(gold, doubt["start"], doubt["alternative"], scheme.tag_layer)
            correction = correction.then(new)
        elif not structure_done:
            correction, structure_done = correction.then(restructure(doubt, gold, systems)), True
    return correction


def restructure(doubt: Doubt, gold: Sentence, systems: Sequence[AlignedCorpus]) -> Correction:
    number, start, end, new = doubt["sentence"], doubt["start"], doubt["end"], doubt["alternative"]
    if doubt["system"] is not None:  # the parser's whole analysis of the place keeps the tree sound
        system = systems[doubt["system"]]
        if error := error_at(system, number, start, end):
            try:
                return accept(system.pair(number), error, system.scheme)
            except CorrectionError:
                pass
    if doubt["decision"] == "bracket":
        old_chain, new_chain = (
            tuple(
                Span(label, start, end)
                for label in reversed(chain.split("+"))
                if label != NO_BRACKET
            )
            for chain in (doubt["value"], new)
        )
        return Correction(old_chain, new_chain)
    if doubt["decision"] == "label":
        return reattach(gold, start, label=new)
    return reattach(gold, start, head=ROOT if new == "root" else start + int(new))
