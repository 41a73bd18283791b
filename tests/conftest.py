from pathlib import Path

import pytest

from tests.support import mediawiki, unavailable


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parent.parent / "fixtures" / "cycle15"


@pytest.fixture(scope="session")
def wiki(tmp_path_factory):
    if not mediawiki.is_installed():
        unavailable(mediawiki.HOW_TO_INSTALL)
    with mediawiki.MediaWiki(tmp_path_factory.mktemp("wiki")) as server:
        yield server
