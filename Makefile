# Each target installs what it needs into .venv, once.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# pip compiles what it installs, but not an editable checkout.
COMPILE := $(BIN)/python -m compileall -q src

.PHONY: play window test lint bench pictures

play: .venv/has-game
	@$(BIN)/noughts $(ARGS)

window: .venv/extra-gui
	@$(BIN)/noughts window $(ARGS)

test: .venv/extra-test
	$(BIN)/pytest $(ARGS)

lint: .venv/extra-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/extra-bench
	@$(COMPILE)
	$(BIN)/python -m benchmarks $(ARGS)

pictures: .venv/extra-gui
	$(BIN)/python docs/pictures.py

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
