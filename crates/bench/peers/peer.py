"""A peer of Faultline's: it enumerates the minimal correction sets (MCSs) of exported systems, up to a size.

Usage: python peer.py z3 | rc2:SOLVER | lbx:SOLVER

Each line of input is a JSON object with a system's `text` and the largest `size`. The answer is the line `ready`, once
the system is parsed and in the solver, and then an object with the `sets` and the `seconds` since. A set holds indices
of soft constraints, from 0.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator

import by_pysat
import by_z3

Loader = Callable[[str, int], Iterator[list[int]]]


def loader(name: str) -> Loader:
    algorithm, _, solver = name.partition(":")
    loaders: dict[str, Loader] = {
        "z3": by_z3.load,
        "rc2": lambda text, size: by_pysat.load_rc2(text, size, solver),
        "lbx": lambda text, size: by_pysat.load_lbx(text, size, solver),
    }
    return loaders[algorithm]


def main() -> None:
    load = loader(sys.argv[1])
    for line in sys.stdin:
        question = json.loads(line)
        enumeration = load(question["text"], question["size"])
        print("ready", flush=True)
        start = time.perf_counter()
        sets = list(enumeration)
        seconds = time.perf_counter() - start
        print(json.dumps({"seconds": seconds, "sets": sets}), flush=True)


if __name__ == "__main__":
    main()
