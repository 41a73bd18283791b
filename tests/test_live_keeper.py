"""A keeper's commands against a real MediaWiki."""

import tomllib

import pytest

import wikicompile
from tests.support.games import run
from tests.support.mediawiki import BOT_PASSWORD

PRIVATE = "$wgGroupPermissions['*']['read'] = false;"
AMEND = 'In rule Winning, replace "10 Crystals" with "12 Crystals".'


@pytest.mark.parametrize("path", ["/api.php", "/index.php?title=Main_Page", "/index.php/Nothing"])
def test_init_finds_the_api_and_the_pages(live, tmp_path, path):
    done = run("-C", tmp_path / "new", "init", live.wiki.url + path, "--prefix", live.prefix)
    written = (tmp_path / "new" / "wikicompile.toml").read_text()
    assert done.status == 0
    assert tomllib.loads(written) == {
        "wiki": {"api": live.wiki.api, "keepers": ["Keeper"]},
        "pages": {role: live.titles[role] for role in ("ruleset", "gamestate", "proposals")},
    }
    assert BOT_PASSWORD not in written


def test_init_overwrites_nothing_and_says_what_is_missing(live, tmp_path):
    assert live.run("init", live.wiki.url, "--prefix", live.prefix).errors == ["usage"]
    missing = run("-C", tmp_path, "init", live.wiki.api, "--prefix", live.prefix[:-1])
    assert (missing.status, missing.errors) == (2, ["missing-page"])


def test_reading_needs_no_login_unless_the_wiki_is_private(live, tmp_path, monkeypatch):
    with live.wiki.configured(PRIVATE):
        started = run("-C", tmp_path, "init", f"{live.wiki.url}/index.php", "--prefix", live.prefix)
        assert started.status == 0
        assert run("-C", tmp_path, "apply", "Hell", "--yes").status == 0
        monkeypatch.delenv("WIKICOMPILE_PASSWORD")
        assert live.run("fetch").errors == ["login-needed"]
    assert live.run("plan", "Skill Upgrades").status == 0


def test_a_redirected_title_is_followed(live):
    old, new = live.titles["ruleset"], f"{live.prefix}/Laws"
    live.wiki.act("Admin", action="move", to=new, **{"from": old})
    live.enact("Longer", AMEND)
    assert "12 Crystals" in live.wiki.text(new)
    assert live.wiki.text(old).startswith("#REDIRECT")


def test_apply_makes_one_edit_a_page_and_logs_it(live, example):
    ruleset, gamestate = live.state
    expected = wikicompile.enact(
        [(example / "hell.wiki").read_text()], ruleset=ruleset, gamestate=gamestate
    )
    live.do("apply", "Hell")
    assert live.state == (expected.ruleset, expected.gamestate)
    assert "== Hell ==" in live.shelf("Implemented Proposals")
    assert "== Hell ==" not in live.shelf("Drafts")
    log = live.wiki.html(live.text("log"))
    for role in ("ruleset", "gamestate", "proposals"):
        ours, _ = live.history(role)
        assert "Hell" in ours["comment"]
        assert f"Special:Diff/{ours['revid']}" in log
    for words in ("Keeper", "#Hell_Portal", "101 spaces created", "UTC"):
        assert words in log
    assert "In progress" not in log
    assert "seal" not in log
    assert all("wikicompile/" in each.headers["User-Agent"] for each in live.proxy.requests)


def test_nothing_is_saved_with_nobody_to_ask(live):
    done = live.run("apply", "Hell")
    assert (done.status, done.errors, live.proxy.edited) == (2, ["unconfirmed"], [])


def test_a_second_apply_changes_nothing_and_says_so(live):
    live.do("apply", "Hell")
    live.proxy.reset()
    assert live.do("apply", "Hell").codes == ["already-applied"]
    assert live.proxy.edited == []


def test_the_plan_names_the_last_editor_and_can_go_back(live):
    voted = live.edit("proposals", "space 667000.\n\nFor", "space 667000.\n\n[Hi.]\nFor", "Admin")
    live.edit("proposals", "cannot win", "wins at once", "Player")
    live.edit("proposals", "Draft your", "Write your", "Keeper")
    assert "by Player" in live.run("plan", "Hell").output["origins"]["Hell"]
    assert "by Admin" in live.run("plan", "Hell", "--as-of", voted).output["origins"]["Hell"]
    assert (
        "by Player" in live.run("plan", "Hell", "--as-of", "2100-01-01").output["origins"]["Hell"]
    )
    for when in ("2001-01-01T10:00", "yesterday", 999_999, live.history("ruleset")[0]["revid"]):
        assert live.run("plan", "Hell", "--as-of", when).status == 2
    live.do("apply", "Hell", "--as-of", voted)
    assert "cannot win" in live.text("ruleset")
    assert f"revision {voted}" in live.text("log")


def test_record_only_logs_and_edits_no_rule(live):
    before = live.state
    live.do("apply", "Hell", "--record-only")
    assert live.state == before
    assert "== Hell ==" in live.shelf("Implemented Proposals")
    assert live.do("apply", "Hell").codes == ["already-applied"]


def test_undo_keeps_later_edits_and_files_the_section(live):
    live.do("apply", "Hell")
    live.do("apply", "Skill Upgrades")
    live.edit("gamestate", "Player A || 14", "Player A || 16")
    live.do("undo", "Hell")
    ruleset, gamestate = live.state
    assert "Hell" not in ruleset
    assert "666000" not in gamestate
    assert "Caltrops" in ruleset
    assert "Player A || 16" in gamestate
    assert "== Hell ==" in live.shelf("Reverted Proposals")
    assert live.do("sync").output["saved"] == []
    live.do("apply", "Hell")
    assert "== Hell ==" in live.shelf("Implemented Proposals")


def test_fetch_spares_local_edits_until_told(live):
    snapshot = live.folder / "ruleset.wiki"
    assert live.run("fetch").status == 0
    live.edit("ruleset", "10 Crystals", "11 Crystals")
    assert live.run("fetch").status == 0
    assert snapshot.read_text() == live.text("ruleset")
    snapshot.write_text("mine")
    assert live.run("fetch").errors == ["local-edits"]
    assert snapshot.read_text() == "mine"
    assert live.run("fetch", "--force").status == 0
    assert snapshot.read_text() == live.text("ruleset")


def test_what_a_save_would_expand_stays_text(live):
    name = "[[x]] {{y}} ~~~~ /* z */"
    text = "Append to rule Winning:\n<blockquote>~~~~ {{subst:CURRENTYEAR}} [[a (b)|]]</blockquote>"
    live.do("apply", live.proposal(f"<nowiki>{name}</nowiki>", text))
    assert "~~~~ {{subst:CURRENTYEAR}} [[a (b)|]]" in live.wiki.html(live.text("ruleset"))
    assert "Template:Y" not in live.wiki.html(live.text("log"))
    assert "[[x]]" not in live.history("ruleset")[0]["comment"]


def test_a_signature_that_a_splice_would_form_is_refused(live):
    live.edit("ruleset", "10 Crystals wins.", "10 Crystals wins. ~~<nowiki/>x~~")
    before = live.state
    proposal = live.proposal("Sly", 'In rule Winning, replace "x" with "~~".')
    assert live.run("apply", proposal, "--yes").status == 1
    assert live.state == before


def test_a_game_with_no_gamestate_page_gets_one(live):
    live.configure(gamestate=f"{live.prefix}/New state")
    live.enact("First", "Create spaces -2 through 0.")
    assert live.wiki.html(live.text("gamestate")).count("<tr>") == 4
    live.do("undo", "First")
    assert live.text("gamestate") == ""


def test_only_a_keepers_account_may_save(live):
    live.configure(keepers=["Admin"])
    done = live.run("apply", "Hell", "--yes")
    assert (done.status, done.errors, live.proxy.edited) == (2, ["not-keeper"], [])
