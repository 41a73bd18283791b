"""`apply` and `sync` keep the reference page and its picture current."""

import json

import pytest

from tests.support.proxy import Answer


@pytest.fixture
def shown(live):
    live.configure(reference=f"{live.prefix}/Reference")
    return live


def uploads(game):
    return sum(request.action == "upload" for request in game.proxy.requests)


def test_it_is_saved_and_uploaded_only_when_it_changes(shown):
    shown.do("apply", "Hell")
    html = shown.wiki.html(shown.text("reference"))
    assert "Deal with the Devil" in html
    assert "Special:Upload" not in html
    assert uploads(shown) == 1

    shown.proxy.reset()
    shown.do("sync")
    shown.edit("ruleset", "10 Crystals wins", "11 Crystals wins")
    shown.do("sync")
    assert len(shown.proxy.requests) == 2

    shown.edit("gamestate", "Player A || 14", "Player A || 15")
    shown.do("sync")
    assert uploads(shown) == 1


def test_with_uploads_off_the_rest_works(shown):
    with shown.wiki.configured("$wgEnableUploads = false;"):
        assert shown.do("sync").codes == ["reference-kept"]
        assert shown.do("sync").codes == []
    assert "Geyser" in shown.text("reference")
    assert "File:" not in shown.text("reference")


def test_somebody_elses_page_or_edit_is_never_replaced(shown):
    shown.do("sync")
    shown.edit("reference", "Geyser", "Hot spring")
    for text in (shown.text("reference"), "My own page."):
        shown.save("reference", text)
        assert "reference-kept" in shown.do("sync").codes
        assert shown.text("reference") == text


def test_the_games_template_overrides_ours(shown):
    (shown.folder / "templates").mkdir()
    (shown.folder / "templates" / "reference.wiki").write_text("{{ spec.board | length }} spaces")
    shown.do("sync")
    assert shown.text("reference").endswith("\n121 spaces")


@pytest.mark.parametrize("code", ["fileexists-forbidden", "titleblacklist-forbidden", "unforeseen"])
def test_any_refusal_of_the_upload_leaves_the_rest_working(shown, code):
    refusal = Answer(200, json.dumps({"error": {"code": code}}).encode())
    shown.proxy.handle = lambda each: refusal if each.action == "upload" else each.forward()
    assert code in shown.do("sync").message("reference-kept")
    assert shown.do("sync").codes == []
    assert "Geyser" in shown.text("reference")
