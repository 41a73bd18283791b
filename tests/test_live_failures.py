"""Each way in which the wiki can fail has its own message and status."""

import json
import threading

import pytest

from tests.support.mediawiki import BOT_PASSWORD, free_port
from tests.support.proxy import Answer
from wikicompile.store import client

LAG = Answer(200, b'{"error": {"code": "maxlag"}}', (("X-Database-Lag", "9"), ("Retry-After", "5")))
TOO_MANY = Answer(429, b"Slow down", (("Retry-After", "7"),))


@pytest.fixture
def slept(monkeypatch):
    seconds = []
    monkeypatch.setattr(client, "sleep", seconds.append)
    return seconds


def outcome(live):
    before = live.state
    done = live.run("apply", "Hell", "--yes")
    assert live.state == before
    assert BOT_PASSWORD not in json.dumps(done.output)
    return done.status, *done.errors


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (Answer(200, b"<html>Checking your browser</html>"), (3, "not-json")),
        (Answer(200, b'{"hello": 1}'), (3, "not-json")),
        (Answer(404), (2, "wrong-address")),
        (Answer(301, b"", (("Location", "/elsewhere/api.php"),)), (2, "wrong-address")),
        (Answer(403), (3, "server-error")),
        (Answer(503), (3, "server-error")),
        (TOO_MANY, (3, "rate-limited")),
        (LAG, (3, "maxlag")),
        (None, (3, "no-connection")),
    ],
)
def test_a_lasting_fault(live, slept, answer, expected):
    live.proxy.handle = lambda request: answer
    assert outcome(live) == expected
    assert sum(slept) <= client.PATIENCE


@pytest.mark.parametrize(("answer", "seconds"), [(TOO_MANY, 7), (LAG, 5)])
def test_it_waits_as_long_as_it_is_asked_to(live, slept, answer, seconds):
    live.proxy.once(lambda request: request.edits(live.titles["ruleset"]), lambda request: answer)
    live.do("apply", "Hell")
    assert slept == [seconds]


def test_it_does_not_wait_for_an_hour(live, slept):
    live.proxy.handle = lambda request: Answer(429, b"", (("Retry-After", "3600"),))
    assert (outcome(live), slept) == ((3, "rate-limited"), [])


def test_silence(live, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.2)
    over = threading.Event()
    live.proxy.handle = lambda request: over.wait(30) and None
    assert outcome(live) == (3, "silence")
    over.set()


def test_nobody_listens(live):
    live.configure(api=f"http://127.0.0.1:{free_port()}/api.php")
    assert outcome(live) == (3, "no-connection")


def test_a_bad_password(live, monkeypatch):
    monkeypatch.setenv("WIKICOMPILE_PASSWORD", "a" * 32)
    assert outcome(live) == (2, "bad-password")


def test_the_password_follows_no_redirect_and_is_not_echoed(live):
    echo = Answer(307, b"", (("Location", f"/steal/{BOT_PASSWORD}"),))
    live.proxy.once(lambda request: request.action == "login", lambda request: echo)
    assert outcome(live) == (2, "wrong-address")
    assert not any("steal" in request.path for request in live.proxy.requests)


def test_the_password_does_not_go_over_plain_http(monkeypatch):
    sent = []
    monkeypatch.setattr(client.Client, "_send", sent.append)
    with pytest.raises(client.Misuse, match="plain HTTP"):
        client.Client("http://wiki.invalid/api.php").log_in()
    assert sent == []


def without_cookies(request):
    request.headers.pop("Cookie", None)
    return request.forward()


def test_a_lapsed_login_is_renewed(live):
    live.proxy.once(lambda request: request.edits(live.titles["gamestate"]), without_cookies)
    live.do("apply", "Hell")
    assert live.history("gamestate")[0]["user"] == "Keeper"


def test_it_never_edits_anonymously(live):
    live.proxy.handle = lambda each: (
        without_cookies(each) if each.action == "edit" else each.forward()
    )
    assert outcome(live) == (3, "login-expired")
    assert live.text("log") is None


def test_a_protected_page_is_found_before_any_edit(live):
    protection = {"title": live.titles["gamestate"], "protections": "edit=sysop"}
    live.wiki.act("Admin", action="protect", **protection)
    assert (outcome(live), live.proxy.edited) == ((2, "protected"), [])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("$wgReadOnly = 'Backups';", (3, "read-only")),
        ("$wgMaxArticleSize = 6;", (1, "too-big")),
        ("$wgCaptchaTriggers = ['edit' => true, 'create' => true];", (2, "captcha")),
    ],
)
def test_the_wikis_settings(live, settings, expected):
    with live.wiki.configured(settings):
        assert outcome(live) == expected


def test_an_abuse_filter_leaves_a_record_that_undo_withdraws(live):
    before = live.state
    live.wiki.forbid(live.titles["gamestate"])
    for _ in range(2):
        done = live.run("apply", "Hell", "--yes")
        assert (done.status, done.errors) == (1, ["abuse-filter"])
        assert "resumed" in done.codes
    assert len(live.history("ruleset")) == 2
    live.do("undo", "Hell")
    assert live.state == before


@pytest.mark.parametrize(
    ("template", "is_barred"),
    [
        ("{{nobots}}", True),
        ("{{Bots|deny=all}}", True),
        ("{{bots|deny=Other, keeper}}", True),
        ("{{bots|allow=Other}}", True),
        ("{{bots|deny=Other}}", False),
        ("<nowiki>{{nobots}}</nowiki>", False),
    ],
)
def test_nobots(live, template, is_barred):
    live.edit("gamestate", "== Players ==", f"{template}\n== Players ==")
    done = live.run("apply", "Hell", "--yes")
    assert done.errors == ["nobots"] * is_barred
    assert bool(live.proxy.edited) != is_barred
