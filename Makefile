# Each target sets up what it needs in .venv. Pass options on with ARGS="...".
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUN := $(BIN)/python -m

.PHONY: lab site test test-site lint notebooks bench

lab: .venv/has-lab
	$(RUN) polykit lab my-lessons $(ARGS)

# The builder fetches its own pinned tools into build/site. It also needs Node.js and npm.
site:
	$(PYTHON) -m tools.site $(ARGS)

test: .venv/has-test
	$(RUN) pytest -n 2 --ignore tests/test_site.py $(ARGS)
	POLYKIT_STRICT=1 $(RUN) pytest -n 2 --dist loadscope --nbval notebooks/solutions
	$(RUN) pytest -n 2 --dist loadscope --nbval-lax notebooks --ignore notebooks/solutions

# Alone, since Python in a browser has only the wall clock to set its limits by.
test-site: .venv/has-test
	$(RUN) pytest tests/test_site.py $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

notebooks: .venv/has-test
	$(RUN) tools.build_notebooks

bench: .venv/has-test .venv/has-bench
	$(RUN) tools.bench $(ARGS)

.venv/has-lab: pyproject.toml
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('polykit needs Python 3.11 or later. Name one, as in: make lab PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --editable .
	@echo > $@

.venv/has-%: .venv/has-lab
	$(RUN) pip install --quiet --editable ".[$*]"
	@echo > $@
