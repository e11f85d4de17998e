"""The parts of the guild method and its scores, against naive references."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import poisson

import temporalmicro as tm
from temporalmicro.simulate.dynamics import pattern_templates
from temporalmicro.stats.baseline import library_baselines
from temporalmicro.temporal.guilds.evidence import probability_real, strength
from temporalmicro.temporal.guilds.search import Grouping, join_alike, mate_fit, reassign
from temporalmicro.temporal.guilds.shapes import counting_noise, guild_profiles


@pytest.fixture(scope="module")
def planted():
    return tm.simulate.guilds(120, 6, n_times=40, independent=0.2, reads_per_feature=500)


def test_fits_leave_the_feature_out(planted):
    shapes, labels = guild_profiles(planted[0]), planted[1].to_numpy()
    groups = Grouping(labels, np.linspace(0, 1, 120, dtype=np.float32))
    naive = np.zeros((120, 6))
    for i, k in np.ndindex(naive.shape):
        mates = (labels == k) & (np.arange(120) != i)
        naive[i, k] = np.corrcoef(shapes[i], groups.weights[mates] @ shapes[mates])[0, 1]
    moved = reassign(shapes, groups)
    assert (moved.labels == naive.argmax(axis=1)).all() and np.allclose(moved.fit, naive.max(axis=1), atol=1e-5)
    assert np.allclose(mate_fit(shapes, groups), np.where(labels < 0, 0, naive[np.arange(120), labels]), atol=1e-5)


def test_pieces_of_a_guild_are_joined_and_guilds_are_not(planted):
    shapes, labels = guild_profiles(planted[0]), planted[1].to_numpy()
    pieces = Grouping(labels, np.full(120, 0.8, np.float32))
    pieces = pieces.relabel(np.where(labels < 0, -1, 2 * labels + np.arange(120) % 2))
    joined = join_alike(shapes, pieces)
    assert pieces.n_groups > 9 and joined.n_groups == 6
    assert (pd.Series(labels).groupby(joined.labels).nunique().drop(-1) == 1).all()


def test_counting_noise_is_the_variance_of_a_poisson_root():
    means = np.array([0.05, 0.3, 1, 3, 30])
    roots = np.sqrt(np.random.default_rng(0).poisson(means, (200_000, 5)) / means)
    assert np.allclose(counting_noise(means), roots.var(axis=0), rtol=0.1)


def test_strength_is_the_best_poisson_likelihood_ratio():
    panel, curve = np.linspace(-0.5, 0.5, 1000), np.full(100, 0.1)
    fits = np.array([0.4, 0.3, 0.38, 0.39, -0.2])
    expected = [5 * np.mean(panel >= fit) for fit in np.sort(fits)[::-1]]
    naive = max(poisson.logpmf(j, j) - poisson.logpmf(j, e) for j, e in enumerate(expected, 1) if j > 1)
    assert strength(fits, curve, panel, 5) == pytest.approx(naive, rel=0.02)


def test_a_modest_p_counts_for_more_where_such_values_abound():
    among_chance, among_many = (probability_real(np.log([0.05, *np.linspace(0.01, top, 40)])) for top in (0.99, 0.1))
    assert among_chance[0] < 0.3 and among_many[0] > 0.8


def test_held_out_cohesion_follows_its_definition(planted):
    study, truth = planted
    scores, seen = [], []
    for held_out in (np.r_[10:20, 30:40], np.r_[0:10, 20:30]):
        part = study.take(samples=held_out)
        values = np.sqrt(part.to_frame() / library_baselines(part)[0]).T
        z = (values - values.mean()) / values.std()
        for feature, label in truth.items():
            mates = z.loc[:, truth == label].drop(columns=feature).mean(axis=1)
            scores.append(0 if label < 0 else max(z[feature].corr(mates), 0) ** 2)

    def method(half):
        seen.append(study.sample_ids.get_indexer(half.sample_ids).tolist())
        return tm.Clusters(half, truth)

    assert tm.held_out_cohesion(study, method) == pytest.approx(np.mean(scores), abs=1e-5)
    assert seen == [[*range(10), *range(20, 30)], [*range(10, 20), *range(30, 40)]]


def test_guilds_double_the_papers_cohesion_on_real_data(data):
    studies = tm.datasets.stool(), tm.datasets.blanes()
    ratios = [tm.held_out_cohesion(s) / tm.held_out_cohesion(s, lambda half: tm.cluster(half).cut()) for s in studies]
    assert min(ratios) >= 1.3 and np.sqrt(np.prod(ratios)) >= 2


def test_a_cluster_that_rests_on_one_sample_is_as_stable_as_that_sample():
    counts = np.zeros((9, 60), int)
    counts[:4], counts[4:8, 30], counts[8] = 100, 50, np.arange(60)
    scores = tm.stability(tm.Clusters(tm.Study.from_arrays(counts), np.repeat([-1, 0, 1], [4, 4, 1])), 400)
    assert np.isnan(scores[0]) and scores[1] == pytest.approx(1 - 1 / np.e, abs=0.08)


def test_stability_covers_the_steady_guild_and_ignores_row_order():
    study, _ = tm.simulate.patterns(40, n_each=40)
    guilds = tm.find_guilds(study)
    scores = tm.stability(guilds, n_jobs=1)
    assert scores[guilds.parameters["steady"]] > 0.95 and scores.index.tolist() == [*range(guilds.n_clusters)]
    reverse = tm.Clusters(study.take(features=np.arange(240)[::-1]), guilds.labels, "guilds", guilds.parameters)
    assert np.allclose(tm.stability(reverse, n_jobs=2), scores)


def test_simulated_features_follow_their_templates_and_their_seed():
    study, truth = tm.simulate.patterns(50, seed=3)
    means, templates = (
        study.to_frame().groupby(truth).mean(),
        pattern_templates(50, seed=3).set_axis(study.sample_ids, axis=1),
    )
    assert (means.corrwith(templates.iloc[:4], axis=1).dropna() > 0.9).sum() == 4
    assert study.to_frame().equals(tm.simulate.patterns(50, seed=3)[0].to_frame())
    with pytest.raises(tm.InputError, match="Raise n_features"):
        tm.simulate.guilds(10, 40)
