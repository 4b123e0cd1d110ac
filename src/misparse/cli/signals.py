"""Ends the process tidily when it is told to stop, or loses its terminal."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType

from misparse.core.support.files import remove_temporary_files

STOPPING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
GRACE = 3  # seconds for worker processes to end and for the browser to restore the terminal


@contextmanager
def exiting_on_signals(leave: Callable[[int], object] = sys.exit) -> Iterator[None]:
    """Have SIGTERM and SIGHUP call `leave` with an exit status, unless ignored, as by nohup."""
    handler = partial(stop, leave)
    previous = {}
    if threading.current_thread() is threading.main_thread():
        heeded = [number for number in STOPPING if signal.getsignal(number) != signal.SIG_IGN]
        previous = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, old in previous.items():
            if signal.getsignal(number) is handler:
                signal.signal(number, old)


def stop(leave: Callable[[int], object], number: int, frame: FrameType | None) -> None:
    """Handle a signal to stop. The temporary files go first, since SIGKILL may follow."""
    for each in STOPPING:  # a second signal must not cut the tidying short
        signal.signal(each, signal.SIG_IGN)
    remove_temporary_files()
    status = 128 + number  # as shells report a signal
    # An orderly exit waits for every thread, and one may be reading a pipe that never ends.
    deadline = threading.Timer(GRACE, exit_at_once, [status])
    deadline.daemon = True
    deadline.start()
    leave(status)


def exit_at_once(status: int) -> None:
    """End the process without waiting for its threads."""
    remove_temporary_files()
    os._exit(status)
