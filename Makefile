PYTHON ?= python3
VENV ?= .venv
# Extra arguments for pip, such as PINS="duckdb==1.5.*".
PINS ?=
ENGINES ?= postgres spark
BIN = $(VENV)/bin

.PHONY: demo test test-slow test-engines test-executors test-floors test-spark-floor test-attached test-integration lint benchmark generated

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-core: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable . $(PINS)
	touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]' $(PINS)
	touch $@

demo: $(VENV)/has-core
	$(BIN)/basketsql demo

# Many tests start Python afresh, which is slow wherever it is set not to keep its bytecode.
test: $(VENV)/has-test
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest --numprocesses auto --dist worksteal -m 'not slow'

test-slow: $(VENV)/has-test
	$(BIN)/pytest --numprocesses auto --dist worksteal -m slow

test-engines: $(VENV)/has-engines
	$(BIN)/pytest $(ENGINES:%=--engine %) --durations=10

test-executors: $(VENV)/has-engines
	$(BIN)/pytest --engine spark tests/engines/on_executors.py

# The oldest servers that we support, the newest PostgreSQL, and catalogues attached to the oldest DuckDB.
test-floors: test-postgres-14 test-postgres-18 test-spark-floor test-attached

# Not in the checkout, since PostgreSQL runs as a user who may be unable to enter it.
test-postgres-%: $(VENV)/has-engines
	server=$$(mktemp -d) && trap 'rm -rf "$$server"' EXIT && chmod 755 "$$server" && \
	micromamba create --quiet --yes --prefix "$$server/env" --channel conda-forge postgresql=$* && \
	BASKETSQL_POSTGRES="$$server/env/bin" $(BIN)/pytest --engine postgres -m floor

test-spark-floor:
	$(MAKE) $(VENV)-spark-4.0/has-engines VENV=$(VENV)-spark-4.0 PINS=pyspark==4.0.0
	$(MAKE) $(VENV)-spark-client/has-core VENV=$(VENV)-spark-client PINS=pyspark-client==4.0.0
	BASKETSQL_SPARK_CLIENT=$(VENV)-spark-client/bin/python $(VENV)-spark-4.0/bin/pytest --engine spark -m floor

test-attached:
	$(MAKE) $(VENV)-attached/has-attached VENV=$(VENV)-attached PINS=
	$(VENV)-attached/bin/pytest --engine postgres tests/engines/attached_catalogues.py

test-integration: $(VENV)/has-integration
	$(BIN)/pytest tests/integration

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --yes @biomejs/biome@2.2.4 ci --error-on-warnings .

# pyarc asks for scikit-learn by its old name.
benchmark: export SKLEARN_ALLOW_DEPRECATED_SKLEARN_PACKAGE_INSTALL = True
benchmark: $(VENV)/has-benchmark
	$(BIN)/python -m benchmarks $(ONLY)

# Rewrites the files that are made from the declarations of commands, options, columns and scratch tables, and from sql/.
generated: $(VENV)/has-lint
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.typed_api
	$(BIN)/python -m tools.sql_guide
	$(BIN)/python -m tools.dbt_macros
