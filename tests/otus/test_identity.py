"""The alignment kernels and the filtered search, against naive versions and brute force."""

import random
from functools import cache
from itertools import combinations, groupby, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from temporalmicro.otus.greedy import Rule, greedy_seeds
from temporalmicro.otus.identity import _cost_rows, _differences, edits_between, nearest_seeds, pack, sequence_identity


def free_start(length, other):
    return max(0, length - other) + min(8, min(length, other) // 20)


@cache
def anchored_edits(a, b):
    """Edits from the start of both to the end of either, by the full table."""
    row, best = list(range(len(b) + 1)), len(b)
    for i, letter in enumerate(a, 1):
        above, row = row, [i]
        for j, other in enumerate(b):
            row.append(min(above[j] + (letter != other), above[j + 1] + 1, row[j] + 1))
        best = min(best, row[-1])
    return min(best, *row)


def neighbours(seed, skip, min_run, slips):
    """Every neighbour of a seed, listed, less its first `skip` bases."""
    runs = [(base, len(list(run))) for base, run in groupby(seed)]
    ends = np.cumsum([n for _, n in runs])
    shown = [int(np.clip(end - skip, 0, n)) for end, (_, n) in zip(ends, runs)]
    long = [i for i, (_, n) in enumerate(runs) if n >= min_run and shown[i]]
    for count in range(slips + 1):
        for chosen, signs in product(combinations(long, count), product((-1, 1), repeat=count)):
            change = dict(zip(chosen, signs))
            yield "".join(base * (shown[i] + change.get(i, 0)) for i, (base, _) in enumerate(runs))


def naive_differences(read, seed, min_run=1, slips=0):
    starts = [(i, 0) for i in range(free_start(len(read), len(seed)) + 1)]
    starts += [(0, j) for j in range(1, free_start(len(seed), len(read)) + 1)]
    return min(anchored_edits(read[i:], other) for i, j in starts for other in neighbours(seed, j, min_run, slips))


def runny(rng, length):
    return "".join(rng.choice("ACGT") * rng.choice([1, 1, 1, 2, 3, 5]) for _ in range(length))[:length]


def mutated(rng, sequence, edits):
    for _ in range(edits):
        at = rng.randrange(len(sequence))
        base = sequence[at]
        sequence = sequence[:at] + rng.choice(["", base * 2, base * 2, *"ACGTN", base + "G"]) + sequence[at + 1 :]
    cut = rng.choice([0, 0, 0, 2, 4, len(sequence) // 3])
    return sequence[rng.randint(0, cut) : len(sequence) - rng.randint(0, cut)]


def as_bytes(text):
    return np.frombuffer(text.encode(), np.uint8).copy()


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(0, 2), st.integers(0, 6))
def test_kernels_equal_listing_every_neighbour(number, min_run, slips, limit):
    rng = random.Random(number)
    origin = runny(rng, rng.randint(16, 26))
    read, seed = mutated(rng, origin, rng.randint(0, 4)), mutated(rng, origin, rng.randint(0, 1))
    if 2 * min(len(read), len(seed)) >= max(len(read), len(seed)):
        plain = min(naive_differences(read, seed), limit + 1)
        assert edits_between(pack([read, seed]), 0, np.array([1]), limit)[0] == plain
        assert edits_between(pack([read, seed]), 1, np.array([0]), limit)[0] == plain
        expected = min(naive_differences(read, seed, min_run, slips), limit + 1)
        cost = _cost_rows(slips, len(read))
        assert _differences(as_bytes(read), as_bytes(seed), min_run, slips, limit, cost) == expected


def family(rng, length, n):
    sequences = [runny(rng, length) for _ in range(3)]
    while len(sequences) < n:
        child = mutated(rng, rng.choice(sequences), rng.randint(0, 3 + length // 25))
        sequences += [child] if len(child) > length // 3 else []
    return sequences


def brute_force(sequences, rule):
    """One sequence at a time against every seed, with no filter."""
    packed, letters, seeds, labels = pack(sequences), [as_bytes(sequence) for sequence in sequences], [], []
    for i, read in enumerate(letters):
        takers, cost = [], _cost_rows(rule.slips, len(read))
        for seed in seeds:
            shorter, longer = sorted((len(read), len(letters[seed])))
            allowed = int(rule.radius * shorter + 1e-6)
            if 2 * shorter >= longer and _differences(read, letters[seed], *rule[1:], allowed, cost) <= allowed:
                takers.append(seed)
        seeds += [] if takers else [i]
        labels.append(takers[edits_between(packed, i, np.array(takers), 500).argmin()] if takers else i)
    return labels


@given(st.integers(0, 10**6), st.sampled_from([20, 61, 150, 400]), st.sampled_from([0, 0.01, 0.03, 0.1, 0.3]))
def test_filtered_search_equals_brute_force(number, length, radius):
    rng = random.Random(number)
    sequences, rule = family(rng, length, 120), Rule(float(radius), rng.randint(1, 4), rng.randint(0, 4))
    assert greedy_seeds(pack(sequences), rule).tolist() == brute_force(sequences, rule)


@pytest.mark.parametrize(("length", "n", "least_seeds"), [(61, 1300, 513), (1700, 30, 3)])
def test_several_panels_and_long_reads_equal_brute_force(length, n, least_seeds):
    sequences, rule = family(random.Random(0), length, n), Rule(0.02, 3, 1)
    expected = brute_force(sequences, rule)
    assert len(set(expected)) >= least_seeds
    assert greedy_seeds(pack(sequences), rule, n_jobs=2).tolist() == expected


@given(st.integers(0, 10**6), st.sampled_from([61, 150, 400]), st.sampled_from([0, 0.01, 0.03, 0.1]))
def test_the_index_of_words_loses_no_seed(number, length, radius):
    rng = random.Random(number)
    sequences, rule = family(rng, length, 120), Rule(float(radius), rng.randint(1, 4), rng.randint(0, 4))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("temporalmicro.otus.greedy._ONE_BY_ONE", 1)
        patch.setattr("temporalmicro.otus.shortlist._FEWEST_INDEXED", 1)
        assert greedy_seeds(pack(sequences), rule).tolist() == brute_force(sequences, rule)


def test_real_sequences_equal_brute_force(data):
    from temporalmicro.io.formats.fasta import read_fasta

    sequences, rule = read_fasta(data / "reads/BioMarKs50k.fsa.gz")[::150].tolist(), Rule(0.03, 3, 3)
    assert greedy_seeds(pack(sequences), rule).tolist() == brute_force(sequences, rule)


def test_each_seed_has_its_own_radius():
    rng = random.Random(1)
    sequences = family(rng, 120, 700)
    packed, seeds, reads = pack(sequences), np.arange(600), np.arange(600, 700)
    radii, lengths = np.array([rng.choice([0.01, 0.04, 0.15]) for _ in seeds]), np.diff(packed.starts)
    for read, seed in zip(reads, nearest_seeds(packed, reads, seeds, radii).seed):
        edits = edits_between(packed, read, seeds, 30)
        within = edits <= radii * np.minimum(lengths[seeds], lengths[read]) + 1e-6
        assert seed == (np.where(within, edits, 99).argmin() if within.any() else -1)


def test_only_so_many_runs_may_slip():
    seed = "GATC" + "AAAC" * 4 + "GTCA"
    read = seed.replace("AAA", "AAAA")
    assert [sequence_identity(read, seed, neighbourhood=n) == 1 for n in (3, 4)] == [False, True]
    assert sequence_identity(read, seed, min_homopolymer=4, neighbourhood=4) < 1
