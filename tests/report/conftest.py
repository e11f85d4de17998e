import pytest

import temporalmicro as tm


@pytest.fixture(scope="session")
def demo():
    return tm.analyse(tm.simulate.seasons(120, 96)[0], n_jobs=1)


@pytest.fixture
def visit(page):
    """Open a file, and wait for its views."""

    def visit(path):
        page.goto(path.as_uri())
        page.wait_for_function("!document.querySelector('.tm-view:not([data-ready])')", timeout=20_000)
        return page

    return visit


@pytest.fixture
def show(visit, tmp_path):
    """Open some embedded views on one bare page."""

    def show(*views):
        path = tmp_path / "views.html"
        path.write_text("<!DOCTYPE html><meta charset=utf-8>" + "".join(view.html for view in views), encoding="utf-8")
        return visit(path)

    return show
