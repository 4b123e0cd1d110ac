"""Short explanations of the marks in drawings and of the query language, for help pages."""

MARKS = {
    "⟦ ⟧": "the words that the error is about",
    "✓ ✗": "what gold has and what the system has instead",
    "− +": "what a correction takes out of gold, and what it puts in",
    "*": "wrong too, but part of another error",
    "‹word  word›": "a word that only gold has, or only the system",
    "↗": "the head is in another sentence",
    "↑word  +32": "the head, where its arc has no room; levels left out of a deep tree's indent",
    "⋮ …": "folded away",
    "cost": "the points of the main metric that repairing the error wins back",
}
QUERIES = {
    "class:pp-attachment": "a field and a value; a,b is either and a* any ending",
    "gold.head.upos:NOUN": "gold. or system., then head. or not, then label, word, tag, upos, "
    "xpos, lemma or feats",
    "len>25  cost>=0.02": "numbers; also len:10..20",
    "word:/^[A-Z]+$/": "a regular expression",
    "a b  a or b  -a": "and, or, not; with brackets",
    '"group of wrokers"': "words of the sentence, typos forgiven",
    'tgrep:"NP < POS"': "in the gold tree; system.tgrep for the other",
    "mistagged:yes": "the error's word also has a wrong tag",
    "change:new": "in Compare: fixed, new or shared; r steps through them",
    "blame:conversion": "with --oracle: conversion, parser or both",
    "-verdict:any": "not judged yet; also verdict:gold-wrong, reviewer, note, corrected",
    "LAS<50": "among the sentences that the overview opens: their own score",
    "sentence:412": "one sentence; also sent_id, doc, genre",
}
