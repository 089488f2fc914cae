PYTHON ?= python3
BIN := .venv/bin

.PHONY: run dev setup setup-dev test quick lint bench chaos translations pins

# make run ARGS="--host 0.0.0.0 --port 8080"
run: setup
	@$(BIN)/python manage.py serve $(ARGS)

# make dev ARGS="--port 8080"
dev: setup-dev
	@$(BIN)/python -m watchfiles \
		"$(BIN)/python manage.py serve --settings config.development --port 8100 $(ARGS)" \
		accounts config games static templates tournaments

setup: .venv/requirements.installed

setup-dev: setup .venv/requirements-dev.installed

# Tests are handed out one at a time, in the order that tests/support/sorting.py gives them.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest --dist loadgroup --no-loadscope-reorder

# Browser tests mostly wait, so two cores take four workers. With six, a slow machine times out.
test: setup-dev
	$(PYTEST) -n 4 --no-pixels $(ARGS)

quick: setup-dev
	$(PYTEST) -n auto --maxprocesses 8 --quick -rfE $(ARGS)

lint: setup-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	node_modules/.bin/eslint static/js
	node_modules/.bin/stylelint --config tests/lint/stylelint.config.js 'static/css/*.css'
	node --test --test-reporter=dot tests/lint/catches.test.js
	$(BIN)/python manage.py translations --check

translations: setup-dev
	$(BIN)/python manage.py translations

bench: setup-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

# make chaos ARGS="--faults 1000 --games 0"
chaos: setup-dev
	$(BIN)/python -m tests.chaos $(ARGS)

PIN := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
pins: setup-dev
	$(PIN) -o requirements.txt
	$(PIN) --extra dev --constraint requirements.txt -o requirements-dev.txt

node_modules: package.json
	npm install --silent --no-package-lock --ignore-scripts
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Getaway needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# No marker can name Alpine or an old system, where numba has no wheel either, so it comes last.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
.venv/%.installed: %.txt | $(BIN)/pip
	grep -Ev '^(numba|llvmlite)==' $< > .venv/$*.needed
	$(INSTALL) -r .venv/$*.needed
	$(INSTALL) --only-binary numba,llvmlite -r $< || \
		echo "Going on without numba: no Strong or Expert bots, hints or reviews."
	@touch $@
