"""Temporal clusters and seasonal networks for microbial time series."""

import ast
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

# The public names are listed in the stub. Each loads on first use, which keeps `import` and `--help` instant.
_STUB = ast.parse(Path(__file__).with_name("__init__.pyi").read_bytes())
_HOMES = {alias.name: line.module for line in _STUB.body if isinstance(line, ast.ImportFrom) for alias in line.names}

__all__ = list(_HOMES)

if "IPython" in sys.modules:
    import_module(".views.graph_display", __name__).register()


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        home = import_module(f".{_HOMES[name] or name}", __name__)
        return getattr(home, name) if _HOMES[name] else home
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
