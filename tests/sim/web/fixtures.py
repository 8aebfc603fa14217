"""The fixtures of the tests that drive a browser, for `hextiles play` and for a built site."""

import contextlib

import pytest
from playwright.sync_api import sync_playwright

from tests.sim.web.browser import BrowserPage, launch_chromium, launch_firefox, playing

# The default page is small and still, because its frames are painted without a GPU.
CHEAP_TO_PAINT = {"viewport": {"width": 800, "height": 560}, "reduced_motion": "reduce"}


def pytest_generate_tests(metafunc):
    if "browser" in metafunc.fixturenames:
        is_chromium_only = metafunc.definition.get_closest_marker("chromium_only")
        names = ["chromium"] if is_chromium_only else ["chromium", "firefox"]
        metafunc.parametrize("browser", names, indirect=True, scope="module")


# The scope is no wider, because no other event loop can run while Playwright does.
@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    with sync_playwright() as playwright:
        downloads = tmp_path_factory.mktemp("downloads") if request.param == "firefox" else None
        launched = (
            launch_firefox(playwright, downloads) if downloads else launch_chromium(playwright)
        )
        launched.downloads = downloads
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser):
    """Starts `hextiles play` with these arguments and opens its page. No page may log an error."""
    players = []

    def open_page(*arguments, at=None, **device):
        server = at or stack.enter_context(playing(*arguments))
        context = browser.new_context(**CHEAP_TO_PAINT | device)
        stack.callback(context.close)
        players.append(BrowserPage(context.new_page(), server.url, browser.downloads))
        players[-1].server = server
        return players[-1]

    with contextlib.ExitStack() as stack:
        yield open_page
        assert [error for player in players for error in player.errors] == []
