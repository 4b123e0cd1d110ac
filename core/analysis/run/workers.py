"""Runs a function over many items: here, in processes of this machine, or on a Dask cluster."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
lazy import threading
lazy from concurrent.futures import CancelledError, Executor, Future
lazy from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
lazy from importlib.util import find_spec
lazy from multiprocessing import get_context, parent_process, resource_tracker

lazy from distributed import Client, KilledWorker

from misparse.core import VERSION
from misparse.core.support.notes import MisparseError

LARGE_INPUT = 8_000_000  # bytes; less than this is scored before other processes have started
# A treebank is millions of objects. Looking through them for garbage as often as Python does by
# default would take a fifth of the run.
RARE_COLLECTION = 10_000, 10, 1000
CLUSTER_TIMEOUT = 20  # seconds to wait for a scheduler, and for its first worker


class Workers(NamedTuple):
    """The processes that share a job, as --jobs and --scheduler give them."""

    jobs: int | None = 1  # None for one to each core
    scheduler: str | None = None

    def for_input(self, size: int) -> Workers:
        """Return no more processes than are worth starting for so many bytes."""
        useful = 4 * size // LARGE_INPUT if size > LARGE_INPUT else 1
        return self._replace(jobs=min(self.jobs or os.process_cpu_count() or 1, useful))

    @property
    def are_elsewhere(self) -> bool:
        """Whether the work is done outside this process."""
        return bool(self.scheduler) or self.jobs != 1

    def map[A, R](self, function: Callable[[A], R], items: Iterable[A]) -> Iterator[tuple[A, R]]:
        """Yield each item with its result, in order.

        Only a few items are under way at a time, so that memory stays flat.
        """
        if not self.are_elsewhere:
            yield from ((item, function(item)) for item in items)
            return
        waiting: deque[tuple[A, Future[R]]] = deque()
        pool = on_cluster(self.scheduler) if self.scheduler else in_processes(self.jobs or 1)
        with pool as (executor, size):
            for item in items:
                with interrupts_blocked():
                    waiting.append((item, executor.submit(function, item)))
                if len(waiting) > size + 2:
                    oldest, future = waiting.popleft()
                    yield oldest, future.result()
            while waiting:
                oldest, future = waiting.popleft()
                yield oldest, future.result()


@contextmanager
def in_processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    """Start some processes, and give their executor with how many items it works on at once."""
    # Forking is unsafe beside the threads of Polars and Textual, and Windows cannot.
    executor = ProcessPoolExecutor(min(jobs, 60), get_context("spawn"), start_worker)
    try:
        yield executor, jobs
    except BrokenProcessPool:
        raise MisparseError("a worker process was killed; --jobs 1 needs less memory") from None
    finally:
        executor.shutdown(cancel_futures=True)


def prepare_to_spawn() -> None:
    """Start Python's resource tracker, which needs standard error before Textual takes it."""
    if os.name == "posix":
        resource_tracker.ensure_running()


def start_worker() -> None:
    """Set up a worker process, so that it ends when its parent does."""

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["POLARS_MAX_THREADS"] = "1"
    gc.set_threshold(*RARE_COLLECTION)


@contextmanager
def interrupts_blocked() -> Iterator[None]:
    """Block Ctrl+C. A process started meanwhile inherits that, and leaves Ctrl+C to this one."""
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
    """Connect to a Dask cluster, and give its executor with how many items to send at once.

    Pieces are sent as text, so the workers need misparse but not the files.
    """
    if not find_spec("distributed"):
        raise MisparseError("--scheduler needs Dask: install misparse with its extra `dask`")
    try:
        with Client(address, timeout=CLUSTER_TIMEOUT, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=CLUSTER_TIMEOUT)
            if set(client.run(version).values()) != {VERSION}:
                raise ImportError
            yield client.get_executor(pure=False), 2 * sum(client.nthreads().values())
    except ImportError:
        raise MisparseError(f"{address}: its workers need misparse {VERSION} installed") from None
    except (OSError, ValueError, KilledWorker, CancelledError) as error:
        cause = str(error).split("\n")[0] or "the scheduler is gone"
        raise MisparseError(f"{address}: the cluster failed: {cause}") from None


def version() -> str:
    """Return the version of misparse in the process that runs this."""
    return VERSION
