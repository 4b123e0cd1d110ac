"""RASP's output and DepBank's files, in each of their layouts."""

import pytest
from helpers import compare, counts, read

WORDS = "1\n(ncsubj ate Owls _)\n(dobj ate mice)\n\n2\n(ncsubj hooted They _)\n"
LEMMAS = "1\n(ncsubj eat Owl _)\n(dobj eat mouse)\n\n2\n(ncsubj hoot They _)\n"
FIRST = "(|ncsubj| |eat+ed:2_VVD| |Owl+s:1_NN2| _)\n(|dobj| |eat+ed:2_VVD| |mouse+s:3_NN2|)\n"
WORSE = "(|xcomp| _ |eat+ed:2_VVD| |mouse+s:3_NN2|)\n"
SECOND = "(|ncsubj| |hoot+ed:2_VVD| |They:1_PPHS2| _)\n"
TREE = "(|T/txt-sc1/+|\n (|S/np_vp| |Owl+s:1_NN2|\n  |eat+ed:2_VVD| (N1/\\n |mouse+s:3_NN2|)))\n"


def printed(first, second="gr-list: 1\n" + SECOND, words="|Owls| |ate| |mice| ?"):
    return f"({words}) 2 ; (-2.5 -3.1)\n{first}\n\n(|They| |hooted|) 0 ; ()\n{second}\n\n"


def weighted(relations):
    return "".join(f" 1.0             {row}\n" for row in relations.splitlines())


@pytest.mark.parametrize("gold", [WORDS, LEMMAS])
@pytest.mark.parametrize(
    "system",
    [
        printed("gr-list: 1\n" + FIRST),
        printed(f"gr-list: 1\n{FIRST}gr-list: 2\n{WORSE}"),
        printed(f"tree-rasp: 1\n{TREE}gr-list: 1\n{FIRST}tree-rasp: 2\n{TREE}gr-list: 2\n{WORSE}"),
        printed(f"gr-list: 1\n{FIRST}weighted: 1\n{weighted(FIRST + WORSE)}"),
        printed(f"ewg-weighted: 1\n{weighted(FIRST)}"),
        printed(f"\n{TREE}{FIRST}(|quote| |mouse+s:3_NN2|)\n", "\n" + SECOND),
        printed(FIRST, words="|Owls:1_NN2| |ate:2_VVD| |mice:3_NN2| ?\\:4_?"),
        "NOTE: the licence will expire\n" + printed("gr-list: 1\n" + FIRST),
        printed("gr-list: 1\n" + FIRST).replace("\n", "\n\t"),
    ],
)
def test_printed_output_against_words_and_lemmas(gold, system):
    comparison = compare(gold, system)
    assert counts(comparison) == (3, 3, 3)
    assert (comparison.score.sentences.system, comparison.score.sentences.failed) == (2, 0)


@pytest.mark.parametrize(
    "form", ["{0}+{1}:{2}_{3}", "{0}+{1}:{2}", "{0}+{1}_{3}", "{0}+{1}", "{0}:{2}", "{0}_{3}"]
)
def test_each_form_of_a_word(form):
    words = [("Owl", "s", 1, "NN2"), ("eat", "ed", 2, "VVD"), ("mouse", "s", 3, "NN2")]
    words += [("They", "", 1, "PPHS2"), ("hoot", "ed", 2, "VVD")]
    system = LEMMAS
    for word in words:
        system = system.replace(word[0], form.format(*word))
    assert counts(compare(LEMMAS, "%LB (\n%RB )\n\n" + system)) == (3, 3, 3)


def test_lemmas_alone_against_words_are_named_as_the_cause():
    comparison = compare(WORDS, f"1\n{FIRST}\n2\n{SECOND}")
    assert "only lemmas, such as 'Owl', which do not match words, as 'Owls'" in "".join(
        map(str, comparison.notes)
    )


@pytest.mark.parametrize(
    "system",
    [
        "(|Owls| |ate| |mice|) -1 ; ()\n\n(X |Owl+s:1_NN2| |eat+ed:2_VVD|\n |mouse+s:3_NN2|)\n\n"
        "(|They| |hooted|) 1 ; (-1.0)\ngr-list: 1\n" + SECOND,
        printed("gr-list: 1\n"),
        "1\n(X Owl+s:1 eat+ed:2 mouse+s:3)\n}\n\n2\n(ncsubj hoot+ed:2 They:1 _)\n",
    ],
)
def test_a_sentence_without_a_parse_has_failed(system):
    comparison = compare(LEMMAS, system)
    assert (counts(comparison), comparison.score.sentences.failed) == ((1, 3, 1), 1)


def test_further_lists_and_weights_are_noted():
    _, notes = read(printed(f"gr-list: 1\n{FIRST}gr-list: 2\n{WORSE}"))
    assert notes == ["file:5: the sentence has several parses in a row; only the first is scored"]
    (sentence,), notes = read("1\n{\n 1.0  (det owl:2 the:1)\n 5.000000E-2  (aux owl:2 the:1)\n}\n")
    assert len(sentence.arcs) == 2
    assert notes == ["file:4: the relations have weights, which are ignored: each counts in full"]


def test_names_and_lisps_escapes():
    system = (
        "(|<w>New York:1_NP</w>| |has:2_VHZ| 5\\,000\\:3_MC) 1 ; (-1.0)\n\n"
        "(|ncsubj| |has:2_VHZ| |<w>New York:1_NP</w>| _)\n(|dobj| |has:2_VHZ| 5\\,000\\:3_MC)\n"
    )
    assert read(system)[0][0].words == ["New_York", "has", "5,000"]
    assert counts(compare("1\n(ncsubj has York _)\n(dobj has 5,000)\n", system)) == (2, 2, 2)


def test_a_sentence_of_names_is_paired_with_their_last_words():
    system = "(|<w>New York:1_NP</w>| |<w>Town Hall:2_NP</w>|) 1 ; (-1.0)\n"
    system += "(|ncmod| _ |<w>Town Hall:2_NP</w>| |<w>New York:1_NP</w>|)\n"
    assert counts(compare("1\n(ncmod _ Hall York)\n", system)) == (1, 1, 1)


@pytest.mark.parametrize("gold", ["ate", "eat"])
def test_an_elided_word_beside_indexed_ones(gold):
    system = "(|Owls| |ate|) 1 ; (-1.0)\n(|ncsubj| |eat+ed:2_VVD| |Owl+s:1_NN2| _)\n"
    system += "(|dobj| |eat+ed:2_VVD| |ellip|)\n(|aux| |eat+ed:2_VVD| |Owl+s:1_NN2|)\n"
    owls = "Owls" if gold == "ate" else "Owl"
    assert counts(compare(f"1\n(ncsubj {gold} {owls} _)\n(dobj {gold} it)\n", system)) == (2, 2, 3)


def test_depbank_with_comments_and_closing_brackets():
    gold = (
        "sentence(\n  id(demo.1)\nsentence_form(Owls ate.)\nstructure(\n  subj(eat~0, owl~1))\n"
        "rasp(\n(ncsubj ate Owls _) ;;; was (ncsubj ate mice obj) ;;; see (2)\n()\n"
        ";;; a line of its own\n(dobj ate mice)))\n\n"
        "sentence(\n  id(demo.2)\nrasp(\n(ncsubj hooted They _))) ;;; (sic)\n"
    )
    assert [sentence.line for sentence in read(gold)[0]] == [6, 14]
    comparison = compare(gold, WORDS)
    assert (counts(comparison), list(comparison.notes)) == ((3, 3, 3), [])


def test_official_pairs_from_the_end_of_each_list():
    # Gold's last relation takes the system's first that fits, and leaves the other without one.
    gold = "1\n(ncmod poss hat Ann)\n(ncmod _ hat Ann)\n"
    system = "1\n(ncmod poss hat Ann)\n(ncmod num hat Ann)\n"
    assert counts(compare(gold, system, official=True)) == (1, 2, 2)
