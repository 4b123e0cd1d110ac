"""Times misparse beside its peers, as whole processes, and prints the ratios.

    python benchmarks/speed.py DATA [--evalb PROGRAM] [--berkeley classify_english.py]
        [--srl-eval srl-eval.pl]

DATA holds english/{gold,large-model}.conllu, biomedical/{gold,in-domain}.mrg and
roles/masc/{gold,older-annotation}.props.
Udapi and udeval come with the development dependencies. A peer that is not given is skipped.
"""

import argparse
import compileall
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

BIN = Path(sys.executable).parent
COLLINS = ["LABELED 1", "CUTOFF_LEN 40", "MAX_ERROR 1000000", "DELETE_LABEL_FOR_LENGTH -NONE-"]
COLLINS += [f"DELETE_LABEL {label}" for label in ("TOP", "-NONE-", ",", ":", "``", "''", ".")]
COLLINS += ["EQ_LABEL ADVP PRT"]
WORDS = {
    ".mrg": re.compile(r"(?<= )[A-Za-z]+(?=\))"),
    ".conllu": re.compile(r"(?<=\n)(?:\d+\t)[A-Za-z]+(?=\t)"),
}
HUGE = "Score CoNLL-U, 10 million words"

Command = list[str | Path]


class Job(NamedTuple):
    name: str
    ours: Command
    peer: str
    theirs: Command | None
    target: float  # the peer's time over ours
    runs: int = 1  # of the peer; misparse gets at least three


def enlarge(pair: list[Path], copies: int, folder: Path) -> list[Path]:
    """Repeat a test set, respelling its rarest words in each copy so that no cache is flattered."""
    pattern = WORDS[pair[0].suffix]
    texts = [path.read_text("utf-8") for path in pair]
    seen = Counter(word.split("\t")[-1] for word in pattern.findall(texts[0]))
    large = [folder / f"large-{path.name}" for path in pair]
    for text, path in zip(texts, large):
        marked = pattern.sub(lambda w: w[0] + "\0" * (seen[w[0].split("\t")[-1]] == 1), text)
        with path.open("w", encoding="utf-8") as out:
            out.writelines(marked.replace("\0", str(copy)) for copy in range(copies))
    return large


def measure(command: Command) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"exit status {process.returncode}: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def jobs(options: argparse.Namespace, folder: Path) -> Iterator[Job]:
    arcs = [options.data / "english" / f"{name}.conllu" for name in ("gold", "large-model")]
    trees = [options.data / "biomedical" / f"{name}.mrg" for name in ("gold", "in-domain")]
    many_arcs, many_trees = enlarge(arcs, 40, folder), enlarge(trees, 20, folder)
    (prm := folder / "collins.prm").write_text("\n".join(COLLINS) + "\n")

    def score(pair: list[Path], jobs: int = 2) -> Command:
        return [BIN / "misparse", "score", *pair, "--format", "json", "--jobs", str(jobs)]

    def errors(pair: list[Path]) -> Command:
        return [BIN / "misparse", "errors", *pair, "--format", "jsonl", "--jobs", "2"]

    def udapi(pair: list[Path]) -> Command:
        gold = ["read.Conllu", "zone=gold", f"files={pair[0]}"]
        system = ["read.Conllu", "zone=pred", f"files={pair[1]}", "ignore_sent_id=1"]
        return [BIN / "udapy", "-q", *gold, *system, "eval.Conll18"]

    evalb = options.evalb and [options.evalb, "-p", prm, *many_trees]
    rooted = [folder / path.name for path in trees]  # the Berkeley analyser needs a root label
    for path, copy in zip(trees, rooted):
        copy.write_text(re.sub(r"(?m)^\( ", "(ROOT ", path.read_text("utf-8")), "utf-8")
    berkeley = options.berkeley and [sys.executable, options.berkeley, *rooted, folder / "berkeley"]
    yield Job("Score CoNLL-U, small", score(arcs), "Udapi", udapi(arcs), 2, runs=9)
    yield Job("Score CoNLL-U, large", score(many_arcs), "Udapi", udapi(many_arcs), 5, runs=3)
    yield Job(
        "Score trees, large, one process", score(many_trees, 1), "EVALB", evalb, 1 / 8, runs=5
    )
    yield Job("Score trees, large", score(many_trees), "EVALB", evalb, 1 / 4, runs=5)
    (folder / "huge").mkdir()
    huge = score(enlarge(arcs, 400, folder / "huge")) if options.only in HUGE else []
    yield Job(HUGE, huge, "1 million", score(many_arcs), 1 / 12, runs=3)
    props = [options.data / "roles/masc" / f"{name}.props" for name in ("gold", "older-annotation")]
    many_props = [folder / path.name for path in props]
    for path, copy in zip(props, many_props):
        copy.write_bytes(path.read_bytes() * 10)
    srl_eval = options.srl_eval and ["perl", options.srl_eval, *many_props]
    yield Job("Score roles, large", score(many_props), "srl-eval.pl", srl_eval, 2, runs=3)
    yield Job("Classify trees, small", errors(trees), "Berkeley", berkeley, 100)
    yield Job("Classify CoNLL-U, small", errors(arcs), "udeval", [BIN / "udeval", *arcs], 2, runs=5)
    yield Job(
        "Classify CoNLL-U, large", errors(many_arcs), "udeval", [BIN / "udeval", *many_arcs], 2
    )


def compile_misparse() -> None:
    """An installed package has its bytecode, as the peers do. An editable one may not."""
    for package in ("misparse", "misparse.core", "misparse.tui"):  # links are not followed
        compileall.compile_dir(Path(find_spec(package).origin).parent, quiet=1)


def ratio(speed_up: float) -> str:
    return f"{speed_up:.1f}× faster" if speed_up >= 1 else f"{1 / speed_up:.1f}× slower"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--evalb", type=Path, help="the compiled EVALB")
    parser.add_argument("--berkeley", type=Path, help="the Berkeley Parser Analyser's script")
    parser.add_argument("--srl-eval", type=Path, help="the CoNLL-2005 scorer")
    parser.add_argument("--only", default="", help="only the jobs whose name has this in it")
    options = parser.parse_args()
    compile_misparse()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Job | misparse | Peer | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for job in jobs(options, Path(folder)):
            if options.only not in job.name:
                continue
            ours, theirs = [], []
            for run in range(max(job.runs, 3)):  # in turns, so that a busy spell hits both
                ours.append(measure(job.ours))
                if job.theirs and run < job.runs:
                    theirs.append(measure(job.theirs))
            cells = [
                job.name,
                "{:.2f} s, {:.0f} MB".format(*min(ours)),
                f"{job.peer} skipped",
                "",
                "",
            ]
            if theirs:
                speed_up = min(theirs)[0] / min(ours)[0]
                verdict = "met" if speed_up >= job.target else "MISSED"
                peer = "{} {:.2f} s, {:.0f} MB".format(job.peer, *min(theirs))
                cells[2:] = peer, ratio(speed_up), f"{ratio(job.target)}: {verdict}"
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
