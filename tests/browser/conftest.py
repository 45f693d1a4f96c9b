import shutil
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.fixture(scope="package")
def new_phone():
    """Opens pages in one shared browser. Each is Vietnamese, dark, and 390 px wide."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        size = {"width": 390, "height": 660}
        yield partial(
            browser.new_page, viewport=size, has_touch=True, is_mobile=True, locale="vi-VN", color_scheme="dark"
        )
