import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def missing():
    """Skip a test for want of something; under CI, which provides everything, fail instead."""
    return pytest.fail if os.environ.get("TEMPORALMICRO_NO_SKIP") else pytest.skip


@pytest.fixture(scope="session")
def data(missing):
    folder = os.environ.get("TEMPORALMICRO_DATA")
    if not folder or not (Path(folder) / "formats").is_dir():
        missing("needs the real data: set TEMPORALMICRO_DATA")
    return Path(folder)


@pytest.fixture(scope="session")
def browser(missing):
    """Headless Chromium."""
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        missing("needs Chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error, a dialog, or a request to anywhere but this machine."""
    faults = []

    def is_outside(url):
        return urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname != "127.0.0.1"

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.route(is_outside, refuse)
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        yield page
    assert not faults
