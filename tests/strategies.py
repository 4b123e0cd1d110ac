"""Random treebanks. Hypothesis owns the randomness, so failures shrink and runs repeat."""

from itertools import pairwise

from hypothesis import strategies as st

randoms = st.randoms(use_true_random=False)
TAGS = ["NN", "NN", "DT", "IN", "VBD", "JJ", "CC", "POS", ",", ".", "''", "-LRB-", "-RRB-"]
LABELS = ["NP", "NP", "NP-SBJ", "NML", "PP", "VP", "S", "S=2", "SBAR", "ADVP", "PRT", "PRN", "WHNP"]
RELATIONS = "nsubj obj obl nmod nmod:poss case det cc conj acl acl:relcl punct compound amod flat"
FEATS = ["_", "Case=Gen", "Number=Sing|Case=Gen", "Case=Gen|Number=Sing", "Typo=Yes"]


def pieces(random, items, chance):
    """Cut a sequence at random."""
    cuts = [n for n in range(1, len(items)) if random.random() < chance]
    return [items[a:b] for a, b in pairwise([0, *cuts, len(items)])]


def text(random, longest=40, alphabet="abcA"):
    return "".join(random.choice(alphabet) for _ in range(random.randint(1, longest)))


def segmentation(random, characters):
    """Sentences of tokens."""
    return pieces(random, pieces(random, characters, 0.5), 0.2)


def tree(random, words, tags=None, traces=False):
    nodes = [f"({tags[n] if tags else random.choice(TAGS)} {w})" for n, w in enumerate(words)]
    if traces and random.random() < 0.3:
        nodes.insert(random.randint(0, len(nodes)), "(NP (-NONE- *T*-1))")
    for _ in range(random.randint(0, len(nodes) + 1)):
        start = random.randrange(len(nodes))
        end = random.randint(start + 1, min(start + 3, len(nodes)))
        nodes[start:end] = [f"({random.choice(LABELS)} {' '.join(nodes[start:end])})"]
    return f"({random.choice(['TOP', 'ROOT', ''])} (S {' '.join(nodes)}))\n"


def dependencies(random, tokens, multiwords=0.2, is_tree=True):
    rows, forms = [], []
    for token in tokens:
        parts = [token]
        if random.random() < multiwords:
            parts = [text(random, 2) for _ in range(random.randint(2, 3))]
            rows.append(f"{len(forms) + 1}-{len(forms) + len(parts)}\t{token}" + "\t_" * 8)
        rows += range(len(forms), len(forms) + len(parts))
        forms += parts
    order = random.sample(range(len(forms)), len(forms))
    heads = {word: random.choice(order[:n]) + 1 if n else 0 for n, word in enumerate(order)}
    if not is_tree:
        heads = {word: random.randint(0, len(forms)) for word in heads}

    def line(word):
        head = heads[word]
        relation = random.choice(RELATIONS.split()) if head else "root"
        deps = [f"{head}:{relation}", f"{random.randint(0, len(forms))}:nmod:of", "1.1:obj"]
        fields = [word + 1, forms[word], random.choice("_ab"), random.choice(["NOUN", "ADP"])]
        fields += [random.choice("xy"), random.choice(FEATS), head, relation]
        return "\t".join(map(str, [*fields, "|".join(deps[: random.randint(0, 3)]) or "_", "_"]))

    return "\n".join(row if isinstance(row, str) else line(row) for row in rows) + "\n\n"


def tagged(random, tokens):
    return "".join(f"{token}\t{random.choice(TAGS[:4])}\n" for token in tokens) + "\n"


def damaged(random, sentences):
    """Drop, add or change a few tokens, and perhaps lose a sentence."""
    kept = []
    for tokens in sentences:
        tokens = list(tokens)
        at, slip = random.randrange(len(tokens)), random.randrange(10)
        if slip < 3:
            tokens[at : at + 1] = [[], [tokens[at], "zz"], ["UNK"]][slip]
        if tokens and slip != 3:
            kept.append(tokens)
    return kept or sentences


@st.composite
def treebank_pairs(draw):
    """Gold and system in any format, with every kind of difference between them."""
    random = draw(randoms)
    characters = text(random, 70, "abcdefghijklmnop")
    gold = segmentation(random, characters)
    system = gold if random.random() < 0.5 else segmentation(random, characters)
    system = damaged(random, system) if random.random() < 0.5 else system
    if random.random() < 0.15:
        return tuple("".join(tagged(random, tokens) for tokens in side) for side in (gold, system))
    if random.random() < 0.5:
        return tuple("".join(tree(random, s, traces=True) for s in side) for side in (gold, system))
    is_tree = random.random() < 0.8
    return (
        "".join(dependencies(random, tokens, 0.1) for tokens in gold),
        "".join(dependencies(random, tokens, 0.1, is_tree) for tokens in system),
    )
