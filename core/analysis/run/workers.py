"""Runs a function over many items: here, in processes of this machine, or on a Dask cluster."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
lazy from concurrent.futures import CancelledError, Executor, Future
lazy from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
lazy from multiprocessing import get_context, parent_process, resource_tracker

from misparse.core import VERSION
from misparse.core.support.notes import MisparseError

WORTH_IT = 8_000_000  # bytes of input; less is done before processes have started
# A treebank is millions of objects. Looking through them for garbage as often as Python does by
# default would take a fifth of the run.
RARE_COLLECTION = 10_000, 10, 1000
PATIENCE = 20  # seconds to wait for a scheduler, and for its first worker


class Workers(NamedTuple):
    jobs: int | None = 1  # None for one to each core
    scheduler: str | None = None

    def for_input(self, size: int) -> Workers:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        useful = 4 * size // WORTH_IT if size > WORTH_IT else 1
        return self._replace(jobs=min(self.jobs or cores or 1, useful))

    @property
    def are_elsewhere(self) -> bool:
        return bool(self.scheduler) or self.jobs != 1

    def map[A, R](self, function: Callable[[A], R], items: Iterable[A]) -> Iterator[tuple[A, R]]:
        """In order, with only a few items under way, so that memory stays flat."""
        if not self.are_elsewhere:
            yield from ((item, function(item)) for item in items)
            return
        waiting: deque[tuple[A, Future[R]]] = deque()
        with on_cluster(self.scheduler) if self.scheduler else in_processes(self.jobs or 1) as pool:
            executor, size = pool
            for item in items:
                with deaf_to_interrupts():
                    waiting.append((item, executor.submit(function, item)))
                if len(waiting) > size + 2:
                    yield waiting[0][0], waiting.popleft()[1].result()
            while waiting:
                yield waiting[0][0], waiting.popleft()[1].result()


@contextmanager
def in_processes(jobs: int) -> Iterator[tuple[Executor, int]]:

    # Forking is unsafe beside the threads of Polars and Textual, and Windows cannot.
    executor = ProcessPoolExecutor(min(jobs, 60), get_context("spawn"), start_worker)
    try:
        yield executor, jobs
    except BrokenProcessPool:
        raise MisparseError("a worker process was killed; --jobs 1 needs less memory") from None
    finally:
        executor.shutdown(cancel_futures=True)


def prepare_to_spawn() -> None:
    """Python's helper process needs the real standard error, which Textual will take away."""
    if os.name == "posix":
        resource_tracker.ensure_running()


def start_worker() -> None:

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["POLARS_MAX_THREADS"] = "1"
    gc.set_threshold(*RARE_COLLECTION)


@contextmanager
def deaf_to_interrupts() -> Iterator[None]:
    """A process started meanwhile stays so, and Ctrl+C is left for this one to deal with."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def on_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Pieces travel as text, so the workers need misparse but not the files."""

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise MisparseError(
            "--scheduler needs Dask: install misparse with its extra `dask`"
        ) from None
    try:
        with Client(address, timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=PATIENCE)
            if set(client.run(version).values()) != {VERSION}:
                raise ImportError
            yield client.get_executor(pure=False), 2 * sum(client.nthreads().values())
    except ImportError:
        raise MisparseError(f"{address}: its workers need misparse {VERSION} installed") from None
    except (OSError, ValueError, KilledWorker, CancelledError) as error:
        cause = str(error).split("\n")[0] or "the scheduler is gone"
        raise MisparseError(f"{address}: the cluster failed: {cause}") from None


def version() -> str:
    return VERSION
