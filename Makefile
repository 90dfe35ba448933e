# Each target installs what it needs into .venv, once.
PYTHON ?= python3
BIN := .venv/bin
BROWSER := tests/screens/browser
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# pip compiles what it installs, but not an editable checkout.
COMPILE := $(BIN)/python -m compileall -q src

.PHONY: play window web site test test-page test-browsers test-windows lint bench pictures

play: .venv/has-game
	@$(BIN)/noughts $(ARGS)

window: .venv/extra-gui
	@$(BIN)/noughts window $(ARGS)

web: .venv/extra-web
	@$(BIN)/noughts web $(ARGS)

site: .venv/has-game node_modules/.installed
	node src/noughts/screens/browser/static_site/build.mjs "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"

test: .venv/extra-test
	@$(COMPILE)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

test-page: .venv/extra-test site
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(BROWSER)/page/in_chromium.py $(BROWSER)/page/walking.py $(BROWSER)/static_site/playing.py $(BROWSER)/static_site/checking.py $(BROWSER)/static_site/marking.py $(ARGS)

test-browsers: site .venv/extra-browsers $(if $(shell command -v geckodriver),,.venv/gecko)
	PATH="$$PATH:$(CURDIR)/.venv/gecko/bin" xvfb-run --auto-servernum $(BIN)/pytest $(BROWSER)/page/journeys.py $(ARGS)

test-windows: .venv/has-game
	.ci/wine $(ARGS)

lint: .venv/extra-lint node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci
	$(BIN)/python .ci/page-types.py build/messages.d.ts
	npx tsc

bench: .venv/extra-bench
	@$(COMPILE)
	$(BIN)/python -m benchmarks $(ARGS)

pictures: .venv/extra-test
	$(BIN)/python docs/pictures/take.py

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel error
	@touch $@

# Debian has no driver for its Firefox.
.venv/gecko: | $(BIN)/pip
	micromamba create --quiet --yes --prefix $(CURDIR)/$@ --channel conda-forge geckodriver

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Noughts needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-game: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@$(COMPILE)
	@touch $@

.venv/extra-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@$(COMPILE)
	@touch $@ .venv/has-game
