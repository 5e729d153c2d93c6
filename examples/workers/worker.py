"""Serves Python functions to `amphibox compare --worker`, with no start-up in their time.

    amphibox compare --worker 'python3 worker.py day15.py solve'
    amphibox compare --worker 'python3 worker.py day15.py part1 part2'

A function takes the input's text. One function returns both answers, or the one that `--part`
asks for; two return one each. `None` stands for "no solution". docs/compare.md has the protocol.
"""

import importlib.util
import os
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

Function = Callable[[str], Any]


def load(path: Path, names: list[str]) -> list[Function]:
    """Imports a source file, which can import its neighbours as it does when it is run."""
    sys.path.insert(0, str(path.resolve().parent))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if spec is None or spec.loader is None:
        sys.exit(f"error: {path} is not a Python source")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return [getattr(module, name) for name in names]


def solve(functions: list[Function], parts: list[int], text: str) -> str:
    """The reply to one request. The clock is read around the solver alone."""
    called = functions if len(functions) == 1 else [functions[part - 1] for part in parts]
    start = time.perf_counter_ns()
    answers = [function(text) for function in called]
    nanoseconds = time.perf_counter_ns() - start
    if len(functions) == 1 and isinstance(answers[0], (tuple, list)):
        answers = [answers[0][part - 1] for part in parts]
    words = ("none" if answer is None else str(int(answer)) for answer in answers)
    return f"ok {nanoseconds} {' '.join(words)}"


def serve(functions: list[Function], requests: BinaryIO, replies: BinaryIO) -> None:
    """Answers requests until there are no more."""

    def say(line: str) -> None:
        replies.write(f"amphibox {' '.join(line.split())}\n".encode(errors="replace"))
        replies.flush()

    say("ready 1")
    while header := requests.readline():
        _, parts, length = header.decode().split()
        text = requests.read(int(length)).decode()
        try:
            say(solve(functions, [int(part) for part in parts], text))
        except Exception as error:  # noqa: BLE001 (whatever a solver raises is its result)
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}:{place.lineno}"
            say(f"error {type(error).__name__}: {error} at {where}")


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit("usage: worker.py SOURCE FUNCTION [FUNCTION_FOR_PART_2]")
    # The protocol gets the real streams to itself: the solver reads nothing and prints to stderr.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    source, names = sys.argv[1], sys.argv[2:]
    sys.argv = [source]
    serve(load(Path(source), names), requests, replies)


if __name__ == "__main__":
    main()
