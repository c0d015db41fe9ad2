# Needs only Python 3.11 or later. Each target first installs what it lacks into $(VENV).
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: install demo test test-windows test-lowest lint lint-page bench

install: $(VENV)/.installed

demo: $(VENV)/.installed
	$(BIN)/karty simulate makao examples/makao_strategy.py heuristic -n 200000 --seed 1

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal

test-windows:
	.ci/windows

test-lowest: $(VENV)/.installed
	$(INSTALL) uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-lowest
	$(BIN)/uv pip install --quiet --python .venv-lowest --resolution lowest-direct --editable ".[dev]"
	.venv-lowest/bin/python -m pytest -q -n auto --dist worksteal

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page:
	npm install --no-package-lock --no-audit --no-fund --silent
	npm run --silent check

bench: $(VENV)/.installed-bench
	$(BIN)/python benchmarks/speed.py

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('karty needs Python 3.11 or later, and $(PYTHON) is %d.%d. Name another, as in: make PYTHON=python3.12' % sys.version_info[:2])"
	$(PYTHON) -m venv $(VENV) || { rm -f $(VENV)/pyvenv.cfg; exit 1; }

$(VENV)/.installed: pyproject.toml src/karty/core/version.py | $(VENV)/pyvenv.cfg
	$(INSTALL) --editable .
	touch $@

$(VENV)/.installed-%: pyproject.toml src/karty/core/version.py | $(VENV)/pyvenv.cfg
	$(INSTALL) --editable ".[$*]"
	touch $@ $(VENV)/.installed
