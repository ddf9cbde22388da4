"""MCSs of an SMT-LIB export by increasing size (Liffiton and Sakallah, 2008), on one incremental z3 solver."""

import re
from collections.abc import Iterator

import z3


def load(text: str, size: int) -> Iterator[list[int]]:
    """Parses the system at once. The solving is left to the iterator."""
    logic = re.search(r"\(set-logic (\w+)\)", text)
    solver = z3.SolverFor(logic[1]) if logic and logic[1] == "QF_BV" else z3.Solver()
    solver.from_string(text[: text.rindex("(check-sat")])
    keeps = [z3.Bool(name) for name in re.findall(r"\(declare-const (keep_\d+) Bool\)", text)]
    drops = [z3.Not(keep) for keep in keeps]
    limits = []
    for most in range(1, min(size, len(keeps)) + 1):
        limits.append(z3.Bool(f"at most {most}"))
        solver.add(z3.Implies(limits[-1], z3.AtMost(*drops, most)))
    # One word that tells every selector, as each call from Python is slow.
    bits = [z3.If(keep, z3.BitVecVal(0, 1), z3.BitVecVal(1, 1)) for keep in reversed(keeps)]
    dropped = z3.Concat(z3.BitVecVal(0, 1), z3.BitVecVal(0, 1), *bits)

    def correction_sets() -> Iterator[list[int]]:
        if solver.check(z3.And(keeps)) == z3.sat:
            return
        for limit in limits:
            while (answer := solver.check(limit)) == z3.sat:
                word = solver.model().eval(dropped, model_completion=True).as_long()
                members = [index for index in range(word.bit_length()) if word >> index & 1]
                solver.add(z3.Or([keeps[index] for index in members]))
                yield members
            if answer == z3.unknown:
                raise RuntimeError(f"z3 gave up: {solver.reason_unknown()}")
            if len(solver.unsat_core()) == 0:
                return

    return correction_sets()
