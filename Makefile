PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup

.PHONY: demo test test-programs test-all check chaos bench constraints

demo: $(READY)
	$(BIN)/minutary generate examples/credit-committee --out out/credit-committee

test: $(READY)
	$(PYTEST) -m "not programs and not slow"

test-programs: $(READY)
	$(PYTEST) -m "programs and not slow"

test-all: $(READY)
	$(PYTEST)

check: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

chaos: $(READY)
	$(BIN)/python -m tests.chaos

bench: $(READY)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python -m benchmarks

# Pins the newest versions that the ranges in pyproject.toml allow, and what those depend on.
constraints:
	$(PYTHON) -m venv --clear build/constraints
	build/constraints/bin/python -m pip install --quiet --no-compile ".[bench,dev]"
	echo "# Written by \`make constraints\`." > build/constraints.txt
	build/constraints/bin/python -m pip list --format=freeze \
		--exclude minutary --exclude pip --exclude setuptools >> build/constraints.txt
	mv build/constraints.txt constraints.txt
	rm -r build/constraints

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Minutary needs Python 3.11 or newer. Name one: make PYTHON=python3.11")'
	$(BIN)/python -m pip --version > /dev/null 2>&1 || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m compileall -q cli services shared
	touch $@
