"""The manual says what the product does."""

import re
from pathlib import Path
from typing import get_args

import pytest

from wikicompile import read_rulings
from wikicompile.diagnostics import Code
from wikicompile.store.config import read_config

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", read(page))


def test_each_code_is_explained_once():
    explained = re.findall(r"(?m)^\| `([\w-]+)` ", read("diagnostics.md"))
    assert sorted(explained) == sorted(get_args(Code))


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = blocks("offline.md", "python")
    exec(example, names := {})
    assert names["result"].ok


def test_the_toml_examples_are_read(tmp_path):
    configuration, rulings = blocks("keeper.md", "toml")
    (tmp_path / "wikicompile.toml").write_text(configuration, encoding="utf-8")
    assert read_config(tmp_path).titles["log"] == "Cycle 15/Ruleset/Log"
    assert [ruling.verdict for ruling in read_rulings(rulings)] == ["read-as"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", read(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", read(target).lower())
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
