"""Wikis as they are really run: with rate limits, and behind a host that answers 403."""

import json

import pytest

from tests.support.games import run
from tests.support.proxy import Answer
from wikicompile.store import client
from wikicompile.store.config import read_config

AMEND = 'In rule Winning, replace "{} Crystals" with "{} Crystals".'
FORBIDDEN = Answer(403, b"<html>Checking your browser</html>")


@pytest.fixture
def slept(wiki, monkeypatch):
    """A wait takes no time, and the wiki forgets its counts after one of a full minute."""
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        if seconds > 60:
            wiki.forget_rates()

    monkeypatch.setattr(client, "sleep", sleep)
    return waits


def test_a_new_account_gets_through_the_default_limits(live, slept, capsys):
    live.configure(reference=f"{live.prefix}/Reference")
    for count in (10, 11, 12):
        live.enqueue(f"Past {count}", AMEND.format(count, count + 1))
    with live.wiki.rate_limited():
        done = live.do("sync")
    assert (len(done.output["saved"]), done.codes) == (3, [])
    assert "13 Crystals" in live.text("ruleset")
    assert "[[File:" in live.text("reference")
    assert set(slept) == {61}
    assert capsys.readouterr().err.count("Waiting 61 s for the wiki's rate limit") == len(slept)


def test_the_wait_outlasts_the_wikis_own_window(live, capsys):
    """In real time. Two is the least that admits an edit on 1.43, which counts each twice."""
    with live.wiki.rate_limited("$wgRateLimits['edit'] = ['newbie' => [2, 5]];"):
        live.enact("Longer", AMEND.format(10, 12))
    assert "12 Crystals" in live.text("ruleset")
    assert "In progress" not in live.text("log")
    assert "Waiting 6 s" in capsys.readouterr().err


@pytest.mark.parametrize(("window", "waits"), [(60, [61] * 3), (120, [121] * 2), (86400, [])])
def test_the_wait_is_bounded(live, slept, window, waits):
    refused = Answer(200, json.dumps({"error": {"code": "ratelimited"}}).encode())
    live.proxy.handle = lambda each: refused if each.action == "edit" else each.forward()
    with live.wiki.rate_limited(f"$wgRateLimits['edit'] = ['newbie' => [8, {window}]];"):
        done = live.run("apply", "Hell", "--yes")
    assert (done.status, done.errors, slept) == (3, ["rate-limited"], waits)


def only_the_api(path):
    def handle(request):
        if not request.path.startswith(f"{path}?") and request.path != path:
            return FORBIDDEN
        request.path = request.path.replace(path, "/api.php", 1)
        return request.forward()

    return handle


@pytest.mark.parametrize(
    ("page", "api"),
    [
        ("/wiki/Cycle_15/Ruleset", "/w/api.php"),
        ("/wiki/Main_Page", "/api.php"),
        ("", "/wiki/api.php"),
        ("/games/nomic/index.php?title=Main_Page", "/games/nomic/api.php"),
        ("/nomic/wiki/Main_Page", "/nomic/w/api.php"),
    ],
)
@pytest.mark.parametrize("is_public", ["true", "false"])
def test_init_tries_the_usual_places(live, tmp_path, page, api, is_public):
    live.proxy.handle = only_the_api(api)
    with live.wiki.configured(f"$wgGroupPermissions['*']['read'] = {is_public};"):
        done = run("-C", tmp_path, "init", live.proxy.url + page, "--prefix", live.prefix)
    assert (done.status, read_config(tmp_path).api) == (0, live.proxy.url + api)


def test_init_follows_no_guess_to_another_host(live, tmp_path):
    away = Answer(302, b"", (("Location", f"{live.wiki.api}?action=rsd"),))
    live.proxy.handle = lambda request: away if "api.php" in request.path else FORBIDDEN
    done = run("-C", tmp_path, "init", f"{live.proxy.url}/wiki/A/B/C/D", "--prefix", live.prefix)
    assert (done.status, done.errors) == (2, ["wrong-address"])
    assert len(live.proxy.requests) <= 9


@pytest.mark.parametrize("action", ["query", "parse"])
def test_a_read_is_repeated_after_a_403(live, slept, action):
    live.enqueue("Longer", AMEND.format(10, 12))
    live.proxy.once(lambda request: request.action == action, lambda request: FORBIDDEN)
    live.do("sync")
    assert ("12 Crystals" in live.text("ruleset"), len(slept)) == (True, 1)


def test_a_save_that_meets_a_403_is_left_to_the_next_run(live, slept):
    live.enqueue("Longer", AMEND.format(10, 12))
    live.proxy.once(lambda request: request.edits(live.titles["ruleset"]), lambda _: FORBIDDEN)
    done = live.run("sync")
    assert (done.status, done.errors, slept) == (3, ["server-error"], [])
    live.do("sync")
    assert "12 Crystals" in live.text("ruleset")
