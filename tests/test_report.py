import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import unavailable
from wikicompile import engine, proposal
from wikicompile.checks.finding import finding
from wikicompile.engine.ledger import Pages
from wikicompile.render.report import report_html
from wikicompile.render.templates import Templates
from wikicompile.spec.model import Node, Player, RuleEntry, SpaceType, Spec
from wikicompile.spec.reader import read_spec

AWKWARD = "a|b ]] {{c}} \"d\" </script><script>document.title='ran'</script><!--"
TIDY = '== Tidy ==\nIn Movement, replace "2d4" with "3d6".\n\nSpace 5 becomes a Geyser space.'
OOPS = '== Oops ==\nIn Movment, replace "roll" with "throw".'
WORDS = [f"word{number}" for number in range(400)]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        unavailable("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(browser):
    """Opens a report, which must raise no error and ask for nothing."""
    pages, trouble = [], []

    def open_page(html, **options):
        pages.append(page := browser.new_page(offline=True, **options))
        for event in ("pageerror", "console", "request"):
            page.on(event, lambda what: trouble.append(what))
        page.set_default_timeout(10_000)
        page.set_content(html)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def report(example):
    pages = Pages(*((example / f"{name}.wiki").read_text("utf-8") for name in Pages._fields))

    def report(*texts, findings=()):
        before, after = (
            engine.enact([*map(proposal.parse, each)], pages, Templates().blank_gamestate)
            for each in ((), texts)
        )
        specs = read_spec(before.game), read_spec(after.game)
        return report_html(after.outcomes, *specs, list(findings), Templates())

    return report


@pytest.fixture(scope="module")
def hell(report, example):
    dead_end = finding("dead-end", "it has no successor", "Add one.", frozenset([667000]))
    return report((example / "hell.wiki").read_text("utf-8"), findings=[dead_end])


def view(page):
    return [float(number) for number in page.get_attribute("#map svg", "viewBox").split()]


def find(page, query):
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    return page.locator("#panel")


def test_it_shows_statuses_word_diffs_and_changes_on_the_map(open_page, report):
    page = open_page(report(TIDY))
    expect(page.locator(".status .chip")).to_have_text(["commentary", "applied", "applied"])
    expect(page.locator("del")).to_have_text("2d4")
    expect(page.locator("ins")).to_have_text("3d6")
    expect(page.locator(".place.changed")).to_have_attribute("data-spaces", "5")
    page.get_by_role("button", name="Changes").click()
    expect(page.locator(".place.changed")).to_be_in_viewport()
    expect(page.locator('[data-spaces="-20"]')).not_to_be_in_viewport()
    expect(find(page, "5")).to_contain_text("Was Blank")


def test_a_blocked_proposal_gets_a_report(open_page, report):
    page = open_page(report(TIDY, OOPS))
    expect(page.locator(".verdict")).to_contain_text("Oops cannot be carried out")
    expect(page.locator(".sentence.blocked mark")).to_have_text("Movment")
    expect(page.locator(".sentence.blocked")).to_contain_text("Movement")
    expect(page.locator("ins")).to_have_text("3d6")


def test_a_proposal_that_never_ran_is_shown_with_the_reason(report):
    assert "has been applied already" in report(TIDY, TIDY)


def test_an_empty_game_gets_a_report(open_page):
    page = open_page(report_html([], Spec(), Spec(), [], Templates()))
    expect(page).to_have_title("The game as it stands")
    expect(find(page, "1")).to_contain_text("0 spaces")
    expect(page.get_by_role("button", name="Changes")).to_be_hidden()


def test_a_long_unchanged_stretch_is_folded(open_page):
    before, after = (
        Spec(rules=[RuleEntry("A", ["A"], 2, None, "A", " ".join(WORDS) + last)]) for last in ".!"
    )
    page = open_page(report_html([], before, after, [], Templates()))
    expect(page.locator("summary")).to_contain_text("unchanged words")
    assert "word200" not in page.inner_text(".diff")
    page.click("summary")
    assert re.findall(r"word\d+", page.inner_text(".diff")) == WORDS


def test_clicking_a_space_shows_its_type_effects_and_neighbours(open_page, hell):
    page = open_page(hell)
    page.click('[data-spaces="667000"]')
    panel = page.locator("#panel")
    expect(panel).to_contain_text("Deal with the Devil")
    expect(panel).to_contain_text("On landing: take the Curse, then go to space 0.")
    panel.get_by_role("button", name="666903").click()
    expect(panel).to_contain_text("Hell, circle 9")
    expect(panel.get_by_role("button")).to_have_text(["666904", "667000", "666803", "666902"])


def test_search_and_findings_lead_to_spaces(open_page, hell):
    page = open_page(hell)
    titles = {
        "−209": "Space -209",
        "gates": "Space 666000",
        "player c": "Space 206",
        "Crystal": "Space 0",
        "garbage": "“garbage”: 2 spaces",
        "Hell": "“Hell”: 100 spaces",
        "12345": "“12345”: 0 spaces",
    }
    for query, title in titles.items():
        expect(find(page, query).get_by_role("heading")).to_have_text(title)
    page.get_by_role("button", name="Show 1 space on the map").click()
    expect(page.locator('.marked[data-spaces="667000"]')).to_be_in_viewport()


def test_a_space_is_found_within_a_collapsed_run(open_page):
    spec = Spec(board=[Node(id, "Blank", [(id + 1) % 2400]) for id in range(2400)])
    page = open_page(report_html([], spec, spec, [], Templates()))
    expect(find(page, "1234")).to_contain_text("1235")
    expect(page.locator(".place.marked")).to_have_attribute("data-spaces", "1200:1299")


def test_the_mouse_pans_and_zooms(open_page, hell):
    page = open_page(hell)
    whole = view(page)
    page.hover("#map")
    page.mouse.down()
    page.hover("#map", position={"x": 100, "y": 100})
    page.mouse.up()
    assert view(page)[0] > whole[0]
    page.mouse.wheel(0, -100)
    page.wait_for_selector(f'#map svg:not([viewBox$="{str(whole[3]).removesuffix(".0")}"])')
    assert view(page)[2] < whole[2]
    page.get_by_role("button", name="Fit").click()
    assert view(page) == whole


def test_the_keyboard_pans_zooms_and_follows_a_move(open_page, hell):
    page = open_page(hell)
    find(page, "14")
    left, _, width, _ = view(page)
    for key in ("Tab", "Tab", "Enter", "ArrowRight"):
        page.keyboard.press(key)
    assert view(page)[0] > left
    page.keyboard.press("+")
    assert view(page)[2] < width
    for key in ("Tab",) * 5 + ("Enter",):  # past the map's four buttons
        page.keyboard.press(key)
    expect(page.locator("#panel h3")).to_have_text("Space 15")


def test_a_phone_fits_the_page_taps_and_pinches(open_page, hell):
    page = open_page(hell, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    find(page, "14")
    page.tap('[data-spaces="15"]')
    expect(page.locator("#panel h3")).to_have_text("Space 15")
    width, frame = view(page)[2], page.locator("#map").bounding_box()
    touch = page.context.new_cdp_session(page)
    for type, reach in (("touchStart", 30), ("touchMove", 60)):
        fingers = [{"x": 180 + side * reach, "y": frame["y"] + 200} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert view(page)[2] == pytest.approx(width / 2)


@pytest.mark.parametrize(
    ("scheme", "paper"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(27, 31, 40)")]
)
def test_the_map_follows_light_and_dark(open_page, hell, scheme, paper):
    expect(open_page(hell, color_scheme=scheme).locator(".paper")).to_have_css("fill", paper)


def test_names_stay_text(open_page, report):
    after = Spec(
        rules=[RuleEntry(AWKWARD, [AWKWARD], 2, None, AWKWARD, AWKWARD)],
        space_types=[SpaceType(name=AWKWARD, rule="", sentence="", unread=[AWKWARD])],
        players=[Player(AWKWARD, 1)],
        board=[Node(1, AWKWARD, [], notes=AWKWARD, region=AWKWARD)],
    )
    findings = [finding("dead-end", AWKWARD, AWKWARD)]
    page = open_page(report_html([], Spec(), after, findings, Templates()))
    assert find(page, "1").text_content().count(AWKWARD) == 5
    expect(page.locator("ins, .message, .hint")).to_have_text([AWKWARD] * 3)
    expect(page).to_have_title("The game as it stands")
    page = open_page(report(f"== <script>x</script> ==\n{AWKWARD}"))
    expect(page.locator("h1")).to_have_text("<script>x</script>")
    expect(page.locator("script")).to_have_count(2)


def test_a_game_overrides_the_style_alone():
    html = report_html([], Spec(), Spec(), [], Templates({"report.css": "h1 > a { color: red }"}))
    assert "<style>\nh1 > a { color: red }</style>" in html
