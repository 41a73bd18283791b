"""The credentials stay secret whichever variable holds them, and odd replies are no bug."""

import json

import pytest

from tests.support.games import run
from tests.support.mediawiki import BOT, BOT_PASSWORD, PASSWORD
from tests.support.proxy import Answer
from wikicompile.store.config import read_config

LOGINS = [(BOT, BOT_PASSWORD), ("Keeper", f"sync@{BOT_PASSWORD}"), ("Keeper", PASSWORD)]
PRIVATE = "$wgGroupPermissions['*']['read'] = false;"


@pytest.fixture
def credentials(monkeypatch):
    def use(name, password):
        monkeypatch.setenv("WIKICOMPILE_USERNAME", name)
        monkeypatch.setenv("WIKICOMPILE_PASSWORD", password)

    return use


def init(live, folder):
    return run("-C", folder, "init", f"{live.proxy.url}/api.php", "--prefix", live.prefix)


@pytest.mark.parametrize(("name", "password"), LOGINS)
def test_each_kind_of_login_names_its_keeper(live, tmp_path, credentials, name, password):
    credentials(name, password)
    assert init(live, tmp_path).codes == []
    assert read_config(tmp_path).keepers == {"Keeper"}


@pytest.mark.parametrize(("name", "password"), [*LOGINS, ("", PASSWORD)])
@pytest.mark.parametrize("settings", ["", PRIVATE])
def test_swapped_variables_show_nowhere(live, tmp_path, credentials, name, password, settings):
    credentials(password, name)
    with live.wiki.configured(settings):
        runs = [init(live, tmp_path / "new"), live.run("apply", "Hell", "--yes")]
    assert [each.status for each in runs] == [2 if settings else 0, 2]
    assert all(("bad-password" if name else "login-needed") in each.codes for each in runs)
    written = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    shown = (json.dumps([each.output for each in runs]) + written).lower()
    assert BOT_PASSWORD not in shown and PASSWORD not in shown
    assert not any(BOT_PASSWORD in str(each.fields) for each in live.proxy.requests)


@pytest.mark.parametrize(
    "reply",
    [
        {"login": {"result": "Failed", "reason": "There is no user “Open sesame”."}},
        {"error": {"code": "baduser", "info": "open_sesame@door"}},
    ],
)
def test_the_wikis_echo_of_a_name_is_hidden(live, credentials, reply):
    credentials("open_sesame@door", "Keeper")
    answer = Answer(200, json.dumps(reply).encode())
    live.proxy.once(lambda request: request.action == "login", lambda request: answer)
    shown = json.dumps(live.run("apply", "Hell", "--yes").output, ensure_ascii=False)
    assert "…" in shown
    assert "sesame" not in shown and "door" not in shown


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("login", {"login": "Success"}),
        ("login", {"login": {}}),
        ("login", {"login": {"result": "Success"}}),
        ("login", {"login": {"result": "Success", "lgusername": None}}),
        ("login", {"batchcomplete": True}),
        ("login", {"error": None, "login": {}}),
        ("login", {"error": {"code": [], "info": 1}}),
        ("login token", {"batchcomplete": True}),
        ("login token", {"query": {"tokens": []}}),
        ("csrf token", {"query": {"tokens": {"csrftoken": 7}}}),
    ],
)
def test_a_malformed_reply(live, step, reply):
    def is_step(request):
        return step in (request.action, f"{request.fields.get('type')} token")

    live.proxy.once(is_step, lambda request: Answer(200, json.dumps(reply).encode()))
    done = live.run("apply", "Hell", "--yes")
    assert (done.status, done.errors, live.proxy.edited) == (3, ["not-json"], [])
