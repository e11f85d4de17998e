"""Temporal clusters and seasonal networks for microbial time series."""

from importlib import import_module
from typing import Any

# Each name loads on first use, which keeps `import temporalmicro` and `--help` instant.
_HOMES = {
    "InputError": "errors",
    "Study": "study",
    "Clusters": "clusters",
    "network": "networks.build",
    "seasonal_networks": "networks.build",
    "season_labels": "networks.seasons",
    "calendar_factors": "networks.seasons",
    "tabulate": "io.tabulate",
    "pick_otus": "otus.nbhclust",
    "load_otus": "io.otu_maps",
    "cluster": "temporal.tree",
    "ClusterTree": "temporal.tree",
    "profiles": "temporal.profiles",
    "cluster_profiles": "temporal.profiles",
}
_SUBMODULES = ("datasets", "simulate")

__all__ = [*_HOMES, *_SUBMODULES]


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
