"""Stages hand their work to a joblib backend, and what comes back is identical."""

import pickle

import joblib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from joblib.parallel import ThreadingBackend

import temporalmicro as tm
from temporalmicro.runtime import parallel


def shipped(thing):
    return pickle.loads(pickle.dumps(joblib.wrap_non_picklable_objects(thing, keep_wrapper=False)))


class Elsewhere(ThreadingBackend):
    supports_sharedmem = False


@pytest.fixture(scope="module")
def study():
    study = tm.simulate.seasons(700, 190, depth=1_000_000)[0]
    factors = study.environment
    factors.iloc[::5, 0] = np.nan
    return study.replace(environment=factors, events={"storm": tuple(study.time.iloc[[8, 12]])})


STAGES = {
    "cycles": tm.cycles,
    "trends": tm.trends,
    "responses": tm.responses,
    "label_patterns": tm.label_patterns,
    "cross_factors": lambda study: tm.cross_factors(tm.Clusters(study, np.arange(study.shape[0]) % 5)),
    "lagged_network": lambda study: nx.to_pandas_edgelist(tm.lagged_network(study.take(np.arange(150)), alpha=1)),
    "succession": lambda study: tm.succession(study.take(np.arange(150))),
    "compare_groups": lambda _: tm.compare_groups(tm.simulate.cohort(8, 3, 700)[0], "treatment"),
}


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_gives_the_same_on_another_backend(study, stage, monkeypatch):
    expected, run, sent = STAGES[stage](study), parallel._run_remotely, []

    def on_copies(*task):
        sent.append(task)
        return shipped(run(*shipped(task)))

    monkeypatch.setattr(parallel, "_run_remotely", on_copies)
    with joblib.parallel_config(backend=Elsewhere()):
        found = STAGES[stage](study)
    assert sent
    pd.testing.assert_frame_equal(found, expected, check_exact=True)
