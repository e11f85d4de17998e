"""Temporal clusters and seasonal networks for microbial time series."""

import sys
from importlib import import_module
from typing import Any

# Each name loads on first use, which keeps `import temporalmicro` and `--help` instant.
_HOMES = {
    "InputError": "errors",
    "Study": "study",
    "Clusters": "clusters",
    "embed": "views.embed",
    "report": "views.report",
    "find_guilds": "temporal.guilds",
    "held_out_cohesion": "temporal.guild_scores",
    "stability": "temporal.guild_scores",
    "load": "io.loading",
    "write_biom": "io.writing",
    "write_tsv": "io.writing",
    "to_anndata": "io.writing",
    "write_fasta": "io.fasta",
    "plot_sampling": "views.study_figures",
    "plot_sweep": "views.cluster_figures",
    "plot_clusters": "views.cluster_figures",
    "plot_heatmap": "views.cluster_figures",
    "plot_profiles": "views.profile_figures",
    "plot_members": "views.member_figures",
    "explore": "views.explore",
    "ClusterView": "views.cluster_view",
    "GroupView": "views.group_view",
    "NetworkView": "views.network_view",
    "plot_network": "views.network_figures",
    "plot_seasons": "views.network_figures",
    "plot_edge": "views.edge_figures",
    "save_figure": "views.canvas",
    "Analysis": "analysis",
    "analyse": "analysis",
    "load_analysis": "analysis",
    "result_tables": "outputs",
    "write_results": "outputs",
    "network": "networks.build",
    "seasonal_networks": "networks.build",
    "season_labels": "networks.seasons",
    "calendar_factors": "networks.seasons",
    "communities": "networks.communities",
    "negative_control": "networks.control",
    "topology": "networks.topology",
    "compare_seasons": "networks.compare",
    "edge_table": "networks.tables",
    "node_table": "networks.tables",
    "write_graph": "networks.tables",
    "edge_series": "networks.tables",
    "layout": "networks.layout",
    "richness": "networks.richness",
    "seasonal_richness": "networks.richness",
    "tabulate": "io.tabulate",
    "pick_otus": "otus.nbhclust",
    "load_otus": "io.otu_maps",
    "cluster": "temporal.tree",
    "describe": "temporal.meaning",
    "member_fit": "temporal.meaning",
    "label_patterns": "temporal.patterns",
    "discordant": "temporal.discordance",
    "cross_factors": "temporal.crossings",
    "cross_communities": "temporal.crossings",
    "ClusterTree": "temporal.tree",
    "profiles": "temporal.profiles",
    "cluster_profiles": "temporal.profiles",
}
_SUBMODULES = ("datasets", "simulate")

__all__ = [*_HOMES, *_SUBMODULES]

if "IPython" in sys.modules:
    import_module(".views.graph_display", __name__).register()


def __getattr__(name: str) -> Any:
    if name in _SUBMODULES:
        return import_module(f".{name}", __name__)
    if name in _HOMES:
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
