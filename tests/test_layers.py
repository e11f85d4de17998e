"""Imports run one way."""

import ast
from pathlib import Path

import pytest

import temporalmicro as tm

PACKAGE = Path(tm.__file__).parent
METHODS = {"otus", "temporal", "networks"}
LAYERS = [{"cli"}, {"views"}, {"outputs"}, {"analysis"}, {"datasets", "simulate", "screening"}, METHODS, {"io"}]
LAYERS += [{"clusters", "normalise"}, {"study"}]
MODULES = [path for path in PACKAGE.rglob("*.py") if not path.name.startswith("_")]


def depth(part):
    return next((level for level, parts in enumerate(LAYERS) if part in parts), len(LAYERS))


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_a_module_imports_only_from_its_own_layer_and_below(path):
    own = path.relative_to(PACKAGE).with_suffix("").parts
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ImportFrom) and (node.level or node.module.startswith("temporalmicro.")):
            part = (*own[: -node.level], *(node.module or "").split("."))[0 if node.level else 1]
            assert depth(part) >= depth(own[0]), part
            assert part == own[0] or not {part, own[0]} <= METHODS, part


def test_every_public_name_exists_and_has_a_docstring():
    assert [name for name in tm.__all__ if not getattr(tm, name).__doc__] == []
