"""Times contenders in turn, each in a process of its own, so that memory and time-outs are its own too."""

import multiprocessing
import re
import resource
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from benchmarks import data

# A contender this slow is timed once: more runs would not change the picture.
_SLOW = 8
_MEMORY_CAP = 16 * 2**30


@dataclass
class Timing:
    totals: list = field(default_factory=list)
    gibibytes: float = 0
    answer: tuple = ()
    failure: str = ""

    @property
    def seconds(self):
        return statistics.median(self.totals)


@dataclass(frozen=True)
class OnOtherCode:
    """A contender that imports basketsql from this folder's src/."""

    folder: Path
    contender: Callable

    def __call__(self, con, afterwards):
        return self.contender(con, afterwards)


def _serve(pipe, contender, check, is_capped):
    if is_capped:
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_CAP, _MEMORY_CAP))
    con = data.connect()
    while pipe.recv():
        afterwards = ExitStack()
        started = time.perf_counter()
        try:
            relation = contender(con, afterwards)
        except MemoryError:
            return
        seconds = time.perf_counter() - started
        # getrusage would also count what the parent held when it started this process.
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 2**20
        pipe.send((seconds, peak, relation.aggregate(check).fetchall()[0]))
        afterwards.close()


def _run_once(process, pipe, timing, timeout):
    pipe.send(True)
    try:
        if not pipe.poll(timeout):
            timing.failure = f"over {timeout} s"
            process.kill()
            return
        seconds, timing.gibibytes, timing.answer = pipe.recv()
    except (EOFError, ConnectionError):
        timing.failure = "failed"
        return
    timing.totals.append(seconds)


def race(contenders, check="count(*)", rounds=5, timeout=60, is_capped=True):
    """Median times by name. `check` is an aggregate over each answer. The first round only warms up."""
    context = multiprocessing.get_context("spawn")
    timings = {name: Timing() for name in contenders}
    with ExitStack() as stack:
        workers = {}
        for name, contender in contenders.items():
            pipe, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, contender, check, is_capped))
            other = [str(contender.folder / "src")] if isinstance(contender, OnOtherCode) else []
            with patch.object(sys, "path", [*other, *sys.path]):
                process.start()
            theirs.close()
            stack.callback(process.join)
            stack.callback(process.kill)
            workers[name] = process, pipe
        for number in range(rounds + 1):
            for name, (process, pipe) in list(workers.items()):
                timing = timings[name]
                _run_once(process, pipe, timing, timeout)
                if timing.failure or (number == 0 and timing.seconds > _SLOW):
                    workers.pop(name)[0].kill()
                elif number == 0:
                    timings[name] = Timing()
    return timings


def agreed(timings):
    answers = {name: timing.answer for name, timing in timings.items() if not timing.failure}
    if len(set(answers.values())) != 1:
        raise AssertionError(f"the answers differ: {answers}")
    return next(iter(answers.values()))


def print_table(title, header, rows):
    print(f"\n{title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
