PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
# Which database tests `make test-postgres` runs on PostgreSQL. Empty means all of them.
POSTGRES_TESTS ?= -m "postgres or (both_databases and not one_database)"
# The slow tests often wait for a browser or a server, so three processes keep two cores busy.
WORKERS ?= 3
FUZZ_EXAMPLES ?= 8
FUZZ_SEED ?= 2
PARSER_EXAMPLES ?= 2000

BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := uv pip compile --quiet --universal --generate-hashes --python-version 3.11 --no-header pyproject.toml

# With this set, each process that a test starts would compile the whole source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all test-slow test-hosting test-postgres faults fuzz bench lint lock schema

run: .venv/installed
	@exec $(BIN)/maproom serve --host $(HOST) --port $(PORT)

# A file stays in one process, since its tests share the random games that they play.
test: .venv/installed-dev
	$(PYTEST) --dist loadfile -m "not slow"

# These share nothing, so `make --jobs 2 test-all` runs the last two beside the first.
test-all: test-slow test-hosting test-postgres

test-slow: .venv/installed-dev
	$(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal -m "slow and not hosting"

test-hosting: .venv/installed-dev
	$(BIN)/pytest -m hosting tests/hosting

test-postgres: .venv/installed-dev
	MAPROOM_TEST_DATABASE=postgres $(BIN)/pytest $(POSTGRES_TESTS)

fuzz: .venv/installed-dev
	MAPROOM_FUZZ_EXAMPLES=$(FUZZ_EXAMPLES) MAPROOM_FUZZ_SEED=$(FUZZ_SEED) $(BIN)/pytest tests/http/test_fuzz.py
	MAPROOM_PARSER_EXAMPLES=$(PARSER_EXAMPLES) MAPROOM_FUZZ_SEED=$(FUZZ_SEED) $(BIN)/pytest tests/files/spreadsheets/test_properties.py

faults: .venv/installed-dev
	$(BIN)/python -m tests.faults $(FAULTS)

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(BENCH)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

schema: .venv/installed
	$(BIN)/maproom spectacular --format openapi-json --fail-on-warn --file campaign/api/openapi.json

lock:
	$(LOCK) --output-file requirements.txt
	$(LOCK) --extra dev --constraints requirements.txt --output-file requirements-dev.txt

# The target is pip, not the folder, because a failed attempt leaves the folder behind.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Map Room needs Python 3.11 or later, and $(PYTHON) is: $$($(PYTHON) --version 2>&1)"; \
		echo "Install a newer one and name it, as in: make run PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -m venv .venv || { \
		echo "Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Map Room and its dependencies into .venv"
	@$(INSTALL) --require-hashes -r requirements.txt
	@$(INSTALL) --no-deps -e .
	@touch $@

# Python compiles a module when it is first imported, and most of these never are.
.venv/installed-dev: requirements-dev.txt .venv/installed
	@echo "Installing the test tools into .venv"
	@$(INSTALL) --no-compile --require-hashes -r requirements-dev.txt
	@touch $@
