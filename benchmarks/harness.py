"""What a benchmark case is, and how one is timed."""

import copy
import gc
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import psutil

from temporalmicro.stats import baseline


@dataclass
class Case:
    """One stage on one input. `target` is how many times faster than the fastest peer it should be."""

    stage: str
    input: str
    ours: Callable[[], object]
    peers: dict[str, Callable[[], object]] = field(default_factory=dict)
    target: float = 2.0


def afresh(stage: Callable[..., object], study: object, *arguments: object) -> Callable[[], object]:
    """A call on a new copy of the study each time, since stages remember what they found out about one."""

    def call() -> object:
        baseline._BY_CONTENT.clear()
        return stage(copy.copy(study), *arguments)

    return call


@dataclass
class Timing:
    first: float
    best: float
    added_bytes: int


def _resident(process: psutil.Process) -> int:
    """The memory of a process and all below it. A fork counts only for the pages that it does not share."""
    total = process.memory_info().rss
    for child in process.children():
        with suppress(psutil.Error):
            is_fork = child.cmdline() == process.cmdline()
            total += child.memory_full_info().uss if is_fork else _resident(child)
    return total


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def measure(call: Callable[[], object], budget: float = 4.0) -> Timing:
    """Time a first call while watching memory, then repeat it up to five times within `budget` seconds."""
    gc.collect()
    process, done = psutil.Process(), threading.Event()
    sizes = [_resident(process)]

    def watch() -> None:
        while not done.wait(0.02):
            sizes.append(_resident(process))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        times = [_seconds(call)]
    finally:
        done.set()
        watcher.join()
    while len(times) < 6 and sum(times[1:]) < budget:  # once at least, since watching slows the first
        times.append(_seconds(call))
    return Timing(times[0], min(times), max(sizes) - sizes[0])
