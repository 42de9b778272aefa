"""Proves two similar circuits equal piece by piece, where one query for the whole would not end."""

from __future__ import annotations

from collections.abc import Mapping

from proofs.symbolic.arrays import Array, evaluate
from proofs.symbolic.bits import Bits, Pool, ordered
from proofs.symbolic.smt import Prover


def prove_equal(known: Bits, other: Bits, given: Bits, samples: Mapping[Bits, Array]) -> None:
    """Each term of `other` that is proved equal to a term of `known` is replaced by it, from the
    inputs up. The samples, which should meet `given`, only suggest which pairs to try."""
    pool, prover = Pool(), Prover()
    inputs = {term: term for term in samples}
    prover.assume(given)
    known = pool.copy(known, inputs)
    ours, theirs = ordered([known], inputs), ordered([other], inputs)
    values = dict(zip([*ours, *theirs], evaluate([*ours, *theirs], samples)))
    alike = {(term.width, values[term].tobytes()): term for term in reversed(ours)}
    copies = dict(inputs)
    for term in theirs:
        copy = pool.make(term.op, term.width, tuple(copies[arg] for arg in term.args), term.value)
        match = alike.get((term.width, values[term].tobytes()), copy)
        worth_trying = copy not in values and match is not copy and len(set(values[term])) > 1
        proved = worth_trying and prover.example(~copy.equals(match)) is None
        copies[term] = match if proved else copy
    prover.prove(copies[other].equals(known))
