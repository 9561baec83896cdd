PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
DEMO := --db build/demo.db

# The tests start hundreds of processes. Without byte-code, each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint

demo: $(VENV)/.installed ## Code the example corpus, and show its events and stories
	@mkdir -p build && rm -f build/demo.db*
	$(BIN)/eventmill run examples/news.jsonl $(DEMO)
	$(BIN)/eventmill export events $(DEMO) --since 2024-03-13 --format table
	$(BIN)/eventmill stories $(DEMO)

test: $(VENV)/.developing ## Run the tests. One that needs a server which is not installed skips, and says how to get it
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(TESTS)

lint: $(VENV)/.developing ## Check style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@mkdir -p build/typing && ln -sfn ../../services build/typing/eventmill # The name by which the benchmarks import it.
	MYPYPATH=build/typing $(BIN)/mypy -p eventmill -p benchmarks -p infra $(TYPED)
	$(BIN)/lint-imports

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.developing: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@

-include infra/stack.mk
