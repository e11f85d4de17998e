"""Figures of the community as a whole."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import temporalmicro as tm
from temporalmicro.views.figures.canvas import render


@pytest.fixture(scope="module")
def study():
    counts = np.random.default_rng(0).poisson(200, (30, 60))
    counts[:10, 15:30] //= 40
    counts[3:, 45] = 0
    features = pd.DataFrame({"genus": [f"_$genus {i % 15}$" for i in range(30)]}, [f"f{i}" for i in range(30)])
    return tm.Study.from_arrays(counts, np.tile(np.arange(30), 2), np.repeat(["A", "B"], 30), features=features)


def heights(ax):
    return [layer.get_paths()[0].vertices[:, 1].max() for layer in ax.collections if layer.get_gid() is None]


def test_the_stack_fills_each_sample_and_marks_each_series_own_changes(study):
    first, second = tm.plot_community(study, shifts=tm.shifts(study), odd_samples=tm.odd_samples(study))
    assert len(heights(first)) == 13 and np.isclose(heights(first)[0], 1)
    [shift] = [lines for lines in first.collections if lines.get_gid() == "shift"]
    assert shift.get_segments()[0][0, 0] == 14.5 and not first.lines
    assert second.lines[0].get_xdata().tolist() == [15]
    assert b"$genus" in render(first, "svg")


def test_amounts_are_drawn_where_the_study_has_them(study):
    measured = study.replace(absolute=pd.Series(np.linspace(1e8, 3e9, 60), study.sample_ids))
    ax = tm.plot_community(measured, series="B")
    assert ax.get_ylabel() == "Amount" and np.isclose(heights(ax)[0], 3e9)
    with pytest.raises(tm.InputError, match="proportions"):
        tm.plot_community(study, scale="amounts")


def test_each_marker_has_its_own_stack_and_a_cohort_its_mean(study):
    marked = study.replace(
        features=study.features.assign(gene=np.repeat(["16S", "18S"], 15)), marker="gene", totals=None
    )
    assert np.allclose([heights(ax)[0] for ax in tm.plot_community(marked, series="A")], [1, 1])
    assert len(tm.plot_diversity(marked)) == 4
    cohort = tm.Study.from_arrays(study.counts, np.tile(np.arange(5), 12), np.repeat(np.arange(12), 5))
    assert tm.plot_community(cohort).get_title("left") == "Mean of 12 series"
    assert len(tm.plot_diversity(cohort)[0].lines) == 13


def test_the_summaries_draw_their_tables(study):
    study = study.with_events({"drug": (15, 29, "A")})
    assert np.allclose(tm.plot_diversity(study)[1].lines[0].get_ydata(), tm.diversity(study)["shannon"][:30])
    ax = tm.plot_ordination(study, ax=Figure())
    assert np.allclose(ax.collections[0].get_offsets(), tm.ordinate(study)[["PCo1", "PCo2"]][:30])
    assert len(ax.lines[-1].get_xdata()) == 15
    assert np.allclose(tm.plot_turnover(study).lines[0].get_ydata(), tm.turnover(study)["dissimilarity"])
    guilds = tm.Clusters(study.select(series="B"), np.arange(30) // 10)
    assert render(ax := tm.plot_preservation(tm.preservation(guilds, study)))
    assert ax.get_legend().get_texts()[0].get_text() == "series: A"
    with pytest.raises(tm.InputError, match=r"tm\.shifts"):
        tm.plot_community(study, shifts=tm.odd_samples(study))


def test_a_labelled_curve_shows_its_event_and_its_zeros(study):
    first = study.select(series="A")
    ax = tm.plot_patterns(first, "f0")
    [mark] = [line for line in ax.lines if line.get_gid() == "pattern"]
    assert ax.get_title("left") == "f0: extinction" and mark.get_xdata()[0] == 15 and ax.get_yscale() == "log"
    assert tm.plot_patterns(study, "f20").get_ylim()[0] < 0
    measured = first.replace(absolute=pd.Series(1e9, first.sample_ids))
    assert tm.plot_profiles(measured, "f0").get_ylabel() == tm.plot_patterns(measured, "f0").get_ylabel() == "Amount"
