PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test test-live search lint scales wiki bench

demo: .venv/.installed
	$(BIN)/wikicompile demo --out out

test: .venv/.dev
	$(BIN)/pytest -n auto

# WIKICOMPILE_MEDIAWIKI names another MediaWiki's folder, such as .ci/unpack-mediawiki makes.
test-live: .venv/.dev
	$(BIN)/pytest -n auto -m mediawiki

search: .venv/.dev
	$(BIN)/pytest -n auto -rP -m exhaustive

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

scales: .venv/.scales
	$(BIN)/python -m scales.train

wiki: .venv/.dev
	$(BIN)/python -m tests.support.playground

bench: .venv/.dev .venv/.bench
	$(BIN)/python -m benchmarks.run

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.dev .venv/.bench .venv/.scales: .venv/.%: .venv/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
