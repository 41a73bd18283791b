import shutil
from pathlib import Path

import pytest

from tests.support import mediawiki, unavailable
from tests.support.games import FolderGame, WikiGame
from tests.support.proxy import Proxy


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if "wiki" in item.fixturenames:
            item.add_marker("mediawiki")


def pytest_configure(config):
    config.addinivalue_line("markers", "mediawiki: uses the real wiki; set by its fixture")


def pytest_report_header():
    return f"MediaWiki: {mediawiki.HOME}"


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parent.parent / "fixtures" / "cycle15"


@pytest.fixture(scope="session")
def wiki(tmp_path_factory):
    if not mediawiki.is_installed():
        unavailable(mediawiki.HOW_TO_INSTALL)
    with mediawiki.MediaWiki(tmp_path_factory.mktemp("wiki")) as server:
        yield server


@pytest.fixture(autouse=True)
def _environment(monkeypatch):
    monkeypatch.setenv("WIKICOMPILE_DEBUG", "1")
    monkeypatch.setenv("WIKICOMPILE_USERNAME", mediawiki.BOT)
    monkeypatch.setenv("WIKICOMPILE_PASSWORD", mediawiki.BOT_PASSWORD)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.fixture
def game(example, tmp_path):
    """The example, in a folder of its own."""
    return FolderGame(shutil.copytree(example, tmp_path / "game"))


@pytest.fixture
def live(wiki, example, tmp_path):
    """The example, on the wiki and behind the proxy."""
    with Proxy(wiki.host) as proxy:
        yield WikiGame(tmp_path / "live", wiki, proxy, example)
