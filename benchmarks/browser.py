"""Times the browser in a pseudo-terminal, from outside, and prints the ratios.

    python benchmarks/browser.py DATA

DATA holds english/{gold,large-model}.conllu. udeval comes with the development dependencies.
"""

import argparse
import fcntl
import os
import platform
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from speed import BIN, Command, compile_misparse, enlarge, measure

EMPTY: Command = [
    sys.executable,
    "-c",
    "from textual.app import App; from textual.widgets import Static\n"
    "class Empty(App):\n"
    "    BINDINGS = [('q', 'quit')]\n"
    "    def compose(self): yield Static('empty')\n"
    "Empty().run()",
]
CONTROLS = re.compile(rb"\x1b\[[0-9;?<>]*[ -/]*[@-~]")
FILTERS = [
    "class:pp-attachment gold.head.upos:NOUN system.head.upos:VERB len>25",
    "class:coordination or class:modifier-type",
    "word:/^[A-Z]+$/",
    "gold.label:nmod -mistagged:yes",
    "direction:high cost>0",
]
STARTS = 7


class Terminal:
    def __init__(self, command: Command, folder: str) -> None:
        self.keys, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        own = {"MISPARSE_STATE": folder, "MISPARSE_REVIEW": f"{folder}/review.sqlite"}
        environment = {**os.environ, **own, "TERM": "xterm-256color"}
        self.seen, self.start = b"", time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            stderr=child,
            env=environment,
            start_new_session=True,
        )
        os.close(child)

    def shows(self, pattern: str, patience: float = 20) -> float:
        """The seconds from the last key, or from the start, until the pattern is written."""
        while not re.search(pattern.encode(), CONTROLS.sub(b"", self.seen[-60_000:])):
            if time.perf_counter() - self.start > patience:
                sys.exit(f"the screen never showed {pattern!r}")
            if select.select([self.keys], [], [], 1)[0]:
                self.seen += os.read(self.keys, 1 << 16)
        return time.perf_counter() - self.start

    def resident(self) -> float:
        """The MB that it and its worker processes hold now."""
        listed = subprocess.check_output(["ps", "-A", "-o", "pgid=", "-o", "rss="], text=True)
        rows = (map(int, line.split()) for line in listed.splitlines())
        return sum(size for group, size in rows if group == self.process.pid) / 2**10

    def press(self, keys: str) -> Terminal:
        """Once the screen has come to rest."""
        while select.select([self.keys], [], [], 0.15)[0]:
            os.read(self.keys, 1 << 16)
        self.seen, self.start = b"", time.perf_counter()
        os.write(self.keys, keys.encode())
        return self


@contextmanager
def running(command: Command) -> Iterator[Terminal]:
    """Nothing is remembered from one run to the next."""
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(command, folder)
        try:
            yield terminal
        finally:
            terminal.process.kill()
            terminal.process.wait()
            os.close(terminal.keys)


def first_screens(commands: dict[str, Command]) -> dict[str, tuple[float, float]]:
    """Until the first frame, and until an error is drawn. In turns, so a busy spell hits all."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(STARTS):
        for name, command in commands.items():
            patterns = ["empty"] * 2 if command is EMPTY else ["reading|LAS", "✓"]
            with running(command) as terminal:
                times[name].append((terminal.shows(patterns[0]), terminal.shows(patterns[1])))
    return {
        name: (min(t[0] for t in runs), min(t[1] for t in runs)) for name, runs in times.items()
    }


def session(command: Command) -> tuple[float, float, float, float]:
    """Seconds to load, for a key and for a filter; and peak memory in MB, with the workers'."""
    with running(command) as terminal:
        with ThreadPoolExecutor() as pool:
            loading, together = pool.submit(terminal.shows, r"LAS \d", 300), 0.0
            while not wait([loading], 0.25).done:
                together = max(together, terminal.resident())
        terminal.press("G").shows(" of ")  # the end of a large file has to be parsed again
        keys = [terminal.press("p").shows(r"\d of \d") for _ in range(40)]
        filters = []
        for query in FILTERS * 3:
            terminal.press("/").press("\x15").press(query).shows(re.escape(query))
            filters.append(terminal.press("\r").shows("errors? in"))
        os.kill(terminal.process.pid, signal.SIGKILL)
        peak = os.wait4(terminal.process.pid, 0)[2].ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return loading.result(), median(keys), median(filters), max(megabytes, together)


def row(job: str, ours: str, peer: str, ratio: float, most: float | None) -> None:
    verdict = f"within {most:g}×: {'met' if ratio <= most else 'MISSED'}" if most else ""
    print(f"| {job} | {ours} | {peer} | {ratio:.2f}× | {verdict} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-udeval", action="store_true", help="which takes a minute and 3 GB")
    options = parser.parse_args()
    compile_misparse()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Job | misparse | Peer | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        few = [options.data / "english" / f"{name}.conllu" for name in ("gold", "large-model")]
        many = enlarge(few, 40, Path(folder))
        sizes: dict[str, Command] = {
            "small": [BIN / "misparse", *few],
            "large": [BIN / "misparse", *many],
        }
        starts = first_screens({"empty": EMPTY, **sizes})
        empty = starts["empty"][0]
        for n, (job, most) in enumerate([("First screen", 3), ("First error drawn", None)]):
            for size in sizes:
                ours = starts[size][n]
                row(
                    f"{job}, {size}",
                    f"{ours:.2f} s",
                    f"empty app {empty:.2f} s",
                    ours / empty,
                    most,
                )
        small, large = map(session, sizes.values())
        row(
            "All read, large",
            f"{large[0]:.1f} s",
            f"small {small[0]:.1f} s",
            large[0] / small[0],
            None,
        )
        for n, job in enumerate(["Key press to repaint", "Filter to repaint"], 1):
            ours, peer = (f"{1000 * times[n]:.0f} ms" for times in (large, small))
            row(f"{job}, large", ours, f"small {peer}", large[n] / small[n], 2)
        if not options.no_udeval:
            theirs = measure([BIN / "udeval", *many])[1]
            row(
                "Memory, large",
                f"{large[3]:.0f} MB",
                f"udeval {theirs:.0f} MB",
                large[3] / theirs,
                0.25,
            )
        else:
            print(f"| Memory, large | {large[3]:.0f} MB | udeval skipped | | |")


if __name__ == "__main__":
    main()
