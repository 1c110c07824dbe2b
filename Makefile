PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
PROTOS ?= $(wildcard proto/greyling_proto/v1/*.proto)

install = $(BIN)/pip install --constraint requirements.txt --editable
protoc = PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -Iproto $(PROTOS) \
	--python_out=$(1) --grpc_python_out=$(1) --mypy_out=quiet:$(1) --mypy_grpc_out=quiet:$(1)

.PHONY: run test test-cluster benchmarks check format protos migration

## Start the portal. Options go in ARGS: make run ARGS=--demo
run: .venv/for-running
	$(BIN)/greyling serve $(ARGS)

## Two test processes, each with one thread for its models.
test: .venv/for-testing
	$(BIN)/python -m tests.prepare
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

## Its servers run in a network namespace that has nothing but loopback.
test-cluster: .venv/for-developing
	$(BIN)/python -m tests.prepare --cluster
	OMP_NUM_THREADS=1 tests/cluster/isolated $(BIN)/pytest tests/cluster $(ARGS)

## Every benchmark, or some: make benchmarks DATA=folder ONLY="search scale"
benchmarks: .venv/for-benchmarks
	$(if $(DATA),,$(error Name the folder of data: make benchmarks DATA=folder))
	$(BIN)/python -m tests.prepare
	$(BIN)/python -m benchmarks $(DATA) $(ONLY)

check: .venv/for-developing
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports
	@rm -rf build/stubs && mkdir -p build/stubs && $(call protoc,build/stubs)
	@diff -rq -x '*.proto' -x '__*' build/stubs/greyling_proto proto/greyling_proto \
		|| { echo "The stubs are stale. Run: make protos"; exit 1; }

format: .venv/for-developing
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

protos:
	$(call protoc,proto)

## Draft a migration from the tables as now defined: make migration NAME="Add notes"
migration: .venv/for-developing
	$(BIN)/python -m greyling.cli.draft_migration "$(NAME)"
	$(BIN)/ruff format services/common/migrations

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/for-running: pyproject.toml requirements.txt | $(BIN)/pip
	$(install) . && touch $@

.venv/for-testing: pyproject.toml requirements.txt | $(BIN)/pip
	$(install) '.[test]' && touch $@

.venv/for-benchmarks: pyproject.toml requirements.txt | $(BIN)/pip
	$(install) '.[test,cluster,benchmarks]' && touch $@

.venv/for-developing: pyproject.toml requirements.txt | $(BIN)/pip
	$(install) '.[test,cluster,dev]' && touch $@
