"""Compare `misparse --official` with CoNLL-2005's srl-eval.pl on generated files.

    python benchmarks/against_srl_eval.py PATH/TO/srl-eval.pl [--files 100] [--seed 0]

Every figure that the scorer prints is compared. The first sentence on which the two differ is
shown, and the exit status is then 1.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import misparse

LABELS = ["A0", "A1", "A1", "A2", "ARG0", "AM-TMP", "R-A0", "C-A0", "C-A1", "V", "C-V"]
METRICS = {"Overall": "roles", "V": "predicates", "Unlabeled": "unlabelled"}
ROW = re.compile(r"^ *(\S+) +(\d+) +(\d+) +(\d+) +\d+\.", re.MULTILINE)
SENTENCES = 25  # in a file
# A right argument, since the scorer divides by their number, and a V by which the format is told.
FIRST = "- (A0*)\nrun (V*)\n\n"

type Piece = tuple[str, int, int]
type Propositions = dict[int, tuple[str, list[Piece]]]  # lemma and pieces, by predicate


def random_pieces(random: Random, start: int, end: int) -> list[Piece]:
    """Return pieces between two words, a few of which have another piece inside."""
    pieces = []
    while start < end:
        stop = min(start + random.randint(1, 3), end)
        if random.random() < 0.5:
            label = random.choice(LABELS)
            pieces.append((label, start, stop))
            if random.random() < 0.15:
                first = random.randrange(start, stop)
                last = random.randint(first + 1, stop)
                # A continuation on just the words of another label is a known difference.
                if (first, last) != (start, stop) or not label.startswith("C-"):
                    pieces.append((random.choice(["AM-LOC", "AM-MNR"]), first, last))
        start = stop
    return pieces


def random_column(random: Random, predicate: int, length: int) -> list[Piece]:
    verb = [("V", predicate, predicate + 1)]
    kind = random.random()
    if kind < 0.05:
        return []
    if kind < 0.2:
        return verb
    if kind < 0.3:
        return random_pieces(random, 0, length)
    return random_pieces(random, 0, predicate) + verb + random_pieces(random, predicate + 1, length)


def random_sentence(random: Random, length: int) -> Propositions:
    predicates = random.sample(range(length), random.randint(0, min(3, length)))
    return {word: ("run", random_column(random, word, length)) for word in predicates}


def with_mistakes(random: Random, gold: Propositions, length: int) -> Propositions:
    system = random_sentence(random, length) if random.random() < 0.15 else {}
    for word, (lemma, pieces) in gold.items():
        kind = random.random()
        if kind < 0.1:
            continue
        if kind < 0.2:
            lemma = "ran"
        elif kind < 0.4:
            pieces = random_column(random, word, length)
        elif kind < 0.7:
            pieces = [piece for piece in pieces if random.random() < 0.8]
        system[word] = lemma, pieces
    return system


def as_props(sentence: Propositions, length: int) -> str:
    columns = [[sentence[word][0] if word in sentence else "-" for word in range(length)]]
    for word in sorted(sentence):
        cells = ["*"] * length
        for label, start, end in reversed(sentence[word][1]):
            cells[start] = f"({label}{cells[start]}"
            cells[end - 1] += ")"
        columns.append(cells)
    return "".join(" ".join(row) + "\n" for row in zip(*columns)) + "\n"


def random_pair(random: Random) -> tuple[str, str]:
    length = random.randint(2, 10)
    gold = random_sentence(random, length)
    if random.random() < 0.05:  # as AllenNLP writes a predicate that is the first word
        gold = {0: ("-", [("V", 0, 1), *random_pieces(random, 1, length)])}
        return as_props(gold, length), as_props(gold, length)
    return as_props(gold, length), as_props(with_mistakes(random, gold, length), length)


def scorer_figures(program: Path, gold: Path, system: Path) -> dict[str, object]:
    command = ["perl", program, "-C", "-noW", gold, system]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    sentences, propositions, perfect = re.findall(r": +([\d.]+)$", text, re.MULTILINE)[:3]
    figures = {"sentences": int(sentences), "propositions": int(propositions), "perfect": perfect}
    for name, correct, excess, missed in ROW.findall(text):
        figures[name] = int(correct), int(correct) + int(missed), int(correct) + int(excess)
    return figures


def own_figures(gold: Path, system: Path) -> dict[str, object]:
    result = misparse.evaluate(gold, system, official=True)
    propositions = result.metrics["propositions"]
    figures = {
        "sentences": result.score.sentences.gold,
        "propositions": propositions.gold,
        "perfect": f"{propositions.recall:.2f}",
    }
    figures |= {row[0]: row[1:4] for row in result.by("label").rows()}
    for name, key in METRICS.items():
        metric = result.metrics[key]
        figures[name] = metric.correct, metric.gold, metric.system
    return figures


def differences(program: Path, pairs: list[tuple[str, str]]) -> list[str]:
    with TemporaryDirectory() as folder:
        gold, system = Path(folder, "gold.props"), Path(folder, "system.props")
        gold.write_text(FIRST + "".join(pair[0] for pair in pairs))
        system.write_text(FIRST + "".join(pair[1] for pair in pairs))
        theirs, ours = scorer_figures(program, gold, system), own_figures(gold, system)
    return [
        f"{name}: srl-eval.pl has {theirs.get(name)}, misparse {ours.get(name)}"
        for name in sorted(theirs.keys() | ours.keys())
        if theirs.get(name) != ours.get(name)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random = Random(options.seed)
    for _ in range(options.files):
        pairs = [random_pair(random) for _ in range(SENTENCES)]
        if differences(options.program, pairs):
            pairs = next(([pair] for pair in pairs if differences(options.program, [pair])), pairs)
            for side, texts in zip(("gold", "system"), zip(*pairs)):
                print(f"{side}:\n{FIRST}{''.join(texts)}")
            print(*differences(options.program, pairs), sep="\n")
            return 1
    print(f"All figures agree on {options.files} files of {SENTENCES} sentences.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
