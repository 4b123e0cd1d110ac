"""Compares `--official` with the EVALB program, on generated trees and parameter files.

    python benchmarks/against_evalb.py PATH/TO/evalb [--cases 500] [--seed 0]

Each case on which the two differ is printed, and the exit status is then 1.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from misparse import MisparseError
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings

LABELS = ["S", "NP", "VP", "ADVP", "PRT", "NP-SBJ", "VP=2", "TOP", "-X-"]
TAGS = ["NN", "NNS", "VB", "POS", "''", ",", ".", "NN-HLN"]
WORDS = ["tide", "Tide", "TIDE", "net", "gull", "turns", "é", "'", "'", '"', "/", "-LRB-"]
FIGURES = {
    "Number of Valid sentence": "sentences",
    "Complete match": "complete_match",
    "Average crossing": "average_crossing",
    "No crossing": "no_crossing",
    "2 or less crossing": "two_or_less_crossing",
    "Tagging accuracy": "tag_accuracy",
}

type Leaf = tuple[str, str]


def parameters(random: Random) -> str:
    names = ["S", "NP", "VP", "ADVP", "PRT", "TOP", "NN", "NNS", "VB", ",", "."]
    lines = [f"DELETE_LABEL {name}" for name in ("TOP", "-NONE-", "''", ",", ".")]
    lines += [f"QUOTE_LABEL {tag}" for tag in ("''", "POS", "NN", ",")]
    lines += [f"DELETE_LABEL_FOR_LENGTH {tag}" for tag in ("-NONE-", ",")]
    lines = [line for line in lines if random.random() < 0.8]
    optional = [f"EQ_LABEL {' '.join(random.sample(names, 2))}" for _ in range(8)]
    optional += ["EQ_WORD tide Tide", "EQ_WORD Tide TIDE", "EQ_WORD ' /", "EQ_LABEL S NP VP"]
    optional += [f"CUTOFF_LEN {random.randint(0, 8)}", f"LABELED {random.choice('012x')}"]
    optional += [f"DELETE_LABEL {random.choice(names)}", "DISC_ONLY 1", "# a comment", ""]
    lines += [line for line in optional if random.random() < 0.35]
    spellings = ["{}", "{}  ", "{} # why", " {}"]
    lines = [random.choices(spellings, [20, 2, 1, 1])[0].format(line) for line in lines]
    return "\n".join(["MAX_ERROR 100000", *lines, ""])


def tree(random: Random, leaves: list[Leaf]) -> str:
    nodes = [f"({tag} {word})" for tag, word in leaves]
    for _ in range(random.randint(0, 2 * len(nodes))):
        start = random.randrange(len(nodes))
        end = start + random.randint(1, 3)
        nodes[start:end] = [f"({random.choice(LABELS)} {' '.join(nodes[start:end])})"]
    return f"({random.choice(['TOP', 'TOP', 'ROOT', '', 'S'])} {' '.join(nodes)})"


def leaf(random: Random) -> Leaf:
    return (
        ("-NONE-", "*") if random.random() < 0.04 else (random.choice(TAGS), random.choice(WORDS))
    )


def sentence(random: Random) -> tuple[str, str]:
    """A line of gold, and the system's line for it."""
    leaves = [leaf(random) for _ in range(random.randint(0, 7))]
    leaves.insert(random.randint(0, len(leaves)), (random.choice(TAGS), random.choice(WORDS)))
    parsed = []
    for tag, word in leaves:
        if word in "'\"/" and random.random() < 0.4:
            parsed.append((random.choice(["''", "POS", "NN"]), word))
        else:
            ways = [(tag, word), (random.choice(TAGS), word), (tag, word.upper()), leaf(random)]
            parsed += random.choices(ways, [40, 3, 1, 1])
    shape = random.random()
    gold = tree(Random(shape), leaves)
    system = tree(Random(shape), parsed)
    relabelled = re.sub(r"\((?:NP|VP|S) ", lambda _: f"({random.choice(LABELS)} ", system)
    half = len(parsed) // 2
    fragments = " ".join(tree(random, part) for part in (parsed[:half], parsed[half:]) if part)
    answers = [system, relabelled, tree(random, parsed), fragments]
    failures = ["", "(())", system[:-1], system + ")"]
    system = random.choices(answers + failures, [5, 8, 8, 1, 2, 1, 1, 1])[0]
    return ("" if random.random() < 0.03 else gold), system


def treebanks(random: Random) -> tuple[str, str]:
    lines = [sentence(random) for _ in range(12)]
    gold, system = [line for line, _ in lines], [line for _, line in lines]
    # Lose a line, so that the rest are out of step. An empty line that put them back in step
    # would be taken for spacing, which is the one intended difference.
    if all(gold) and random.random() < 0.15:
        system = [line or "(())" for line in system]
        del system[random.randrange(len(system))]
    return "\n".join(gold) + "\n", "\n".join(system) + "\n"


def evalb_figures(program: str, gold: Path, system: Path, prm: Path) -> list[str]:
    command = [program, "-p", str(prm), str(gold), str(system)]
    output = subprocess.run(command, capture_output=True, text=True, errors="replace", check=True)
    names = "|".join(["Bracketing Recall", "Bracketing Precision", *FIGURES])
    values = re.findall(rf"^(?:{names}) += +(\S+)", output.stdout, re.MULTILINE)
    return [f"{float(value):.2f}" for value in values]


def our_figures(gold: Path, system: Path, prm: Path) -> list[str]:
    try:
        score = Evaluation(gold, system, Settings(official=True, prm=str(prm))).score
    except MisparseError as refusal:
        return [str(refusal)]
    values = []
    for subset, statistics in score.statistics.items():
        brackets = score.metrics["brackets" + subset.removeprefix("all")]
        sentences, *others = (statistics[name] for name in FIGURES.values())
        values += [sentences, brackets.recall, brackets.precision, *others]
    return [f"{value:.2f}" for value in values]


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare --official with EVALB.")
    parser.add_argument("evalb", help="the path of the program")
    parser.add_argument("--cases", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    differing = 0
    with TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("gold", "system", "prm")]
        for seed in range(arguments.seed, arguments.seed + arguments.cases):
            random = Random(seed)
            texts = [*treebanks(random), parameters(random)]
            for file, text in zip(files, texts):
                file.write_text(text, "utf-8")
            theirs, ours = evalb_figures(arguments.evalb, *files), our_figures(*files)
            if theirs != ours:
                differing += 1
                print(f"== seed {seed}", *texts, f"EVALB    {theirs}", f"misparse {ours}", sep="\n")
    print(f"{differing} of {arguments.cases} cases differ")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
