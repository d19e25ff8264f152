PYTHON ?= python3
BIN := .venv/bin

# The tests start the bot dozens of times, and it should not be compiled each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: chat run test test-slow faults bench screens catalogues lint wheel-check

chat: .venv/.installed
	@$(BIN)/knightbot chat

run: .venv/.installed
	@$(BIN)/knightbot run

# More processes than cores, since many tests wait on the bot's own process.
test: .venv/.installed-dev
	$(BIN)/pytest -q -n 4 --dist worksteal

test-slow: .venv/.installed-dev
	$(BIN)/pytest -q -n 3 --dist worksteal -m slow

KILLS ?= 200
faults: .venv/.installed-dev
	$(BIN)/pytest -q -s tests/faults --long --kills $(KILLS) -m ""

bench: .venv/.installed-bench
	$(BIN)/python -m benchmarks $(ONLY)

# It needs Chromium and a font with colour emoji. IN=de gives another language.
screens: .venv/.installed-screens
	KNIGHTBOT_LANGUAGE=$(IN) $(BIN)/python -m tools.screens $(ONLY)

catalogues: .venv/.installed-dev
	$(BIN)/python -m tools.catalogues $(NEW)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: .venv/.installed-dev
	.ci/wheel-check $(BIN)/python

# Installing compiles the catalogues.
.venv/.installed: pyproject.toml $(wildcard bot/locales/*.po)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-%: .venv/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
